//! The copy of a theme that a site offers for remixing.

use anyhow::Result;

use super::folder::THEME_FILE;
use super::syntax;
use crate::File;

/// A theme's files with nothing that a player can't see or hear. The copy has no `id` or `address`,
/// since a remix is a game of its own.
pub fn for_publishing(mut files: Vec<File>) -> Result<Vec<File>> {
    for File { path, bytes } in &mut files {
        if path == THEME_FILE {
            let mut settings = syntax::parse(bytes)?;
            settings.retain(|key, _| !["id", "address"].contains(&key));
            *bytes = settings.to_string().into();
        }
    }
    Ok(files)
}
