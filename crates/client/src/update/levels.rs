//! The way through the Journey, and the art and music that come with a level.

use crate::action::LevelAction;
use crate::activity::{Activity, Plan, Watching};
use crate::client::Client;
use crate::dialog::{Dialog, Map};
use crate::recording::{Owner, Recording};
use wingbeat_game::Species;
use wingbeat_journey::{LevelId, world_of};
use wingbeat_scene::art::{BIRDS_SHEET, MAP_SHEET};
use wingbeat_shell::effect::Effect;

impl Client {
    pub(super) fn act_on_level(&mut self, action: LevelAction) {
        let Some((id, board)) = self.level_view().and_then(|level| level.id.zip(level.board))
        else {
            return;
        };
        let levels = &self.context.levels;
        let (again, onward) = (Plan::Journey(levels.level(id)), Plan::after(id, levels));
        match action {
            LevelAction::Onward if board.onward.is_some() => self.fly(onward),
            LevelAction::FlyAgain if board.again.is_some() => self.fly(again),
            LevelAction::WatchHint if board.can_watch_hint => {
                let run = Recording::new(levels.best_run(id).clone(), Owner::Autopilot);
                self.begin(Activity::Watching(Watching::new(run), Some(again)));
            }
            LevelAction::Skip if board.can_skip => {
                self.context.history.update(|history| history.journey.skip(levels.key(id)));
                self.fly(onward);
            }
            _ => {}
        }
    }

    pub(super) fn open_level(&mut self, id: LevelId) {
        self.close_dialog();
        self.fly(Plan::Journey(self.context.levels.level(id)));
    }

    pub(super) fn open_map(&mut self) {
        self.context.history.refresh();
        self.open(Map::open(self.level_ahead(), &self.context).map(Dialog::Map));
    }

    /// The level of the Journey on show, or once that is finished the next.
    fn level_ahead(&self) -> Option<LevelId> {
        let (world, levels) = (self.activity.moment().world, &self.context.levels);
        let id = levels.id_of(world.level())?;
        if world.has_finished() { levels.next(id) } else { Some(id) }
    }

    /// Asks for the art that is on show or a tap away. A sheet that failed to come is asked for
    /// again when it is next needed.
    pub(super) fn fetch_art(&mut self) {
        let (next, is_on_map) = match &self.dialog {
            Some(Dialog::Map(map)) => (Some(map.current), true),
            _ => (self.level_ahead(), false),
        };
        let levels = &self.context.levels;
        let ghosts = self.activity.company().map_or(&[][..], |company| company.flock.birds());
        let shows_birds = matches!(self.dialog, Some(Dialog::Birds))
            || self.board_news.new_bird.is_some()
            || self.context.species() != Species::Bird
            || ghosts.iter().any(|ghost| ghost.species != Species::Bird);
        let needed = [
            self.scenery(),
            next.and_then(|id| world_of(&levels.level(id)))
                .filter(|&it| Some(it) != self.scenery()),
            (is_on_map && !levels.is_own()).then_some(MAP_SHEET),
            (shows_birds && !self.context.environment.has_own_bird).then_some(BIRDS_SHEET),
        ];
        let before = std::mem::replace(&mut self.sheets, needed.into_iter().flatten().collect());
        for &sheet in self.sheets.iter().filter(|sheet| !before.contains(sheet)) {
            self.pending.push(Effect::LoadSheet(sheet));
        }
    }
}
