//! From the bytes of `theme.toml` to its tables, with hints for what trips people up.

use anyhow::{Result, anyhow, ensure};
use toml::Table;

pub const BACKSLASH_HINT: &str =
    r#"between double quotes a backslash starts an escape, so write paths with "/""#;

pub fn parse(bytes: &[u8]) -> Result<Table> {
    // This follows a byte order mark, so UTF-16 works too.
    let (text, _, is_garbled) = encoding_rs::UTF_8.decode(bytes);
    ensure!(!is_garbled && !text.contains('\0'), "it is not UTF-8 text; save it again as UTF-8");
    text.parse().map_err(|error: toml::de::Error| {
        let line = error.span().map_or("", |span| line_at(&text, span.start));
        let hint = hint(line).map(|hint| format!("\nhint: {hint}")).unwrap_or_default();
        anyhow!("{}{hint}", error.to_string().trim_end())
    })
}

fn line_at(text: &str, offset: usize) -> &str {
    let index = text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
    text.lines().nth(index).unwrap_or_default()
}

fn hint(line: &str) -> Option<&'static str> {
    let value = line.split_once('=').map_or("", |(_, value)| value.trim_start());
    if line.contains('\\') {
        Some(BACKSLASH_HINT)
    } else if line.contains(['“', '”', '„', '‘', '’']) {
        Some(r#"use straight quotes ("), not curly ones"#)
    } else if line.contains(|symbol: char| symbol.is_whitespace() && !symbol.is_ascii()) {
        Some("the line has a special space, as web pages paste them; type its spaces again")
    } else if value.starts_with('#') {
        Some("a colour goes between double quotes")
    } else if value
        .trim_start_matches(|digit: char| digit.is_ascii_digit())
        .starts_with([',', '.', '%'])
    {
        Some("write a number as in 0.5")
    } else {
        None
    }
}
