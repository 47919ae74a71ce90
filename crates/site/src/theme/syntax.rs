//! From the bytes of `theme.toml` to its tables.

use anyhow::{Result, anyhow, ensure};
use toml::Table;
use wingbeat_sim::TypingSlip;

pub const BACKSLASH_HINT: &str =
    r#"between double quotes a backslash starts an escape, so write paths with "/""#;

pub fn parse(bytes: &[u8]) -> Result<Table> {
    // This follows a byte order mark, so UTF-16 works too.
    let (text, _, is_garbled) = encoding_rs::UTF_8.decode(bytes);
    ensure!(!is_garbled && !text.contains('\0'), "it is not UTF-8 text; save it again as UTF-8");
    text.parse().map_err(|error: toml::de::Error| match TypingSlip::find(&text) {
        Some(slip) => slip.into(),
        None => anyhow!("{}", error.to_string().trim_end()),
    })
}
