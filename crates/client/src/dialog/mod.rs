//! The dialogs over the game. Each has a file, with its state, its actions and its view.

mod birds;
mod entrance;
mod history;
mod kinds;
mod map;
mod name;
mod ranks;
mod settings;
mod share;

pub use birds::BirdChoice;
pub use entrance::{EntranceAction, EntranceView};
pub use history::{HistoryAction, HistoryView};
pub use kinds::DialogView;
pub use map::{MapStop, MapView};
pub use name::{NameAction, NameView};
pub use ranks::{EventNote, RankRow, RanksAction, RanksView};
pub use settings::{Setting, SettingsView};
pub use share::{ShareAction, ShareView};
pub(crate) use {
    entrance::Entrance,
    history::{HistoryDialog, HistoryNext},
    kinds::Dialog,
    map::Map,
    ranks::Ranks,
    settings::SettingsDialog,
    share::ShareDialog,
};
