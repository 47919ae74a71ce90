//! The plain values of `theme.toml`.

use anyhow::{Context, Result, anyhow, ensure};
use icu_normalizer::ComposingNormalizerBorrowed;
use toml::Value;
use url::Url;
use wingbeat_draft::MAX_URL_CHARS;

use super::syntax::BACKSLASH_HINT;

pub fn known<'a>(name: &str, names: &[&'a str]) -> Result<&'a str> {
    names.iter().copied().find(|known| *known == name).ok_or_else(|| unknown(names))
}

pub fn unknown(names: &[&str]) -> anyhow::Error {
    anyhow!("unknown key; the keys here are {}", names.join(", "))
}

pub fn text(value: &Value) -> Result<&str> {
    value.as_str().with_context(|| format!("it must be text between double quotes, not {value}"))
}

pub fn line(value: &Value, max_chars: usize) -> Result<String> {
    // Text from macOS may have its accents apart from their letters.
    let line = ComposingNormalizerBorrowed::new_nfc().normalize(text(value)?.trim());
    let length = line.chars().count();
    ensure!(
        (1..=max_chars).contains(&length),
        "it must have 1 to {max_chars} characters, not {length}"
    );
    ensure!(!line.contains(char::is_control), "it must be one line, without control characters");
    Ok(line.into_owned())
}

pub fn volume(value: &Value) -> Result<f32> {
    value
        .as_float()
        .or(value.as_integer().map(|whole| whole as f64))
        .filter(|volume| (0.0..=1.0).contains(volume))
        .map(|volume| volume as f32)
        .with_context(|| format!("a volume is a number from 0 to 1, not {value}"))
}

/// Reads a web address as people type it, with or without its `https://`.
pub fn parse_web_address(text: &str) -> Result<String> {
    let text = text.trim();
    let url =
        Url::parse(&if text.contains("://") { text.into() } else { format!("https://{text}") });
    let is_public = |url: &Url| {
        ["http", "https"].contains(&url.scheme())
            && url.username().is_empty()
            && url.password().is_none()
    };
    let url = url.ok().filter(|url| is_public(url) && url.as_str().len() <= MAX_URL_CHARS);
    url.map(String::from).with_context(|| {
        format!("{text:?} is not a web address of at most {MAX_URL_CHARS} characters, such as \"https://example.org\"")
    })
}

/// Runs `read` on the path in `value`, and names that path in an error.
pub fn with_path<T>(value: &Value, read: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    let path = text(value)?.trim_matches(' ');
    // "art\bird.svg" is valid TOML, with a backspace in it.
    ensure!(!path.contains(char::is_control), "{path:?}: {BACKSLASH_HINT}");
    read(path).with_context(|| format!("\"{path}\""))
}
