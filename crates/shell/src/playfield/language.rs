//! Picks the language to speak.

/// The language of a player who wants none that we have, and of any text that theirs lacks.
pub const FALLBACK_LANGUAGE: &str = "en";

/// Regions that write Chinese in Traditional characters, and the script's own subtag.
const TRADITIONAL: [&str; 4] = ["hant", "tw", "hk", "mo"];

/// The place among the `available` languages of the first that serves one of the `wanted` tags.
pub fn choose<'a>(mut wanted: impl Iterator<Item = &'a String>, available: &[String]) -> usize {
    let find = |tag: &str| available.iter().position(|language| language.eq_ignore_ascii_case(tag));
    let chosen = wanted.find_map(|tag| find(tag).or_else(|| find(written_form(tag))));
    chosen.or(find(FALLBACK_LANGUAGE)).unwrap_or(0)
}

fn written_form(tag: &str) -> &str {
    let mut subtags = tag.trim_ascii().split(['-', '_']);
    let language = subtags.next().unwrap_or_default();
    if !language.eq_ignore_ascii_case("zh") {
        return language;
    }
    // A script comes before a region, so zh-Hans-HK is Simplified.
    let variant = subtags.next().unwrap_or_default();
    let traditional = TRADITIONAL.iter().any(|subtag| subtag.eq_ignore_ascii_case(variant));
    if traditional { "zh-Hant" } else { "zh-Hans" }
}
