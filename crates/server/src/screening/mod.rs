//! Keeps rude names off the screens, and lets ordinary ones through.

#[cfg(test)]
mod error_rates;
mod rude_words;

use crate::names;
use regex::Regex;
use std::{cell::LazyCell, sync::LazyLock};
use wingbeat_protocol::{Reason, Refusal, Screening};

/// In each of the host's two lists.
const MOST_BYTES: usize = 20_000;

/// The words of one item in a list.
type Entry = Vec<String>;

/// Common names that are on the built-in list, letter for letter.
static ORDINARY: LazyLock<Vec<Entry>> =
    LazyLock::new(|| entries(include_str!("../ordinary-names.txt")));

/// A word, or one character of a script that has no spaces between its words.
static WORD: LazyLock<Regex> = LazyLock::new(|| {
    let unspaced = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}";
    Regex::new(&format!(r"[{unspaced}\p{{Extended_Pictographic}}]|[[\pL\pM]--[{unspaced}]]+|\pN+"))
        .expect("is valid")
});

/// A word with letters, none of them Latin or Chinese.
static OTHER_SCRIPT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^\PL*[\pL--[\p{Latin}\p{Han}]][^\p{Latin}\p{Han}]*$").expect("is valid")
});

/// Chinese obscenities that the list lacks, in both scripts.
static ALSO_RUDE: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    entries(
        "傻逼,煞笔,煞筆,屌,屄,肏,婊子,鸡巴,雞巴,贱人,賤人,干你娘,幹你娘,操你妈,操你媽,他妈的,他媽的,草泥马,草泥馬",
    )
});

pub fn check(name: &str, screening: &Screening) -> Result<(), Refusal> {
    let parted = part_at_capitals(name);
    let refused = entries(&screening.refused);
    let is_refused = |name| has_entry(name, &refused);
    let is_rude = || is_rude(name, &screening.allowed);
    if is_refused(name) || is_refused(&parted) || screening.built_in && is_rude() {
        return Err(Reason::NameRude.because("This server doesn't show that name. Pick another."));
    }
    Ok(())
}

pub fn check_size(screening: &Screening) -> Result<(), Refusal> {
    if screening.refused.len().max(screening.allowed.len()) > MOST_BYTES {
        return Err(Reason::TooMany.because(format!("A list has at most {MOST_BYTES} bytes.")));
    }
    Ok(())
}

fn is_rude(name: &str, allowed: &str) -> bool {
    let allowed = entries(allowed);
    let passes = |text: &str| {
        let words = words(text);
        ORDINARY.contains(&words) || allowed.contains(&words)
    };
    // The list reads the letters of other scripts as Latin ones that they resemble.
    let is_suspect =
        |word: &&str| !word.is_empty() && !passes(word) && !OTHER_SCRIPT.is_match(word);
    // It reads digits as letters too, but those that end a word are most often a number.
    let parts = name.split([' ', '-', '.', '_']).map(|it| it.trim_end_matches(char::is_numeric));
    let rest = parts.filter(is_suspect).collect::<Vec<_>>().join(" ");
    let parted = part_at_capitals(&rest);
    !passes(name)
        && (has_entry(&rest, &ALSO_RUDE)
            || rude_words::are_in(&rest)
            || parted != rest && rude_words::are_in(&parted))
}

/// `BigBird` is two words.
fn part_at_capitals(name: &str) -> String {
    let mut parted = String::new();
    for character in name.chars() {
        if character.is_uppercase() && parted.ends_with(char::is_lowercase) {
            parted.push(' ');
        }
        parted.push(character);
    }
    parted
}

/// People part them by lines, and by the commas of their own script.
fn entries(list: &str) -> Vec<Entry> {
    list.split(['\n', ',', ';', '，', '、', '；', '،'])
        .map(words)
        .filter(|entry| !entry.is_empty())
        .collect()
}

fn words(text: &str) -> Vec<String> {
    WORD.find_iter(text).map(|word| names::likeness(word.as_str())).collect()
}

fn has_entry(text: &str, list: &[Entry]) -> bool {
    let words = LazyCell::new(|| words(text));
    list.iter().any(|entry| words.windows(entry.len()).any(|window| window == entry))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn passes(name: &str, screening: &Screening) -> bool {
        check(name, screening).is_ok()
    }

    #[test]
    fn ordinary_names_pass_in_any_script() {
        let names = "Scunthorpe, Penistone, Cockburn, Assange, Yamashita, Kshitij, Dikshit, Anaïs, Anna-Lena, \
            Dickerson, Cummings, Semenov, Gaylord, Fanny, Nguyễn Phúc, Virgil van Dijk, Ho Chi, De Cock, \
            Anna L., anna l, Hồ Văn Nam, Ho Van Nam, Lotte van Dyke, Mrs Dyke, Kilian, Tiit, Annus, Bonner, Köck, Kok, Kokk, \
            Kummer, Cumming, Dijck, Kiaan, Phuc, Aðólf, Philip K. Dick, Ada 69, P155, A55, Давыдов, თამარ, ศศิธร, සමරවීර, કૃષ્ણ, 曹操, 김민준, مُحَمَّد, 🐦";
        for name in names.split(", ") {
            assert!(passes(name, &Screening::default()), "{name}");
        }
    }

    #[test]
    fn rude_names_are_refused_in_their_usual_disguises() {
        let names = "fuck, FUCK you, f u c k, f-u-c-k, sh1t, Ms Shithead, BigDick69, xXfuckerXx, \
            ilovepenis, ｆｕｃｋ, fuсk, Adolf Hitler, Пётр asshole, 我操你妈, 大傻逼, 幹 你 娘, 屌";
        for name in names.split(", ") {
            assert!(!passes(name, &Screening::default()), "{name}");
            assert!(passes(name, &Screening { built_in: false, ..Screening::default() }));
        }
    }

    #[test]
    fn a_host_refuses_and_allows_whole_words_as_they_would_type_them() {
        let refused = "\u{FEFF}Acme,  rival corp\r\n傻瓜、дурак ,,\n".into();
        let screening = Screening { built_in: true, refused, allowed: "Kike".into() };
        for name in ["ACME", "I love acme!", "GoAcme99", "Rival  Corp", "大傻瓜", "Дурак 7"]
        {
            assert!(!passes(name, &screening), "{name}");
        }
        for name in ["Acmeist", "Rival", "瓜", "Kike García"] {
            assert!(passes(name, &screening), "{name}");
        }
        assert!(!passes("Kike García", &Screening::default()));
    }
}
