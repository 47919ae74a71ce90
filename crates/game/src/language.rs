//! Picks the language to speak.

pub const FALLBACK: &str = "en";

/// Regions that write Chinese in Traditional characters, and the script's own subtag.
const TRADITIONAL: [&str; 4] = ["hant", "tw", "hk", "mo"];

/// The first of the `wanted` tags that one of the `available` languages serves.
pub fn choose<'a>(wanted: &[String], available: &'a [String]) -> &'a str {
    let find = |tag: &str| available.iter().find(|language| language.eq_ignore_ascii_case(tag));
    wanted
        .iter()
        .find_map(|tag| find(tag).or_else(|| find(written_form(tag))))
        .map_or(FALLBACK, String::as_str)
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
