//! The copy of a theme that a site offers for remixing.

use anyhow::{Context, Result};
use toml::Value;

use super::paths::THEME_FILE;
use super::recording::Recording;
use super::syntax;
use crate::{File, art};

/// A theme's files with nothing in them that a player can't see or hear. The copy has no `id` or
/// `address`, since a remix is a game of its own. Pictures lie in `art/`, and sounds in `sounds/`.
pub fn for_publishing(mut files: Vec<File>) -> Result<Vec<File>> {
    let mut unheard = Vec::new();
    for File { path, bytes } in &mut files {
        if path == THEME_FILE {
            let mut settings = syntax::parse(bytes)?;
            settings.retain(|key, _| !["id", "address"].contains(&key));
            let volumes = settings.get("volumes").and_then(Value::as_table).cloned();
            for (name, _) in volumes.iter().flatten().filter(|(_, it)| it.as_float() == Some(0.0)) {
                let sounds = settings.get_mut("sounds").and_then(Value::as_table_mut);
                let paths = sounds.and_then(|sounds| sounds.remove(name));
                unheard.extend(paths.iter().filter_map(Value::as_array).flatten().cloned());
            }
            *bytes = settings.to_string().into();
        } else if path.starts_with("art/") {
            *bytes = art::cleaned(bytes).with_context(|| path.clone())?;
        } else if path.starts_with("sounds/") {
            *bytes = Recording::new(path, std::mem::take(bytes), "")?.bytes;
        }
    }
    files.retain(|file| !unheard.contains(&file.path.as_str().into()));
    Ok(files)
}
