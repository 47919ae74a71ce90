//! A game's id. Browsers keep a player's records under it, so it must differ between two games and
//! stay the same through every edit and move of one.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::folder::{companion, write_anew};
use super::model::Theme;
use crate::Overrides;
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

impl Theme {
    /// Gives an id to a theme that has none, and stores it for the next time. `path` is where the
    /// theme was loaded from. Returns what its maker should be told.
    pub fn ensure_id(&mut self, path: &Path) -> Result<Option<String>> {
        if self.id.is_some() {
            return Ok(None);
        }
        let file = companion(path, ID_FILE);
        let name = file.display();
        if file.is_file() && !file.is_symlink() {
            self.id = Some(parse_file(&fs::read(&file)?).with_context(|| name.to_string())?);
            return Ok(None);
        }
        // From the content, so that two copies of a theme give the same site.
        let Overrides { scenery, styles, words, config, .. } = self.overrides()?;
        let mut id = fingerprint([scenery, styles, words.join("\n"), config].join("\n"));
        let note = match write_anew(&file, &format!("{id}\n")) {
            Ok(()) => format!(
                "wrote {name}. Players' records are stored under the id in it, so keep it with \
                 the theme."
            ),
            // An id that isn't stored must survive edits by itself.
            Err(error) => {
                id = fingerprint(path.canonicalize()?.as_os_str().as_encoded_bytes());
                format!(
                    "can't write {name} ({error}). Before you move the theme, put id = \"{id}\" \
                     at the top of its theme.toml, so that players keep their records."
                )
            }
        };
        self.id = Some(id);
        Ok(Some(note))
    }
}
