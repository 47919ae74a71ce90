//! Paths inside a theme, and the themes that are built in.

use anyhow::{Context, Result};
use include_dir::{Dir, include_dir};

pub const THEME_FILE: &str = "theme.toml";
pub static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../themes/default");
pub static WORLDS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../themes/journey");

pub fn read_built_in(folder: &Dir, path: &str) -> Result<Vec<u8>> {
    Ok(folder.get_file(path).context("no such file")?.contents().into())
}

pub fn leaves_folder(path: &str) -> bool {
    let has_drive = path.contains(":/");
    path.starts_with('/') || has_drive || path.split('/').any(|part| part == "..")
}
