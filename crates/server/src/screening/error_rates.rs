//! How often the built-in list is wrong. For the figures in docs/HOSTING.md, run
//! `cargo test --release -p wingbeat-server --lib error_rates -- --include-ignored --nocapture`.

use super::check;
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};
use wingbeat_protocol::Screening;

const REAL: &str = include_str!("../../tests/fixtures/real-names.txt");
const RUDE: &str = include_str!("../../tests/fixtures/rude-names.txt");

fn lines(fixture: &str) -> impl Iterator<Item = &str> {
    fixture.lines().filter(|line| !line.starts_with('#'))
}

fn is_refused(name: &str) -> bool {
    check(name, &Screening::default()).is_err()
}

/// Given names with surnames of the same locale, so that every name is in a pair.
fn people() -> impl Iterator<Item = (&'static str, &'static str)> {
    lines(REAL).flat_map(|line| {
        let lists: Vec<Vec<&str>> = line.split('\t').map(|it| it.split('|').collect()).collect();
        let [_locale, given, family] = <[_; 3]>::try_from(lists).unwrap();
        let count = given.len().max(family.len());
        // The lists are sorted, and this keeps A from always going with A.
        let family = family.into_iter().rev().cycle();
        given.into_iter().cycle().zip(family).take(count)
    })
}

/// The ways in which a person might type their name.
fn spellings((given, family): (&str, &str)) -> Vec<String> {
    let initial = |name: &str| name.chars().next().unwrap();
    let mut all = vec![
        given.to_owned(),
        format!("{given} {family}"),
        format!("{given} {}.", initial(family)),
        format!("{}. {family}", initial(given)),
    ];
    let bare = |name: &String| name.nfd().filter(|&it| !is_combining_mark(it)).nfc().collect();
    let without_accents: Vec<String> =
        all.iter().map(bare).filter(|it| !all.contains(it)).collect();
    all.extend(without_accents);
    all
}

fn assert_few_real_names_are_refused(one_in: usize) {
    let names: Vec<String> = people().step_by(one_in).flat_map(spellings).collect();
    let refused: Vec<_> = names.iter().filter(|name| is_refused(name)).collect();
    println!("{} of {} real names are refused: {refused:?}", refused.len(), names.len());
    assert!(names.len() > 10_000 && refused.len() * 10_000 < names.len());
}

#[test]
fn under_one_in_ten_thousand_of_a_sample_of_real_names_is_refused() {
    assert_few_real_names_are_refused(25);
}

#[test]
#[ignore = "takes a minute or more"]
fn under_one_in_ten_thousand_of_all_real_names_is_refused() {
    assert_few_real_names_are_refused(1);
}

#[test]
fn most_rude_names_are_refused() {
    let passed: Vec<_> = lines(RUDE).filter(|name| !is_refused(name)).collect();
    println!("{} of {} rude names pass: {passed:?}", passed.len(), lines(RUDE).count());
    assert!(passed.len() * 5 < lines(RUDE).count());
}
