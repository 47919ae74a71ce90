//! A theme's files in memory, as a zip or the studio holds them.

use anyhow::{Context, Result, ensure};
use icu_normalizer::ComposingNormalizerBorrowed;
use toml::Table;

use super::archive::{self, Entry};
use super::paths::{THEME_FILE, WORLDS};
use super::syntax;
use crate::File;

/// In a site from the studio, this holds the theme that it was made from.
pub const THEME_IN_SITE: &str = "theme.zip";

/// A theme that is on no disk.
pub struct Bundle {
    /// What messages call it.
    pub(super) name: String,
    /// Each way to read the name of the folder of `theme.toml`: empty, or ending in a slash.
    tops: Vec<String>,
    entries: Vec<Entry>,
}

impl Bundle {
    /// One of `files` is `theme.toml`.
    pub fn new(files: Vec<File>) -> Bundle {
        let entry = |File { path, bytes }| Entry { paths: vec![path], bytes };
        let entries = files.into_iter().map(entry).collect();
        Bundle { name: String::new(), tops: vec![String::new()], entries }
    }

    /// Reads a theme's zip, or that of a site from the studio.
    pub fn unzip(name: &str, zip: &[u8]) -> Result<Bundle> {
        let entries = archive::unpack(zip)?;
        let ([], [inner]) = (&*topmost(&entries, THEME_FILE), &*topmost(&entries, THEME_IN_SITE))
        else {
            return Bundle::of_entries(name, entries);
        };
        let inner = archive::unpack(&inner.bytes).context(THEME_IN_SITE)?;
        let mut bundle = Bundle::of_entries(name, inner)?;
        // The public copy has no id or address, but whoever has the whole site is its maker.
        if let [index] = &*topmost(&entries, "index.html") {
            let mut settings = bundle.settings()?;
            for (key, value) in identity(&String::from_utf8_lossy(&index.bytes)) {
                settings.extend(value.map(|value| (key.into(), value.into())));
            }
            let place = bundle.position(THEME_FILE)?;
            bundle.entries[place].bytes = settings.to_string().into();
        }
        Ok(bundle)
    }

    fn of_entries(name: &str, entries: Vec<Entry>) -> Result<Bundle> {
        let found = topmost(&entries, THEME_FILE);
        let paths = &found.first().context("it holds no theme.toml")?.paths;
        ensure!(found.len() == 1, "it holds {} themes side by side; zip only one", found.len());
        let folder = |path: &String| path.trim_end_matches(|symbol| symbol != '/').to_owned();
        Ok(Bundle { name: name.into(), tops: paths.iter().map(folder).collect(), entries })
    }

    /// The art and skies of one of the Journey's worlds.
    pub fn of_world(name: &str) -> Option<Bundle> {
        let folders = [WORLDS.get_dir(name)?, WORLDS.get_dir(format!("{name}/art"))?];
        let files = folders.into_iter().flat_map(|folder| folder.files()).map(|file| File {
            path: file.path().to_string_lossy().into(),
            bytes: file.contents().into(),
        });
        Some(Bundle { tops: vec![format!("{name}/")], ..Bundle::new(files.collect()) })
    }

    /// The keys of its `theme.toml`, unchecked.
    pub fn settings(&self) -> Result<Table> {
        syntax::parse(self.file(THEME_FILE)?)
    }

    /// Finds a file as the disks of Windows and macOS would, whatever its capitals and accents.
    pub fn file(&self, path: &str) -> Result<&[u8]> {
        Ok(&self.entries[self.position(path)?].bytes)
    }

    fn position(&self, path: &str) -> Result<usize> {
        let path = path.trim_matches(' ').replace('\\', "/");
        let find = |spell: fn(&str) -> String| {
            let wanted = Vec::from_iter(self.tops.iter().map(|top| spell(&format!("{top}{path}"))));
            let is_wanted = |own: &String| wanted.contains(&spell(own));
            self.entries.iter().position(|entry| entry.paths.iter().any(is_wanted))
        };
        let place = find(str::to_owned).or_else(|| find(folded));
        place.context("there is no such file (check its ending too)")
    }
}

/// The entries of this name that lie in the fewest folders.
fn topmost<'a>(entries: &'a [Entry], name: &str) -> Vec<&'a Entry> {
    let depth = |entry: &Entry| entry.paths.iter().map(|path| path.matches('/').count()).min();
    let is_named = |entry: &&Entry| {
        entry.paths[0].rsplit('/').next().is_some_and(|last| last.eq_ignore_ascii_case(name))
    };
    let least = entries.iter().filter(is_named).map(depth).min();
    entries.iter().filter(is_named).filter(|entry| Some(depth(entry)) == least).collect()
}

fn folded(path: &str) -> String {
    let parts = Vec::from_iter(path.split('/').filter(|part| !["", "."].contains(part)));
    ComposingNormalizerBorrowed::new_nfc().normalize(&parts.join("/")).to_lowercase()
}

/// The `id` and `address` that the page of a game was made with.
fn identity(html: &str) -> [(&'static str, Option<&str>); 2] {
    let after = |start: &str| Some(html.split_once(start)?.1.split_once('"')?.0);
    [("id", after(r#"name="wingbeat-game" content=""#)), ("address", after(r#""publicAddress":""#))]
}
