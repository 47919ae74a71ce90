//! The `ID_OR_FILE` that names a level.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use anyhow::{Context, Result, ensure};
use wingbeat_journey::{KnownLevel, UnknownLevel, parse_level_strictly};
use wingbeat_sim::{Level, MAX_LEVEL_FILE_LEN};

use super::input::read_text;

#[derive(Clone)]
pub enum LevelSource {
    Known(KnownLevel),
    File(PathBuf),
    StandardInput,
}

impl From<OsString> for LevelSource {
    fn from(name: OsString) -> LevelSource {
        match parse_id(&name.to_string_lossy()) {
            Ok(id) => LevelSource::Known(id),
            Err(_) if name == "-" => LevelSource::StandardInput,
            Err(_) => LevelSource::File(name.into()),
        }
    }
}

impl LevelSource {
    pub fn read(&self) -> Result<Level> {
        match self {
            LevelSource::Known(id) => Ok(id.level()),
            LevelSource::File(path) => {
                open(path).and_then(read_level).with_context(|| format!("can't read {path:?}"))
            }
            LevelSource::StandardInput => {
                read_level(io::stdin()).context("can't read standard input")
            }
        }
    }
}

pub fn parse_id(text: &str) -> Result<KnownLevel, UnknownLevel> {
    let today = UNIX_EPOCH.elapsed().unwrap_or_default().as_secs() / (24 * 60 * 60);
    KnownLevel::parse_on(text, today as u32)
}

fn open(path: &Path) -> Result<File> {
    ensure!(path.try_exists()?, "there is no such file, and {UnknownLevel}");
    Ok(File::open(path)?)
}

fn read_level(source: impl Read) -> Result<Level> {
    Ok(parse_level_strictly(&read_text(source, MAX_LEVEL_FILE_LEN)?)?)
}
