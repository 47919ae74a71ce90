//! Checks each key of `theme.toml` and lays it over a theme.

use anyhow::{Context, Result, anyhow, bail, ensure};
use toml::{Table, Value};
use wingbeat_draft::{MAX_LINE_CHARS, MAX_TITLE_CHARS, MODES};
use wingbeat_journey::SKIES;
use wingbeat_scene::art::{slot, slots};
use wingbeat_sound::Sound;

use super::colour::parse_colour;
use super::folder::Folder;
use super::memo::Memo;
use super::model::{Theme, ThemeSound};
use super::paths::THEME_FILE;
use super::recording::{self, Recording};
use super::values::{known, line, parse_web_address, text, unknown, volume, with_path};
use super::{id, levels, syntax};
use crate::art::{self, Picture};

/// The newest format of `theme.toml`. Each version has only added keys.
pub const THEME_VERSION: i64 = 3;
const MAX_THEME_FILE_BYTES: u64 = 64 << 10;
const MAX_RECORDINGS: usize = 4;

const TOP_KEYS: [&str; 15] = [
    "version", "title", "tagline", "id", "address", "ruleset", "modes", "link", "colours",
    "colors", "skies", "art", "volumes", "sounds", "levels",
];
const COLOURS: [&str; 7] = ["ink", "paper", "accent", "highlight", "pipe", "soil", "ceiling"];
const SKY_PARTS: [&str; 3] = ["top", "middle", "horizon"];

pub fn apply(folder: &Folder, theme: &mut Theme, memo: &mut Memo) -> Result<()> {
    apply_file(folder, theme, memo).with_context(|| folder.theme_file().display().to_string())
}

fn apply_file(folder: &Folder, theme: &mut Theme, memo: &mut Memo) -> Result<()> {
    let table = syntax::parse(&folder.read(THEME_FILE, MAX_THEME_FILE_BYTES)?)?;
    // First, because a later version may have keys that this one would call wrong.
    if let Some(version) = table.get("version") {
        check_version(version).context("version")?;
    }
    for (key, value) in entries(&table) {
        apply_entry(folder, theme, memo, &key, value)
            .with_context(|| key.join(".").escape_debug().to_string())?;
    }
    if let (None, Ok(file)) = (&theme.id, folder.read(id::ID_FILE, MAX_THEME_FILE_BYTES)) {
        theme.id = Some(id::parse_file(&file).context(id::ID_FILE)?);
    }
    Ok(())
}

/// Each value that isn't a table, under its whole key.
fn entries(table: &Table) -> Vec<(Vec<&str>, &Value)> {
    let mut found = Vec::new();
    for (name, value) in table {
        match value {
            Value::Table(inner) => found.extend(
                entries(inner)
                    .into_iter()
                    .map(|(key, value)| ([vec![&**name], key].concat(), value)),
            ),
            _ => found.push((vec![&**name], value)),
        }
    }
    found
}

fn apply_entry(
    folder: &Folder,
    theme: &mut Theme,
    memo: &mut Memo,
    key: &[&str],
    value: &Value,
) -> Result<()> {
    match *key {
        ["version"] => {}
        ["id"] => theme.id = Some(id::parse(text(value)?)?),
        ["address"] => theme.address = Some(text(value)?.trim().parse()?),
        ["title"] => theme.title = line(value, MAX_TITLE_CHARS)?,
        ["tagline"] => theme.brand.tagline = line(value, MAX_LINE_CHARS)?,
        ["modes"] => theme.brand.hidden_modes = hidden_modes(value)?,
        ["link", "text"] => theme.brand.link_text = line(value, MAX_LINE_CHARS)?,
        ["link", "url"] => theme.brand.link_url = parse_web_address(text(value)?)?,
        ["link", _] => return Err(unknown(&["text", "url"])),
        ["levels"] => theme.levels = levels::read(folder, value, memo)?,
        ["levels", _] => bail!("each level starts with [[levels]]"),
        ["ruleset"] => theme.ruleset = text(value)?.trim().parse()?,
        ["colours" | "colors", name] => {
            theme.colours.insert(known(name, &COLOURS)?.to_owned(), parse_colour(text(value)?)?);
        }
        ["skies", sky, part] => {
            let name = format!("{}-{}", known(sky, &SKIES)?, known(part, &SKY_PARTS)?);
            theme.colours.insert(name, parse_colour(text(value)?)?);
        }
        ["skies", _] => bail!(r#"a sky is written {{ top = "…", middle = "…", horizon = "…" }}"#),
        ["art", name] => {
            let slot = slot(name)
                .ok_or_else(|| unknown(&Vec::from_iter(slots().map(|slot| slot.name))))?;
            let picture = with_path(value, |path| {
                memo.pictures.get(slot.name, folder.read(path, art::MAX_FILE_BYTES)?, |bytes| {
                    let is_ours = matches!(folder, Folder::World(_));
                    let new = if is_ours { Picture::built_in } else { Picture::new };
                    new(bytes, slot, folder.origin(key, path))
                })
            })?;
            theme.art.insert(slot.name, picture);
        }
        ["volumes", name] => sound(theme, name)?.volume = volume(value)?,
        ["sounds", name] => {
            let sound = sound(theme, name)?;
            sound.recordings = recordings(folder, key, value)?;
        }
        [name] if TOP_KEYS.contains(&name) => {
            bail!("this is a section, which starts with [{name}]")
        }
        [name, ..] if TOP_KEYS.contains(&name) => bail!("unknown key: it has too many parts"),
        _ => return Err(unknown(&TOP_KEYS)),
    }
    Ok(())
}

fn check_version(value: &Value) -> Result<()> {
    match value.as_integer() {
        Some(1..=THEME_VERSION) => Ok(()),
        Some(later) if later > THEME_VERSION => bail!("this theme needs a newer Wingbeat"),
        _ => bail!("it must be a number from 1 to {THEME_VERSION} without quotes, not {value}"),
    }
}

fn hidden_modes(shown: &Value) -> Result<Vec<&'static str>> {
    let wrong = || anyhow!("it must be a list of any of {MODES:?}");
    let mut hidden = Vec::from(MODES);
    for name in shown.as_array().ok_or_else(wrong)? {
        let mode = known(text(name)?, &MODES).map_err(|_| wrong().context(name.to_string()))?;
        hidden.retain(|other| *other != mode);
    }
    Ok(hidden)
}

fn sound<'a>(theme: &'a mut Theme, name: &str) -> Result<&'a mut ThemeSound> {
    theme.sounds.get_mut(name).ok_or_else(|| unknown(&Sound::ALL.map(Sound::name)))
}

fn recordings(folder: &Folder, key: &[&str], value: &Value) -> Result<Vec<Recording>> {
    let paths = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    ensure!(paths.len() <= MAX_RECORDINGS, "a sound may list {MAX_RECORDINGS} files at most");
    let read = |path: &str| {
        Recording::new(path, folder.read(path, recording::MAX_BYTES)?, &folder.origin(key, path))
    };
    paths.iter().map(|path| with_path(path, read)).collect()
}
