//! The id under which browsers keep a game's records.

use wingbeat_site::{Bundle, Memo, for_publishing, zip};

use super::*;

fn id_in(page: &str) -> Option<&str> {
    let head = page.split_once("<script")?.0;
    Some(head.split_once("<meta name=\"wingbeat-game\" content=\"")?.1.split_once('"')?.0)
}

/// As a command would give it.
fn id_of(path: impl AsRef<Path>) -> String {
    let mut theme = Theme::load(path.as_ref()).unwrap();
    theme.ensure_id(path.as_ref()).unwrap();
    theme.id().unwrap().to_owned()
}

fn settings(toml: &str) -> Vec<File> {
    vec![File { path: "theme.toml".into(), bytes: toml.into() }]
}

#[test]
fn version_3_has_an_id_and_an_address() {
    let theme = Theme::load(&fixture("theme-v3")).unwrap();
    let site = Site::build(&theme, &Program { host: Some(MODULE), ..GAME }).unwrap();
    for path in ["index.html", "host/index.html", "404.html"] {
        assert_eq!(id_in(text(&site, path)), Some("bagel-dash"), "{path}");
    }
    assert_eq!(id_in(page(built_in())), None);
    assert_eq!(config(&site)["publicAddress"], "https://bagel.example/dash/");
    assert!(page(&site).contains("content=\"https://bagel.example/dash/assets/preview"));

    let other = "https://other.example/".parse().unwrap();
    let site = Site::build(&theme, &Program { address: Some(&other), ..GAME }).unwrap();
    assert_eq!(config(&site)["publicAddress"], "https://other.example/");
}

#[test]
fn a_folder_without_an_id_gets_one_that_lasts_through_edits_and_moves() {
    let (first, second) = (theme("title = 'A'", &[]), theme("title = 'B'", &[]));
    let id = id_of(&first);
    assert_ne!(id, id_of(&second));

    fs::write(first.path().join("theme.toml"), "title = 'B'").unwrap();
    let moved = second.path().join("moved");
    fs::rename(&first, &moved).unwrap();
    assert_eq!(id_of(moved.join("theme.toml")), id);

    let mut files = settings("");
    files.push(File { path: "game-id.txt".into(), bytes: format!("{id}\r\n").into() });
    fs::write(second.path().join("zipped.zip"), zip(&files).unwrap()).unwrap();
    assert_eq!(id_of(second.path().join("zipped.zip")), id);
}

#[test]
fn a_zip_without_an_id_keeps_one_beside_it() {
    let folder = TempDir::new().unwrap();
    let ids = [("a.zip", "title = 'A'"), ("b.zip", "title = 'B'"), ("a.zip", "title = 'C'")].map(
        |(name, toml)| {
            fs::write(folder.path().join(name), zip(&settings(toml)).unwrap()).unwrap();
            id_of(folder.path().join(name))
        },
    );
    assert!(ids[0] != ids[1] && ids[0] == ids[2], "{ids:?}");
}

#[test]
fn a_remix_is_a_new_game_but_the_whole_site_opens_as_itself() {
    let private = settings("id = 'mine' # PRIVATE\naddress = 'https://a.test/'\ntitle = 'A'");
    let read = |bundle| Theme::from_bundle(&bundle, &mut Memo::default()).unwrap();
    let site = Site::build(&read(Bundle::new(private.clone())), &GAME).unwrap();
    let public = for_publishing(private).unwrap();
    assert_eq!(public, settings("title = \"A\"\n"));

    let inner = File { path: "theme.zip".into(), bytes: zip(&public).unwrap() };
    let whole = read(Bundle::unzip("", &zip(site.files().chain([&inner])).unwrap()).unwrap());
    assert_eq!(whole.id(), Some("mine"));
    assert_eq!(whole.address().unwrap().as_str(), "https://a.test/");
}
