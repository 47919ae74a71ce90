//! What is stored beside the save, and is loaded after the game is playable.

mod backup;
mod birds;
mod history;
mod journey;
mod level;
mod number_keys;
mod player;

pub use backup::{Backup, BackupError, MAX_BACKUP_BYTES};
pub(crate) use birds::{Feat, price};
pub use history::{Book, History, RecentRun, SavedRun, ScoredRun, Tally};
pub use journey::Journey;
pub use level::LevelRecord;
pub(crate) use level::NO_RECORD;
pub use player::Player;
