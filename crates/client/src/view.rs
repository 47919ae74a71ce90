//! All that the page shows, but for the picture.

use crate::activity::{Activity, ActivityView, LevelView};
use crate::board_news::BoardNews;
use crate::client::Client;
use crate::dialog::DialogView;
use crate::online::RankNote;
use crate::travel::Travel;
use wingbeat_game::Species;
use wingbeat_journey::DailyId;
use wingbeat_shell::playfield::PlayfieldView;

/// It is derived from the model, and the page is only ever written from it.
#[derive(Clone, Debug, PartialEq)]
pub struct View {
    /// The screens that every activity shares.
    pub playfield: PlayfieldView,
    /// What this one adds.
    pub activity: ActivityView,
    /// What a level with a finish line adds.
    pub level: Option<LevelView>,
    /// The world whose art is on show in place of the theme's.
    pub scenery: Option<&'static str>,
    /// Where an endless run has come to.
    pub travel: Travel,
    /// What the player flies as.
    pub species: Species,
    /// All that they have on the Journey.
    pub stars: u32,
    /// On the title, the days in a row with a daily run.
    pub streak: u32,
    /// What the game-over board has beside the result.
    pub news: BoardNews,
    /// Whether the run on the board is worth sharing.
    pub can_share: bool,
    /// The dialog over them.
    pub dialog: Option<DialogView>,
    /// What the game-over board says of the leaderboards.
    pub rank: RankNote,
    /// Whether to outline the control that has the focus, as a gamepad needs.
    pub shows_focus: bool,
}

impl View {
    pub(crate) fn of(client: &Client) -> View {
        let (context, online) = (&client.context, client.online.as_ref());
        let is_banned = online.is_some_and(|online| online.is_banned);
        let status = client.status();
        View {
            playfield: context.playfield.view(&status, client.dialog.is_some()),
            activity: client.activity.view(context),
            level: client.level_view(),
            scenery: client.scenery(),
            travel: client.travel(),
            species: context.species(),
            stars: context.history.get().journey.stars_on(&context.levels),
            streak: match client.activity {
                Activity::Title(_) => context.history.get().streak(context.playfield.now.day()),
                _ => 0,
            },
            news: client.board_news,
            can_share: match client.activity.moment().world {
                world if DailyId::of(world.level()).is_some() => true,
                world if !status.is_endless => world.has_finished(),
                _ => status.score > 0,
            },
            dialog: client.dialog.as_ref().map(|dialog| dialog.view(is_banned, context)),
            rank: online.map(|online| online.sender.note(context)).unwrap_or_default(),
            shows_focus: client.gamepad.shows_focus,
        }
    }
}
