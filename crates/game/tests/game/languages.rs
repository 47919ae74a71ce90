//! The choice of a language, and the files in `lang/`.

use std::collections::{BTreeMap, BTreeSet};
use wingbeat_game::language::choose;

type Texts = BTreeMap<String, String>;

/// The path and text of each file that matches, from the root of the repository.
fn files(pattern: &str) -> Vec<(String, String)> {
    let paths = glob::glob(&format!("../../{pattern}")).unwrap().map(Result::unwrap);
    let read = |path| (format!("{path:?}"), std::fs::read_to_string(path).unwrap());
    let files: Vec<_> = paths.map(read).collect();
    assert!(!files.is_empty(), "nothing matches {pattern}");
    files
}

fn texts(source: &str) -> Texts {
    let tables: BTreeMap<String, Texts> = toml::from_str(source).unwrap();
    let entries = tables.iter().flat_map(|(table, texts)| {
        texts.iter().map(move |(key, text)| (format!("{table}.{key}"), text.clone()))
    });
    entries.collect()
}

fn english() -> Texts {
    texts(&files("lang/en.toml")[0].1)
}

/// Each key that has a text, with the names that the game fills into it.
fn outline(texts: &Texts) -> BTreeSet<(&str, BTreeSet<&str>)> {
    let filled = texts.iter().filter(|(_, text)| !text.is_empty());
    let outline =
        filled.map(|(key, text)| (&**key, text.split(['{', '}']).skip(1).step_by(2).collect()));
    outline.collect()
}

#[test]
fn each_language_has_every_text_with_the_same_blanks() {
    let english = english();
    for (path, source) in files("lang/*.toml") {
        let texts = texts(&source);
        let (wanted, found) = (outline(&english), outline(&texts));
        let differences: Vec<_> = wanted.symmetric_difference(&found).collect();
        assert!(differences.is_empty(), "{path} differs from English in {differences:?}");
    }
}

#[test]
fn each_key_that_the_code_names_has_a_text() {
    let english = english();
    let tables: BTreeSet<_> = english.keys().filter_map(|key| key.split('.').next()).collect();
    let is_key = |quoted: &&str| {
        let parts = quoted.split_once('.').filter(|(table, _)| tables.contains(table));
        parts.is_some_and(|(_, name)| name.chars().all(|it| it.is_ascii_lowercase() || it == '_'))
    };
    let sources = ["game/src/**/*.rs", "web*/src/**/*.rs", "web*/page/*.html", "web/page/*.js"];
    let mut named = 0;
    for (path, source) in sources.into_iter().flat_map(|it| files(&format!("crates/{it}"))) {
        for key in source.split('"').filter(is_key) {
            // The code may add the end of a key, such as the name of a medal.
            let is_stem = key.ends_with(['_', '.']) && english.keys().any(|it| it.starts_with(key));
            assert!(english.contains_key(key) || is_stem, "{path} names {key}");
            named += 1;
        }
    }
    assert!(named > english.len() / 2);
}

#[test]
fn the_first_wanted_language_that_we_have_is_chosen_in_its_own_script() {
    let available = ["en", "zh-Hans", "zh-Hant"].map(String::from);
    for (wanted, chosen) in [
        ("", "en"),
        ("fr", "en"),
        ("en-GB,zh", "en"),
        ("fr,zh,en", "zh-Hans"),
        ("zh-CN", "zh-Hans"),
        ("zh-SG", "zh-Hans"),
        ("zh-TW", "zh-Hant"),
        ("zh-HK", "zh-Hant"),
        ("ZH_tw", "zh-Hant"),
        ("zh-hant", "zh-Hant"),
        ("zh-Hans-HK", "zh-Hans"),
        ("zh-Hant-CN", "zh-Hant"),
    ] {
        let tags: Vec<_> = wanted.split(',').map(String::from).collect();
        assert_eq!(choose(&tags, &available), chosen, "{wanted}");
    }
}
