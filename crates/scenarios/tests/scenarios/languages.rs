//! The choice of a language, and the files in `lang/`.

use crate::harness::Tab;
use std::collections::{BTreeMap, BTreeSet};
use wingbeat_shell::playfield::{Input, System};

type Texts = BTreeMap<String, String>;

/// The path and text of each file that matches, from the root of the repository.
fn files(pattern: &str) -> Vec<(String, String)> {
    let paths = glob::glob(&format!("../../{pattern}")).unwrap().map(Result::unwrap);
    let read = |path| (format!("{path:?}"), std::fs::read_to_string(path).unwrap());
    let files: Vec<_> = paths.map(read).collect();
    assert!(!files.is_empty(), "nothing matches {pattern}");
    files
}

fn texts(tag: &str) -> Texts {
    let source: String = files(&format!("lang/{tag}/*")).into_iter().map(|it| it.1).collect();
    let tables: BTreeMap<String, Texts> = toml::from_str(&source).unwrap();
    let entries = tables.iter().flat_map(|(table, texts)| {
        texts.iter().map(move |(key, text)| (format!("{table}.{key}"), text.clone()))
    });
    entries.collect()
}

fn english() -> Texts {
    texts("en")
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
    for folder in std::fs::read_dir("../../lang").unwrap() {
        let tag = folder.unwrap().file_name().into_string().unwrap();
        let texts = texts(&tag);
        let (wanted, found) = (outline(&english), outline(&texts));
        let differences: Vec<_> = wanted.symmetric_difference(&found).collect();
        assert!(differences.is_empty(), "{tag} differs from English in {differences:?}");
    }
}

/// Rust names its keys and ids by constants, which the compiler checks. This does it for the HTML.
#[test]
fn each_key_and_id_that_the_markup_names_exists() {
    let html: String =
        files("crates/web/page/**/*.html").into_iter().map(|(_, text)| text).collect();
    let values = |opening: &str| -> Vec<String> {
        let found: Vec<_> = html
            .split(opening)
            .skip(1)
            .filter_map(|rest| Some(rest.split_once('"')?.0.into()))
            .collect();
        assert!(!found.is_empty(), "nothing has {opening}");
        found
    };
    let english = english();
    for key in ["data-text=\"", "data-label=\"", "data-hint=\""].into_iter().flat_map(values) {
        // The page's own template checks the keys that it fills in.
        assert!(english.contains_key(&key) || key.contains("{{"), "{key} has no text");
    }
    let ids = values(" id=\"");
    for id in ["data-into=\"", "data-before=\"", "aria-labelledby=\"", "aria-describedby=\""]
        .into_iter()
        .flat_map(values)
    {
        assert!(ids.contains(&id), "no element has the id {id}");
    }
}

#[test]
fn each_text_is_used() {
    let patterns = [
        "client/src/**/*.rs",
        "host/src/**/*.rs",
        "shell/src/**/*.rs",
        "web/src/**/*.rs",
        "web/page/**/*.html",
        "site/src/*.rs",
        "studio/src/**/*.rs",
    ];
    let source: String = patterns
        .iter()
        .flat_map(|it| files(&format!("crates/{it}")))
        .map(|(_, text)| text)
        .collect();
    let quoted = BTreeSet::from_iter(source.split('"'));
    let words = source.split(|it: char| !it.is_ascii_alphanumeric() && it != '_' && it != ':');
    let paths = BTreeSet::from_iter(words.filter_map(|path| {
        let (module, item) = path.trim_end_matches(':').rsplit_once("::")?;
        Some((module.rsplit(':').next()?, item))
    }));
    for key in english().keys() {
        let (table, name) = key.split_once('.').unwrap();
        let is_used = paths.contains(&(table, &name.to_uppercase()))
            || paths.contains(&(table, "ALL"))
            || quoted.contains(&**key)
            || table == "game" && quoted.contains(name);
        assert!(is_used, "{key}");
    }
}

#[test]
fn the_first_wanted_language_that_we_have_is_chosen_in_its_own_script() {
    let (available, mut tab) = (["en", "zh-Hans", "zh-Hant"], Tab::new());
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
        let languages = wanted.split(',').map(String::from).collect();
        tab.tell(Input::SystemChanged(System { languages, ..System::default() }));
        assert_eq!(available[tab.playfield().language], chosen, "{wanted}");
    }
}

/// A run on a level is measured in stars or percent, so these texts can't call it points.
#[test]
fn chinese_puts_no_unit_after_a_result_that_may_be_stars() {
    for tag in ["zh-Hans", "zh-Hant"] {
        let mut texts = texts(tag);
        texts.retain(|key, _| {
            ["challenge.", "viewer.", "share."].iter().any(|it| key.starts_with(it))
        });
        texts.retain(|_, text| text.replace(' ', "").contains("}分"));
        assert_eq!(texts, Texts::new(), "{tag}");
    }
}

#[test]
fn each_chinese_script_has_one_word_for_a_pipe() {
    for (tag, other_word) in [("zh-Hans", "水管"), ("zh-Hant", "管道")] {
        let mut texts = texts(tag);
        texts.retain(|_, text| text.contains(other_word));
        assert_eq!(texts, Texts::new(), "{tag}");
    }
}
