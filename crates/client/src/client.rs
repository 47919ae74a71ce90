//! The one model. The files in `update/` are all that changes it.

use crate::activity::{Activity, LevelView, PausedRun};
use crate::board_news::BoardNews;
use crate::context::Context;
use crate::dialog::Dialog;
use crate::navigation::Navigation;
use crate::online::Online;
use crate::travel::Travel;
use wingbeat_game::Phase;
use wingbeat_shell::gamepad::Gamepad;
use wingbeat_shell::outcome::Outcome;
use wingbeat_shell::playfield::Status;
use wingbeat_shell::run_list::RunList;
use wingbeat_shell::speaker::Speaker;
use wingbeat_shell::storage::Stored;

use wingbeat_journey::world_of;
use wingbeat_scene::GhostBudget;

/// The whole game, in one tab.
pub struct Client {
    pub(crate) context: Context,
    pub(crate) activity: Activity,
    pub(crate) dialog: Option<Dialog>,
    pub(crate) paused: Stored<RunList<PausedRun>>,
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
    /// What the features have asked for in this update.
    pub(crate) pending: Outcome,
}

impl Client {
    pub(crate) fn level_view(&self) -> Option<LevelView> {
        LevelView::of(self.activity.moment().world, &self.status(), &self.context)
    }

    /// The world that the level on show asks for, if there is one of that name.
    pub(crate) fn scenery(&self) -> Option<&'static str> {
        world_of(self.activity.moment().world.level())
    }

    pub(crate) fn travel(&self) -> Travel {
        let Status { is_endless, score, phase, .. } = self.status();
        let travels = is_endless && !self.context.environment.has_own_landscape;
        Travel::at(if travels { score } else { 0 }, phase == Phase::Playing)
    }

    pub(crate) fn status(&self) -> Status {
        self.activity.status(&self.context.playfield)
    }
}
