//! The dialogs over the game. Each has a file, with its state, its actions and its view.

mod backups;
mod birds;
mod daily;
mod daily_lines;
mod entrance;
mod history;
mod kinds;
mod map;
mod name;
mod ranks;
mod settings;
mod share;

pub use backups::{BackupAction, BackupsView};
pub use birds::BirdChoice;
pub use daily::{DailyAction, DailyLevelView};
pub use entrance::{EntranceAction, EntranceView};
pub use history::{HistoryAction, HistoryView};
pub use kinds::DialogView;
pub use map::{MapStop, MapView};
pub use name::{NameAction, NameView};
pub use ranks::{EventNote, RankRow, RanksAction, RanksView};
pub use settings::{Setting, SettingsView};
pub use share::{ShareAction, ShareView};
pub(crate) use {
    daily::DailyDialog, entrance::Entrance, history::HistoryDialog, kinds::Dialog, map::Map,
    ranks::Ranks, settings::SettingsDialog, share::ShareDialog,
};
