//! All that the page shows, but for the picture.

use crate::activity::{ActivityView, LevelView};
use crate::board_news::BoardNews;
use crate::client::Client;
use crate::dialog::DialogView;
use crate::online::RankNote;
use wingbeat_game::Species;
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
    /// What the player flies as.
    pub species: Species,
    /// All that they have on the Journey.
    pub stars: u32,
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
            species: context.species(),
            stars: context.history.get().journey.stars_on(&context.levels),
            news: client.board_news,
            can_share: status.score > 0
                || client.activity.attempt().is_some_and(|it| it.flight.world().has_finished()),
            dialog: client.dialog.as_ref().map(|dialog| dialog.view(is_banned, context)),
            rank: online.map(|online| online.sender.note(context)).unwrap_or_default(),
            shows_focus: client.gamepad.shows_focus,
        }
    }
}
