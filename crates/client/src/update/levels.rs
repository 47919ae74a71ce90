//! The way through the Journey, and the art and music that come with a level.

use crate::action::LevelAction;
use crate::activity::{Activity, LevelView, Plan, Watching};
use crate::client::Client;
use crate::dialog::{Dialog, Map};
use crate::recording::{Owner, Recording};
use wingbeat_game::{Phase, Species};
use wingbeat_journey::{KnownLevel, LevelId, world_of};
use wingbeat_scene::art::{BIRDS_SHEET, MAP_SHEET};
use wingbeat_shell::effect::Effect;
use wingbeat_sim::Level;

impl Client {
    pub(super) fn act_on_level(&mut self, action: LevelAction) {
        let Some(LevelView { id, board, .. }) = self.level_view() else { return };
        let level = self.activity.moment().world.level().clone();
        let levels = &self.context.levels;
        match (action, id, board) {
            (LevelAction::WatchBest, ..)
                if self.status().phase == Phase::Ready && self.visit().is_none() =>
            {
                self.watch_best(level)
            }
            (LevelAction::Back, ..) if self.visit().is_some() => {}
            (LevelAction::Back, Some(KnownLevel::Daily(id)), Some(_)) => self.open_daily(Some(id)),
            (LevelAction::Back, _, Some(_)) => self.open_map(),
            (LevelAction::Onward, Some(KnownLevel::Journey(id)), Some(board))
                if board.onward.is_some() =>
            {
                self.fly(Plan::after(id, levels))
            }
            (LevelAction::FlyAgain, Some(id), Some(board)) if board.again.is_some() => {
                self.open_level(id)
            }
            (LevelAction::WatchHint, Some(id), Some(board)) if board.can_watch_hint => {
                self.watch_on_level(Recording::new(levels.autopilot_run(id), Owner::Autopilot))
            }
            (LevelAction::Skip, Some(known @ KnownLevel::Journey(id)), Some(board))
                if board.can_skip =>
            {
                self.context.history.update(|history| history.journey.skip(levels.key(known)));
                self.fly(Plan::after(id, levels));
            }
            _ => {}
        }
    }

    pub(super) fn open_level(&mut self, id: KnownLevel) {
        self.close_dialog();
        self.fly(Plan::Journey(self.context.levels.level(id)));
    }

    pub(super) fn best_recording(&self, level: &Level) -> Option<Recording> {
        Some(Recording::new(self.context.best_run(level)?, Owner::You))
    }

    pub(super) fn watch_best(&mut self, level: Level) {
        if let Some(best) = self.best_recording(&level) {
            self.watch_on_level(best);
        }
    }

    /// The viewer then leads back to that level.
    fn watch_on_level(&mut self, run: Recording) {
        self.close_dialog();
        let back = Plan::Journey(run.replay.level.clone());
        self.begin(Activity::Watching(Watching::new(run), Some(back)));
    }

    pub(super) fn open_map(&mut self) {
        self.context.history.refresh();
        self.open(Map::open(self.level_ahead(), &self.context).map(Dialog::Map));
    }

    /// The level of the Journey on show, or once that is finished the next.
    fn level_ahead(&self) -> Option<LevelId> {
        let (world, levels) = (self.activity.moment().world, &self.context.levels);
        let KnownLevel::Journey(id) = levels.id_of(world.level())? else { return None };
        if world.has_finished() { levels.next(id) } else { Some(id) }
    }

    /// Asks for the art that is on show or a tap away. A sheet that failed to come is asked for
    /// again when it is next needed.
    pub(super) fn fetch_art(&mut self) {
        let levels = &self.context.levels;
        let world_of_id = |id| world_of(&levels.level(KnownLevel::Journey(id)));
        let (next, has_postcards) = match &self.dialog {
            Some(Dialog::Map(map)) => (world_of_id(map.current), !levels.is_own()),
            Some(Dialog::Daily(daily)) => (world_of(&daily.level), true),
            _ => (self.level_ahead().and_then(world_of_id).or(self.travel().ahead), false),
        };
        let ghosts = self.activity.company().map_or(&[][..], |company| company.flock.birds());
        let shows_birds = matches!(self.dialog, Some(Dialog::Birds))
            || self.board_news.new_bird.is_some()
            || self.context.species() != Species::Bird
            || ghosts.iter().any(|ghost| ghost.species != Species::Bird);
        let shown = self.scenery().or(self.travel().world);
        let needed = [
            shown,
            next.filter(|&it| Some(it) != shown),
            has_postcards.then_some(MAP_SHEET),
            (shows_birds && !self.context.environment.has_own_bird).then_some(BIRDS_SHEET),
        ];
        let before = std::mem::replace(&mut self.sheets, needed.into_iter().flatten().collect());
        for &sheet in self.sheets.iter().filter(|sheet| !before.contains(sheet)) {
            self.pending.push(Effect::LoadSheet(sheet));
        }
    }
}
