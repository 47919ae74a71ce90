//! The one model. The files in `update/` are all that changes it.

use crate::activity::{Activity, LevelView, PausedRuns};
use crate::board_news::BoardNews;
use crate::context::Context;
use crate::dialog::Dialog;
use crate::gamepad::Gamepad;
use crate::navigation::Navigation;
use crate::online::Online;
use crate::playfield::Status;
use crate::speaker::Speaker;
use crate::storage::Stored;
use crate::view::View;
use wingbeat_game::Moment;
use wingbeat_journey::world_of;
use wingbeat_scene::{GhostBudget, Scene, Sight};

/// The whole game, in one tab.
pub struct Client {
    pub(crate) context: Context,
    pub(crate) activity: Activity,
    pub(crate) dialog: Option<Dialog>,
    pub(crate) paused: Stored<PausedRuns>,
    /// A static host has none.
    pub(crate) online: Option<Online>,
    pub(crate) navigation: Navigation,
    pub(crate) speaker: Speaker,
    pub(crate) gamepad: Gamepad,
    pub(crate) ghost_budget: GhostBudget,
    pub(crate) board_news: BoardNews,
    /// The further style sheets that were last needed.
    pub(crate) sheets: Vec<&'static str>,
    /// Whether the studio has asked for a course to be tried.
    pub(crate) is_on_trial: bool,
}

impl Client {
    /// What the page shows.
    pub fn view(&self) -> View {
        let (context, online) = (&self.context, self.online.as_ref());
        let is_banned = online.is_some_and(|online| online.is_banned);
        let status = self.status();
        View {
            playfield: context.playfield.view(&status, self.dialog.is_some()),
            activity: self.activity.view(context),
            level: self.level_view(),
            scenery: self.scenery(),
            species: context.species(),
            stars: context.history.get().journey.stars_on(&context.environment.levels),
            news: self.board_news,
            can_share: status.score > 0
                || self.activity.attempt().is_some_and(|it| it.flight.world().has_finished()),
            dialog: self.dialog.as_ref().map(|dialog| dialog.view(is_banned, context)),
            rank: online.map(|online| online.sender.note(context)).unwrap_or_default(),
            shows_focus: self.gamepad.shows_focus,
        }
    }

    /// What the stage draws.
    pub fn scene(&self, sight: Sight) -> Scene {
        let (playfield, moment) = (&self.context.playfield, self.activity.moment());
        let mut scene =
            Scene { has_aids: !self.status().mode.counts(), ..playfield.scene(moment, sight) };
        if let Some(company) = self.activity.company() {
            playfield.session.animator.add_ghosts(
                &mut scene,
                moment,
                company,
                self.ghost_budget.most_ghosts(),
            );
        }
        scene
    }

    /// The course and the bird that the scene is made from.
    pub fn moment(&self) -> Moment<'_> {
        self.activity.moment()
    }

    pub(crate) fn level_view(&self) -> Option<LevelView> {
        LevelView::of(self.moment().world, &self.status(), &self.context)
    }

    /// The world that the level on show asks for, if there is one of that name.
    pub(crate) fn scenery(&self) -> Option<&'static str> {
        world_of(self.moment().world.level())
    }

    pub(crate) fn status(&self) -> Status {
        self.activity.status(&self.context.playfield)
    }
}
