//! Watching a replay. It flies on the same track as live play, and never touches the save.

use super::Game;
use crate::messages::{Mode, Notice, Phase, Plan, ViewerControl};
use wingbeat_sim::Replay;

impl Game {
    pub(super) fn watch(&mut self, replay: Replay, lead_in: Option<u32>) {
        let plan = Plan { ruleset: replay.ruleset, seed: Some(replay.seed), mode: Mode::Watch };
        self.lay_out(plan, replay.seed, replay.flaps);
        self.track.seek(u32::MAX);
        self.total_ticks = self.track.world().tick();
        self.jump_to(lead_in.map_or(0, |ticks| self.total_ticks.saturating_sub(ticks)));
        self.change_screen(Phase::Playing);
    }

    pub(super) fn control_viewer(&mut self, control: ViewerControl) {
        if self.plan.mode != Mode::Watch {
            return;
        }
        let tick = match control {
            ViewerControl::Speed { percent } => return self.speed = f64::from(percent) / 100.0,
            ViewerControl::Seek { tick } => tick,
            ViewerControl::Step { ticks } => (self.time as u32).saturating_add_signed(ticks),
        };
        self.jump_to(tick);
        let plays_on =
            self.phase == Phase::Playing && matches!(control, ViewerControl::Seek { .. });
        if !plays_on && self.phase != Phase::Paused {
            self.enter(Phase::Paused);
        }
    }

    /// From the end, plays it again.
    pub(super) fn resume_viewer(&mut self) {
        if self.track.world().crash().is_some() {
            self.jump_to(0);
        }
        self.enter(Phase::Playing);
    }

    fn jump_to(&mut self, tick: u32) {
        self.track.seek(tick);
        self.time = f64::from(self.track.world().tick());
        self.told.score = self.score();
        self.tell_position();
    }

    pub(super) fn tell_position(&mut self) {
        let tick = self.track.world().tick();
        self.notices.push(Notice::Position { tick, total: self.total_ticks });
    }
}
