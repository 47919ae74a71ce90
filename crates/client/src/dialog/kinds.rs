//! The dialogs as one enum. At most one is open.

use super::birds::{self, BirdChoice};
use super::daily::{DailyDialog, DailyLevelView};
use super::entrance::{Entrance, EntranceView};
use super::history::{HistoryDialog, HistoryView};
use super::map::{Map, MapView};
use super::ranks::{Ranks, RanksView};
use super::settings::{SettingsDialog, SettingsView};
use super::share::{ShareDialog, ShareView};
use crate::context::Context;

pub enum Dialog {
    /// The modes that the title has no room for.
    More,
    Map(Map),
    Daily(DailyDialog),
    Birds,
    Settings(SettingsDialog),
    History(HistoryDialog),
    Share(ShareDialog),
    Ranks(Ranks),
    Entrance(Entrance),
}

/// The dialog that is open.
#[allow(missing_docs)]
#[derive(Clone, Debug, PartialEq)]
pub enum DialogView {
    More,
    Daily(DailyLevelView),
    Map(MapView),
    Birds(Vec<BirdChoice>),
    Settings(SettingsView),
    History(HistoryView),
    Share(ShareView),
    Ranks(RanksView),
    Entrance(EntranceView),
}

impl Dialog {
    pub fn view(&self, is_banned: bool, context: &Context) -> DialogView {
        match self {
            Dialog::More => DialogView::More,
            Dialog::Daily(daily) => DialogView::Daily(daily.view(context)),
            Dialog::Map(map) => DialogView::Map(map.view(context)),
            Dialog::Birds => DialogView::Birds(birds::view(context)),
            Dialog::Settings(settings) => DialogView::Settings(settings.view(context)),
            Dialog::History(history) => DialogView::History(history.view(context)),
            Dialog::Share(share) => DialogView::Share(share.view(context)),
            Dialog::Ranks(ranks) => DialogView::Ranks(ranks.view(is_banned, context)),
            Dialog::Entrance(entrance) => DialogView::Entrance(entrance.view(context)),
        }
    }
}
