//! An id for a theme that was made without one.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use crate::files::fingerprint;
use crate::theme::id::{ID_FILE, parse_file};
use crate::theme::{companion, write_anew};
use crate::{Overrides, Theme};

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
