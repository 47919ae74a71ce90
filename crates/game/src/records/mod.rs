//! What is stored beside the save, and is loaded after the game is playable.

mod backup;
pub mod calendar;
mod history;
mod player;

pub use backup::{Backup, BackupError, MAX_BACKUP_BYTES};
pub use history::{Book, History, RecentRun, SavedRun, Tally};
pub use player::Player;

use crate::storage::{Trouble, Versioned};
use serde::{Serialize, de::DeserializeOwned};

/// Reads a JSON document whose `version` is at most `newest`.
pub fn parse_versioned<T: DeserializeOwned>(text: &str, newest: u32) -> Result<T, Trouble> {
    serde_json::from_str::<Versioned>(text).or(Err(Trouble::Damaged))?.check(newest)?;
    serde_json::from_str(text).or(Err(Trouble::Damaged))
}

pub fn to_json(document: &impl Serialize) -> String {
    serde_json::to_string(document).expect("every key is a string")
}
