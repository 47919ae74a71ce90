//! What is stored beside the save, and is loaded after the game is playable.

mod backup;
mod birds;
mod history;
mod journey;
mod number_keys;
mod player;

pub use backup::{Backup, BackupError, MAX_BACKUP_BYTES};
pub(crate) use birds::{Feat, price};
pub use history::{Book, History, RecentRun, SavedRun, ScoredRun, Tally};
pub use journey::{Journey, LevelRecord};
pub use player::Player;
