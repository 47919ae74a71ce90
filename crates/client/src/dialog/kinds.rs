//! The dialogs as one enum. At most one is open.

use super::birds::{self, BirdChoice};
use super::entrance::{Entrance, EntranceView};
use super::history::{HistoryDialog, HistoryView};
use super::map::{Map, MapView};
use super::ranks::{Ranks, RanksView};
use super::settings::{SettingsDialog, SettingsView};
use super::share::{ShareDialog, ShareView};
use crate::context::Context;
use wingbeat_shell::per_ruleset::PerRuleset;

pub enum Dialog {
    /// The modes that the title has no room for.
    More,
    Map(Map),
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
    /// With the best scores.
    More(PerRuleset<u32>),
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
            Dialog::More => DialogView::More(context.playfield.save.get().best.clone()),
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
