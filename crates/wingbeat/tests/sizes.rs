//! How much a browser downloads from `wingbeat serve`.

mod running_site;

use running_site::RunningSite;

const MOST_BYTES_UNTIL_PLAYABLE: usize = 70_000;
const MOST_BYTES_IN_ALL: usize = 367_000;

/// The page with the code, styles and words that a player gets, and the bytes of each as it is sent.
async fn sizes(site: &mut RunningSite, encoding: &str) -> Vec<(String, usize)> {
    let mut paths = site.assets().await;
    paths.retain(|path| [".js", ".wasm", ".css", ".json"].iter().any(|end| path.ends_with(end)));
    paths.retain(|path| !path.ends_with(".css") || path.starts_with("assets/styles-"));
    paths.retain(|path| !path.starts_with("assets/host-"));
    paths.extend(["index.html".into(), "service-worker.js".into()]);
    let mut sizes = Vec::new();
    for path in paths {
        let reply = site.get(&path, &[("accept-encoding", encoding)]).await;
        assert_eq!(reply.headers()["content-encoding"], encoding, "{path}");
        sizes.push((path, reply.body().len()));
    }
    // Every browser stores the English words, and a player reads at most one other language.
    let (translations, mut sizes): (Vec<_>, Vec<_>) = sizes.into_iter().partition(|(path, _)| {
        path.starts_with("assets/words-") && !path.starts_with("assets/words-en-")
    });
    sizes.extend(translations.into_iter().max_by_key(|(_, bytes)| *bytes));
    sizes
}

fn total(sizes: &[(String, usize)]) -> usize {
    sizes.iter().map(|(_, bytes)| bytes).sum()
}

#[tokio::test]
async fn the_downloads_keep_to_their_limits() {
    let mut site = RunningSite::start();
    let all = sizes(&mut site, "gzip").await;
    let (_, page) = all.iter().find(|(path, _)| path == "index.html").unwrap();
    let brotli = total(&sizes(&mut site, "br").await);
    println!("{all:#?}\nuntil playable {page}, all {}, Brotli {brotli}", total(&all));

    assert_eq!(all.iter().filter(|(path, _)| path.ends_with(".wasm")).count(), 1, "the client");
    assert!(*page <= MOST_BYTES_UNTIL_PLAYABLE, "the page has the first module in it");
    assert!(total(&all) <= MOST_BYTES_IN_ALL);
    assert!(brotli < total(&all));
}
