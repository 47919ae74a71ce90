//! A game's id. Browsers keep a player's records under it, so it must differ between two games and
//! stay the same through every edit and move of one.

use anyhow::{Context, Result, ensure};

use crate::files::fingerprint;

/// Holds the id of a theme whose `theme.toml` has none.
pub const ID_FILE: &str = "game-id.txt";
const MAX_CHARS: usize = 40;

pub fn parse(text: &str) -> Result<String> {
    let id = text.trim();
    let is_allowed = |symbol: char| symbol.is_ascii_alphanumeric() || symbol == '-';
    ensure!(
        (1..=MAX_CHARS).contains(&id.len()) && id.chars().all(is_allowed),
        "an id has 1 to {MAX_CHARS} of the letters a to z, digits and dashes, not {id:?}"
    );
    Ok(id.to_owned())
}

pub fn parse_file(bytes: &[u8]) -> Result<String> {
    parse(&encoding_rs::UTF_8.decode(bytes).0)
}

pub fn random() -> Result<String> {
    Ok(fingerprint(getrandom::u64().ok().context("can't make a random id")?.to_le_bytes()))
}
