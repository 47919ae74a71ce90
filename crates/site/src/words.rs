//! The languages: each folder in `lang/` is one.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail};
use include_dir::{Dir, include_dir};
use toml::{Table, Value};

static LANGUAGES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../lang");

/// The language that stands in for any text that another lacks.
pub const ENGLISH: &str = "en";

/// Language tag, then `table.key`, to text.
pub type Dictionary = BTreeMap<String, BTreeMap<String, String>>;

#[derive(Default)]
pub struct Words {
    /// The `[game]` tables, which are part of the page.
    pub first: Dictionary,
    /// The tables that begin with `host`, which only hosts download.
    pub host: Dictionary,
    /// The tables that begin with `studio`, which only it downloads.
    pub studio: Dictionary,
    /// All other tables, which load with the menus.
    pub later: Dictionary,
}

impl Words {
    /// All that the menus say in one language, which includes each language's own name.
    pub fn later_in(&self, tag: &str) -> Dictionary {
        let mut words = self.later.clone();
        words.values_mut().for_each(|texts| texts.retain(|key, _| key == "settings.language_name"));
        let texts = self.later[ENGLISH].clone().into_iter().chain(self.later[tag].clone());
        words.insert(tag.to_owned(), texts.collect());
        words
    }
}

pub fn load() -> Result<Words> {
    let mut words = Words::default();
    for folder in LANGUAGES.dirs() {
        let tag = &*folder.path().to_string_lossy();
        let mut texts = BTreeMap::new();
        for file in folder.files() {
            let name = file.path().display();
            texts.extend(read(file.contents()).with_context(|| format!("lang/{name}"))?);
        }
        let (first, rest): (_, BTreeMap<_, _>) =
            texts.into_iter().partition(|(key, _)| key.starts_with("game."));
        let (host, rest): (_, BTreeMap<_, _>) =
            rest.into_iter().partition(|(key, _)| key.starts_with("host"));
        let (studio, later) = rest.into_iter().partition(|(key, _)| key.starts_with("studio"));
        words.studio.insert(tag.to_owned(), studio);
        words.host.insert(tag.to_owned(), host);
        words.first.insert(tag.to_owned(), first);
        words.later.insert(tag.to_owned(), later);
    }
    Ok(words)
}

fn read(source: &[u8]) -> Result<BTreeMap<String, String>> {
    let mut texts = BTreeMap::new();
    let mut pending: Vec<_> = toml::from_slice::<Table>(source)?.into_iter().collect();
    while let Some((key, value)) = pending.pop() {
        match value {
            Value::String(text) => {
                texts.insert(key, text);
            }
            Value::Table(table) => {
                pending.extend(
                    table.into_iter().map(|(name, value)| (format!("{key}.{name}"), value)),
                );
            }
            _ => bail!("{key} must be text"),
        }
    }
    Ok(texts)
}

#[test]
fn a_language_comes_with_the_names_of_the_others_and_with_english_where_it_has_a_gap() {
    let mut words = load().unwrap();
    words.later.get_mut("zh-Hans").unwrap().remove("menu.close");
    let file = words.later_in("zh-Hans");
    assert_eq!(file["zh-Hans"]["menu.close"], words.later["en"]["menu.close"]);
    assert_eq!(file["zh-Hans"]["menu.more"], words.later["zh-Hans"]["menu.more"]);
    assert_eq!(Vec::from_iter(file["en"].values()), ["English"]);
}
