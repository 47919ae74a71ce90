//! Sites are built here from a stand-in module, so these tests need no WebAssembly.

mod art;
mod brand;
mod export;
mod files;
mod heavy_art;
mod ids;
mod links;
mod pictures;
mod privacy;
mod sounds;
mod starter;
mod theme_file;
mod worlds;
mod zips;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use serde_json::Value;
use tempfile::TempDir;
use wingbeat_site::{File, Module, Program, Site, Studio, Theme};

const MODULE: Module = Module { js: "let a;", wasm: b"\0asm" };
const GAME: Program = Program {
    starter: "let starter;",
    client: MODULE,
    host: None,
    licences: "game",
    studio: None,
    address: None,
};
const STUDIO: Studio = Studio { page: MODULE, workshop: MODULE, licences: "game and studio" };

const DISC: &str = include_str!("../fixtures/theme-v1/art/bird.svg");

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

fn built_in() -> &'static Site {
    static SITE: LazyLock<Site> = LazyLock::new(|| Site::build(&Theme::built_in(), &GAME).unwrap());
    &SITE
}

fn of_version_1() -> &'static Site {
    static SITE: LazyLock<Site> = LazyLock::new(|| themed(fixture("theme-v1")));
    &SITE
}

fn themed(folder: impl AsRef<Path>) -> Site {
    Site::build(&Theme::load(folder.as_ref()).unwrap(), &GAME).unwrap()
}

fn theme(toml: impl AsRef<[u8]>, files: &[(&str, &[u8])]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, bytes) in files.iter().chain(&[("theme.toml", toml.as_ref())]) {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

/// Asserts that the theme is refused with a message that holds its file and each of `parts`.
#[track_caller]
fn assert_refused(folder: &TempDir, parts: &[&str]) {
    let built = Theme::load(folder.path()).and_then(|theme| Site::build(&theme, &GAME));
    let Err(error) = built else { panic!("accepted, despite {parts:?}") };
    let message = format!("{error:#}");
    let file = folder.path().join("theme.toml").display().to_string();
    for part in parts.iter().chain(&[&*file]) {
        assert!(message.contains(part), "{part:?} is not in {message:?}");
    }
}

/// The first file whose path starts like `url`.
fn file<'a>(site: &'a Site, url: &str) -> &'a File {
    let path = url.trim_start_matches("./");
    site.files().find(|file| file.path.starts_with(path)).unwrap_or_else(|| panic!("no {url}"))
}

fn text<'a>(site: &'a Site, url: &str) -> &'a str {
    str::from_utf8(&file(site, url).bytes).unwrap()
}

fn page(site: &Site) -> &str {
    text(site, "index.html")
}

/// The first JSON object in `text` that has `key`.
fn json_with(text: &str, key: &str) -> Value {
    text.match_indices("{\"")
        .filter_map(|(start, _)| {
            serde_json::Deserializer::from_str(&text[start..]).into_iter().next()?.ok()
        })
        .find(|object: &Value| object.get(key).is_some())
        .unwrap()
}

fn config(site: &Site) -> Value {
    json_with(page(site), "modules")
}

/// The part of the page's settings that comes from the theme. This spares the time of drawing icons.
fn theme_config(folder: &TempDir) -> Value {
    serde_json::from_str(&Theme::load(folder.path()).unwrap().overrides().unwrap().config).unwrap()
}

/// The data URL of a piece of art.
fn art<'a>(site: &'a Site, name: &str) -> &'a str {
    art_in(page(site), name)
}

fn art_in<'a>(css: &'a str, name: &str) -> &'a str {
    let (_, value) = css.split_once(&format!("--art-{name}:")).unwrap();
    match value.strip_prefix("var(--art-") {
        Some(twin) => art_in(css, twin.split_once(')').unwrap().0),
        None => value.split('"').nth(1).unwrap(),
    }
}
