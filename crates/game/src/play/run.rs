//! A run from take-off to the board.

use super::Game;
use crate::medal::Medal;
use crate::messages::{Cue, Millis, Mode, Notice, Outcome, Phase};
use crate::motion::{pixels, scroll_per_tick, tick_millis};
use crate::scene::aftermath::{FALL_BEGINS, MEDAL_LANDS, TUNE_BEGINS};
use wingbeat_sim::{Obstacle, Replay};

/// An event can reach the page after the frame that it preceded. Its flap goes back to its own
/// tick, but no further than this: an older time stamp has been rounded.
const LONGEST_BACKDATING: Millis = 34.0;
/// The bound on runs kept for a history whose download has failed.
const MOST_MISSED: usize = 100;
const GUIDE_EVERY_TICKS: u32 = 6;
/// A retry starts this many pixels before the last pipe passed. Just behind that pipe, the
/// crash may already have been certain.
const RETRY_RUN_UP: f64 = 16.0;

#[derive(Default)]
pub struct Told {
    pub score: u32,
    pub ghosts_flying: u32,
}

impl Game {
    pub(super) fn take_off(&mut self) {
        self.enter(Phase::Playing);
        self.add_flap(0);
    }

    pub(super) fn flap(&mut self, at: Millis) {
        self.advance(at);
        if self.phase != Phase::Playing {
            return;
        }
        let late = (self.clock - at).min(LONGEST_BACKDATING);
        let tick = (self.time - late * self.speed / tick_millis(self.rules())) as u32;
        // Two presses within one tick are still two flaps.
        self.add_flap(tick.max(self.track.first_free_tick()));
        self.fly_to(self.time);
    }

    fn add_flap(&mut self, tick: u32) {
        self.track.add_flap(tick);
        self.notices.push(Notice::Cue(Cue::Flap));
        self.notices.push(Notice::Flapped { tick });
    }

    pub(super) fn fly_to(&mut self, time: f64) {
        let (tick_before, flaps_before) = (self.time as u32, self.track.flaps_flown().len());
        self.time = time;
        self.track.seek(time as u32);
        let world = *self.track.world();

        if self.plan.mode == Mode::Watch {
            if self.track.flaps_flown().len() > flaps_before {
                self.notices.push(Notice::Cue(Cue::Flap));
            }
            self.tell_position();
        }
        if world.score() > self.told.score {
            self.told.score = world.score();
            self.notices.push(Notice::Cue(Cue::Point));
        }
        if world.crash().is_some() {
            self.crash();
        } else if world.tick() / GUIDE_EVERY_TICKS > tick_before / GUIDE_EVERY_TICKS {
            self.guide();
        }
    }

    fn guide(&mut self) {
        let world = self.track.world();
        if let Some(pipe) = world.next_pipe().filter(|_| self.settings().guide_tone) {
            let (gap, bird) = (pipe.gap, world.hurtbox());
            let above = pixels(gap.top + gap.bottom - bird.top - bird.bottom) / 2.0;
            self.notices.push(Notice::Guide(above as i16));
        }
    }

    fn crash(&mut self) {
        self.time = f64::from(self.track.world().tick());
        self.notices.push(Notice::Cue(Cue::Hit));
        self.enter(Phase::Over);
        if self.plan.mode != Mode::Watch {
            self.record();
        }
    }

    /// A solo run that the player walks away from still counts: its bird falls, unseen.
    pub(super) fn abandon(&mut self) {
        let under_way = matches!(self.phase, Phase::Playing | Phase::Paused);
        let is_solo = self.plan.mode.counts() && self.plan.mode != Mode::Race;
        if under_way && is_solo && self.score() > 0 {
            self.track.seek(u32::MAX);
            self.record();
        }
    }

    fn record(&mut self) {
        let (world, mode) = (*self.track.world(), self.plan.mode);
        let (ruleset, score) = (world.ruleset(), world.score());
        if mode.counts() {
            self.save.refresh();
            self.new_best = score > self.best();
            self.save.update(|save| save.raise_best(ruleset, score));
        }
        let flaps = self.track.flaps_flown().to_vec();
        let replay = Replay { ruleset, seed: world.course().0, practice: !mode.counts(), flaps };
        let outcome = Outcome { replay, mode, score, ticks: world.tick(), new_best: self.new_best };
        if let Some(missed) = self.missed_runs.as_mut().filter(|runs| runs.len() < MOST_MISSED) {
            missed.push(outcome.clone());
        }
        self.notices.push(Notice::Ended(outcome));
    }

    /// Sounds the cues whose moment has come since the crash was `age_before` old.
    pub(super) fn cue_aftermath(&mut self, age_before: Millis) {
        let Some(obstacle) = self.track.world().crash() else { return };
        let has_board = !matches!(self.plan.mode, Mode::Race | Mode::Watch);
        let earned = self.new_best || self.medal().is_some();
        let cues = [
            (FALL_BEGINS, Cue::Fall, obstacle != Obstacle::Ground),
            (TUNE_BEGINS, Cue::GameOver, has_board && !earned),
            (MEDAL_LANDS, Cue::Medal, has_board && earned),
        ];
        for (moment, cue, wanted) in cues {
            if wanted && age_before < moment && moment <= self.phase_age() {
                self.notices.push(Notice::Cue(cue));
            }
        }
    }

    /// Practice earns none.
    pub fn medal(&self) -> Option<Medal> {
        Medal::for_score(self.score()).filter(|_| self.plan.mode.counts())
    }

    pub(super) fn retry_from_pipe(&mut self) {
        if self.phase != Phase::Over || !matches!(self.plan.mode, Mode::Practice { .. }) {
            return;
        }
        let world = self.track.world();
        let passed = world.next_pipe().and_then(|pipe| world.pipe(pipe.index.checked_sub(1)?));
        let Some(passed) = passed else { return };
        let behind = pixels(world.hurtbox().right - passed.gap.left) + RETRY_RUN_UP;
        self.time = (self.time - behind / scroll_per_tick(self.rules())).floor();
        self.track.rewind(self.time as u32);
        self.told.score = self.score();
        self.change_screen(Phase::Paused);
        self.count_down();
    }

    pub(super) fn advance_flock(&mut self, elapsed_ticks: f64) {
        self.flock.advance(self.race_time(), self.time, elapsed_ticks);
        let flying = self.flock.flying();
        if std::mem::replace(&mut self.told.ghosts_flying, flying) != flying {
            self.notices.push(Notice::GhostsFlying(flying));
        }
    }
}
