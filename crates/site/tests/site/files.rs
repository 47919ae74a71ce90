use std::collections::BTreeSet;

use resvg::tiny_skia::Pixmap;

use super::*;

#[test]
fn the_same_input_gives_the_same_bytes() {
    let again = Site::build(&Theme::built_in(), &GAME).unwrap();
    assert!(again.files().eq(built_in().files()));
}

#[test]
fn a_changed_module_changes_its_own_name_and_the_service_worker() {
    let old = built_in();
    let new = Site::build(
        &Theme::built_in(),
        &Program { client: Module { wasm: b"\0asm2", ..MODULE }, ..GAME },
    )
    .unwrap();
    let changed = new.files().filter(|file| old.files().all(|other| other != *file));
    let changed: Vec<_> = changed.map(|file| file.path.as_str()).collect();
    let wasm = config(&new)["modules"]["client"]["wasm"].as_str().unwrap().replace("./", "");
    assert_eq!(changed, [&wasm, "index.html", "service-worker.js"]);
    assert!(old.files().all(|file| file.path != wasm));
}

#[test]
fn each_box_that_the_styles_ask_for_is_in_the_page() {
    let site = built_in();
    let used = page(site).split("var(").filter_map(|rest| rest.split([')', ',']).next());
    let boxes: Vec<_> = used.filter(|name| name.ends_with("-w") || name.ends_with("-h")).collect();
    assert!(boxes.contains(&"--bird-w") && page(site).contains("--bird-w:54;"));
    for name in boxes {
        assert!(page(site).contains(&format!("{name}:")), "{name} is no art's box");
    }
}

#[test]
fn the_manual_gives_each_piece_of_art_its_true_box() {
    let manual = include_str!("../../../../docs/THEMES.md");
    let mut documented = BTreeSet::new();
    for row in manual.lines().filter(|line| line.contains(" × ") && line.starts_with("| `")) {
        let cells: Vec<_> = row.split('|').map(str::trim).collect();
        let boxes = cells[2].split(", ").cycle();
        let names = cells[1].split(", ").map(|name| name.trim_matches('`'));
        documented
            .extend(names.zip(boxes).map(|(name, size)| format!("{name} {size} {}", cells[3])));
    }
    let kind = |fit| if fit == wingbeat_scene::art::Fit::Whole { "figure" } else { "tile" };
    let slots = wingbeat_scene::art::slots()
        .map(|it| format!("{} {} × {} {}", it.name, it.width, it.height, kind(it.fit)));
    assert_eq!(documented, slots.collect());
}

#[test]
fn the_service_worker_knows_its_page_and_every_file_that_play_needs() {
    let site = of_version_1();
    let release = json_with(text(site, "service-worker.js"), "id");
    let lists = ["files", "lateFiles"].map(|list| release[list].as_array().unwrap());
    let listed = lists.into_iter().flatten().map(|path| path.as_str().unwrap());
    let unlisted = [
        "index.html",
        "service-worker.js",
        "404.html",
        "licences.txt",
        &file(site, "assets/preview").path,
    ];
    let listed: BTreeSet<_> = listed.chain(unlisted).collect();
    assert_eq!(listed, site.files().map(|file| file.path.as_str()).collect());
    assert!(page(site).contains(release["id"].as_str().unwrap()));
}

#[test]
fn icons_show_the_themes_bird_on_its_sky() {
    let site = of_version_1();
    let manifest = json_with(text(site, "manifest.webmanifest"), "icons");
    assert_eq!(manifest["name"], "Flügel 飞");
    for (index, side) in [192, 512].into_iter().enumerate() {
        let url = manifest["icons"][index]["src"].as_str().unwrap();
        let icon = Pixmap::decode_png(&file(site, url).bytes).unwrap();
        let colour =
            |x, y| icon.pixel(x, y).map(|pixel| [pixel.red(), pixel.green(), pixel.blue()]);
        assert_eq!((icon.width(), icon.height()), (side, side));
        assert_eq!(colour(side / 2, side / 2), Some([0, 0, 255]));
        assert_eq!(colour(side / 10, side / 2), Some([0x94, 0xd6, 0xf2]));
    }
}

#[test]
fn a_bird_is_in_the_page_once() {
    let site = themed(fixture("jpeg-art"));
    let bird = art(&site, "bird-mid");
    let mark = bird.split(|it: char| !it.is_alphanumeric()).max_by_key(|run| run.len()).unwrap();
    assert_eq!(page(&site).matches(mark).count(), bird.matches(mark).count());
}

#[test]
fn only_the_games_words_are_in_the_page() {
    let site = built_in();
    let config = config(site);
    let later: Value =
        serde_json::from_str(text(site, config["moreWords"]["en"].as_str().unwrap())).unwrap();
    let is_game = |key: &String| key.starts_with("game.");
    assert_eq!(config["words"]["en"]["game.play"], "Play");
    assert!(config["words"]["en"].as_object().unwrap().keys().all(is_game));
    assert!(!later["en"].as_object().unwrap().keys().any(is_game));
}

#[test]
fn a_title_stays_text() {
    let title = "</title></script><b>&amp;<!--{{ 1 }}";
    let site = themed(theme(format!("title = '{title}'"), &[]));
    assert_eq!(config(&site)["title"], title);
    assert!(!page(&site).contains("<b>&") && !page(&site).contains("<!--{{"));
}

#[test]
fn a_site_has_the_licences_of_its_own_modules() {
    let build = |studio| Site::build(&Theme::built_in(), &Program { studio, ..GAME }).unwrap();
    assert_eq!(text(&build(None), "licences.txt"), "game");

    let with_studio = build(Some(STUDIO));
    assert_eq!(text(&with_studio, "licences.txt"), "game and studio");
    assert_eq!(text(&with_studio, "assets/game-licences"), "game");
}
