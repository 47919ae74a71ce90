//! Reads a theme's files, and nothing outside its folder.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::archive;
use super::bundle::Bundle;
use super::paths::{BUILT_IN, THEME_FILE, WORLDS, leaves_folder, read_built_in};

const OUTSIDE: &str =
    "it leaves the theme's folder; copy the file in, and give its path from there";

/// Where a theme's files come from.
pub enum Folder<'a> {
    BuiltIn,
    /// One of the Journey's.
    World(&'static str),
    OnDisk(PathBuf),
    InMemory(&'a Bundle),
}

impl Folder<'_> {
    pub fn open(path: &Path) -> Result<Self> {
        let folder = theme_folder(path);
        let file = folder.join(THEME_FILE);
        if !file.exists() {
            // Notepad adds ".txt", and Explorer hides it.
            let hint = if file.with_extension("toml.txt").exists() {
                "take the \".txt\" off theme.toml.txt"
            } else {
                "`wingbeat theme new FOLDER` makes a theme to start from"
            };
            bail!("{} doesn't exist; {hint}", file.display());
        }
        Ok(Self::OnDisk(folder.to_owned()))
    }

    /// The path of `theme.toml`, for messages.
    pub fn theme_file(&self) -> PathBuf {
        match self {
            Self::BuiltIn => THEME_FILE.into(),
            Self::World(name) => Path::new(name).join(THEME_FILE),
            Self::OnDisk(folder) => folder.join(THEME_FILE),
            Self::InMemory(bundle) => Path::new(&bundle.name).join(THEME_FILE),
        }
    }

    /// Names a file as an error would.
    pub fn origin(&self, key: &[&str], path: &str) -> String {
        format!("{}: {}: \"{path}\"", self.theme_file().display(), key.join("."))
    }

    /// Reads a file by the path that the theme gives for it.
    pub fn read(&self, path: &str, max_bytes: u64) -> Result<Vec<u8>> {
        let path = path.replace('\\', "/");
        ensure!(!leaves_folder(&path), OUTSIDE);
        match self {
            Self::BuiltIn => read_built_in(&BUILT_IN, &path),
            Self::World(name) => read_built_in(&WORLDS, &format!("{name}/{path}")),
            Self::OnDisk(folder) => read_inside(folder, &path, max_bytes),
            Self::InMemory(bundle) => {
                let bytes = bundle.file(&path)?;
                ensure_within(bytes.len() as u64, max_bytes).map(|()| bytes.into())
            }
        }
    }
}

pub fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip")) && !path.is_dir()
}

/// A theme may be named by its `theme.toml`.
fn theme_folder(path: &Path) -> &Path {
    path.parent().filter(|_| path.ends_with(THEME_FILE) && !path.is_dir()).unwrap_or(path)
}

/// A file that we keep with a theme: inside its folder, or beside its zip.
pub fn companion(theme: &Path, name: &str) -> PathBuf {
    if is_zip(theme) { theme.with_extension(name) } else { theme_folder(theme).join(name) }
}

/// Never writes through a link, which a stranger's theme could hold under this name.
pub fn write_anew(file: &Path, text: &str) -> io::Result<()> {
    _ = fs::remove_file(file);
    fs::File::create_new(file)?.write_all(text.as_bytes())
}

pub fn read_zip(path: &Path) -> Result<Bundle> {
    let read = || {
        archive::ensure_small_enough(fs::metadata(path)?.len())?;
        Bundle::unzip(&path.display().to_string(), &fs::read(path)?)
    };
    read().with_context(|| path.display().to_string())
}

fn read_inside(folder: &Path, path: &str, max_bytes: u64) -> Result<Vec<u8>> {
    let folder = Path::new(".").join(folder).canonicalize()?;
    let file = match folder.join(path).canonicalize() {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            bail!("there is no such file (check its capitals and its ending too)")
        }
        found => found?,
    };
    ensure!(file.starts_with(&folder), "a link on the way: {OUTSIDE}");

    let metadata = fs::metadata(&file)?;
    ensure!(metadata.is_file(), "it is not a file");
    ensure_within(metadata.len(), max_bytes)?;
    Ok(fs::read(file)?)
}

fn ensure_within(bytes: u64, max_bytes: u64) -> Result<()> {
    let (size, limit) = (bytes.div_ceil(1024), max_bytes / 1024);
    ensure!(size <= limit, "it is too large: {size} KiB, and the limit is {limit} KiB");
    Ok(())
}
