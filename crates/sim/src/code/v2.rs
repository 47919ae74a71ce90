//! Version 2 of the replay code, for all but Classic and Drift. It carries the whole level, or
//! all that it is generated from, so a link plays for good, whatever becomes of the level's file.

use super::envelope::CodeError;
use super::v1::ticks_of;
use crate::level::{DIFFICULTIES, Design, Layout, Level};
use crate::replay::Replay;
use crate::ruleset::Ruleset;
use serde::{Deserialize, Serialize};

pub const VERSION: u8 = 2;

#[derive(Serialize, Deserialize)]
struct Content {
    level: StoredLevel,
    practice: bool,
    /// For each flap after the take-off, the ticks since the one before.
    waits: Vec<u32>,
}

#[derive(Serialize, Deserialize)]
enum StoredLevel {
    Endless(Ruleset, u64),
    Designed(Design),
    Generated { seed: u64, difficulty: u8 },
}

pub fn write(level: &Level, practice: bool, flaps: &[u32]) -> Vec<u8> {
    let level = match &level.layout {
        &Layout::Seeded(seed) => StoredLevel::Endless(level.physics(), seed),
        _ if let Some((seed, difficulty)) = level.generated_from() => {
            StoredLevel::Generated { seed, difficulty }
        }
        Layout::Designed(design) => StoredLevel::Designed(Design::clone(design)),
    };
    let waits = flaps.windows(2).map(|pair| pair[1] - pair[0]).collect();
    postcard::to_extend(&Content { level, practice, waits }, vec![VERSION]).unwrap_or_default()
}

/// Reads what follows the version.
pub fn read(bytes: &[u8]) -> Result<Replay, CodeError> {
    let Content { level, practice, waits } =
        postcard::from_bytes(bytes).map_err(|error| match error {
            // A variant past the end of its list: a ruleset or a piece that is yet to come.
            postcard::Error::SerdeDeCustom => CodeError::TooNew,
            _ => CodeError::Altered,
        })?;
    let level = match level {
        StoredLevel::Endless(ruleset, seed) => Level::endless(ruleset, seed),
        StoredLevel::Designed(design) if design.check().is_ok() => Level::designed(design),
        StoredLevel::Generated { seed, difficulty } if DIFFICULTIES.contains(&difficulty) => {
            Level::generate(seed, difficulty)
        }
        StoredLevel::Designed(_) | StoredLevel::Generated { .. } => return Err(CodeError::Altered),
    };
    Ok(Replay { level, practice, flaps: ticks_of(&waits)? })
}
