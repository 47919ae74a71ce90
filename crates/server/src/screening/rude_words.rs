//! Whether a name has a word from the list of the `rustrict` crate.
//!
//! That list is made for chat, and sees a disguise in every accent, doubled letter and initial.
//! Real names are full of those, and refusing one is worse than passing a pun. So a word that could
//! be a name must be on the list just as it is spelt, and only other words are searched for disguises.

use regex::Regex;
use rustrict::{Censor, Replacements, Type};
use std::sync::LazyLock;
use unicode_normalization::UnicodeNormalization;

/// These count inside a word too, unless the list knows the word, as it does Penistone.
const NEVER_BY_CHANCE: [&str; 7] =
    ["bitch", "cunt", "faggot", "fuck", "nigger", "penis", "shithead"];

/// Short words often are names in some language: Dyke, Cock and Nigg are all surnames. So one that
/// follows another word passes, unless either word shows that this is no name.
const LONGEST_SURNAME_BY_CHANCE: usize = 5;
const NO_GIVEN_NAMES: &str =
    "big dumb eat fat giant huge is little lil love my suck the u ur you your";
const NO_SURNAMES: &str =
    "anal anus boobs dildo fag nazi nigga porn pussy rape sex shit slut tits twat whore";

/// No name has it, so it can mark what the list has matched.
const MATCHED: char = '\u{1}';

static LATIN_WORD: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^[\p{Latin}\pM'’]+$").expect("is valid"));

static NO_LOOKALIKES: LazyLock<Replacements> = LazyLock::new(Replacements::new);

/// The words of `name` have single spaces between them.
pub fn are_in(name: &str) -> bool {
    let words = join_spelt_out(&Vec::from_iter(name.split(' ')));
    let has = |list: &str, word: &str| list.split(' ').any(|entry| entry == word);
    let is_surname = |place: usize| {
        place > 0
            && words[place].len() <= LONGEST_SURNAME_BY_CHANCE
            && !has(NO_GIVEN_NAMES, &words[place - 1])
            && !has(NO_SURNAMES, &words[place])
    };
    let is_phrase = |words: &[String]| {
        let is_plain = |word: &String| word.is_ascii() && word.len() > 1;
        words.iter().all(is_plain) && listed(&words.join(" ")).is_some()
    };
    words.iter().enumerate().any(|(place, word)| {
        has_stem(word)
            || match could_be_a_name(word) {
                true => !is_surname(place) && is_rude_as_spelt(word),
                false => is_disguise(word),
            }
    }) || (2..=3).any(|length| words.windows(length).any(is_phrase))
}

/// In lower case, with `f u c k` as one word. One or two single letters are initials.
fn join_spelt_out(words: &[&str]) -> Vec<String> {
    let is_single = |word: &str| word.chars().count() == 1;
    let runs = words.chunk_by(|one, next| is_single(one) && is_single(next));
    runs.flat_map(|run| run.chunks(if run.len() > 2 { run.len() } else { 1 }))
        .map(|letters| letters.concat().to_lowercase())
        .collect()
}

fn could_be_a_name(word: &str) -> bool {
    let is_stretched = word.as_bytes().chunk_by(u8::eq).any(|run| run.len() > 2);
    let has_vowel = !word.is_ascii() || word.contains(['a', 'e', 'i', 'o', 'u', 'y']);
    LATIN_WORD.is_match(word) && has_vowel && !is_stretched
}

fn is_rude_as_spelt(word: &str) -> bool {
    let Some(kind) = word.is_ascii().then(|| listed(word)).flatten() else { return false };
    // The list has misspellings such as "kum" and "dik". It also reports one that is inside a word.
    let is_misspelling =
        word.len() <= 4 && kind.is(Type::EVASIVE) && listed(&word[..word.len() - 1]).is_none();
    // It lets any letter be doubled, as in Bonner and Annus.
    let single: String = word.as_bytes().chunk_by(u8::eq).map(|run| run[0] as char).collect();
    let is_doubled = word.len() <= 6
        && single != word
        && listed(&single).is_some_and(|kind| kind.isnt(Type::EVASIVE));
    !is_misspelling && !is_doubled
}

/// What the list says of `text`, if it has all of it with no letter standing for another.
fn listed(text: &str) -> Option<Type> {
    let (marked, kind) = censor(text).with_replacements(&NO_LOOKALIKES).censor_and_analyze();
    marked.chars().all(|it| it == MATCHED).then_some(kind)
}

/// Many words have a rude one inside them by chance, so a match must be all of a run of letters.
fn is_disguise(word: &str) -> bool {
    let marked = censor(word).censor();
    let mut runs =
        marked.split(|it: char| it != MATCHED && !it.is_lowercase() && !it.is_uppercase());
    runs.any(|run| run.len() > 1 && run.chars().all(|it| it == MATCHED))
}

fn has_stem(word: &str) -> bool {
    let bare: String = word.nfkd().filter(char::is_ascii).collect();
    NEVER_BY_CHANCE.iter().any(|stem| bare.contains(stem))
        && censor(&bare).censor().contains(MATCHED)
}

fn censor(text: &str) -> Censor<std::str::Chars<'_>> {
    let mut censor = Censor::from_str(text);
    censor
        .with_censor_threshold(
            (Type::PROFANE | Type::OFFENSIVE | Type::SEXUAL) & Type::MODERATE_OR_HIGHER,
        )
        .with_censor_first_character_threshold(Type::ANY)
        .with_censor_replacement(MATCHED)
        .with_ignore_self_censoring(true);
    censor
}
