//! A live race, which runs on the server's clock: it neither pauses nor waits out a stall.

use super::Game;
use crate::messages::{Millis, Mode, Phase};
use crate::motion::{approach, tick_millis};

pub const COUNTDOWN_BEAT: Millis = 1000.0;

/// How long the camera stays on the player's own crash.
const CRASH_LINGER: Millis = 900.0;
/// Then it catches up with those still flying, over about this long.
const CAMERA_CATCH_UP: Millis = 1200.0;
/// It follows them this many ticks late, by when most flaps have arrived.
const CAMERA_DELAY: f64 = 24.0;
/// Further behind than this many ticks, it cuts to them.
const CAMERA_CUT: f64 = 400.0;

pub struct Race {
    pub starts_at: Millis,
    /// Whether the player has a bird in it.
    flying: bool,
}

impl Game {
    pub(super) fn start_race(&mut self, starts_at: Millis, flying: bool) {
        if self.plan.mode == Mode::Race && self.phase == Phase::Ready {
            self.race = Some(Race { starts_at, flying });
        }
    }

    pub(super) fn leave_race(&mut self) {
        let Some(race) = &mut self.race else { return };
        match self.phase {
            Phase::Playing => self.enter(Phase::Over),
            _ => race.flying &= self.phase == Phase::Over,
        }
    }

    /// The tick that the race has reached. Outside a race, that is the tick on show.
    pub(super) fn race_time(&self) -> f64 {
        let Some(race) = &self.race else { return self.time };
        ((self.clock - race.starts_at) / tick_millis(self.rules())).max(0.0)
    }

    /// Whether the player is out, and the camera has others to follow.
    pub fn is_spectating(&self) -> bool {
        let last_crash = self.flock.last_crash();
        let more_to_see = last_crash.is_none_or(|tick| f64::from(tick) > self.time);
        self.race.is_some() && self.phase == Phase::Over && more_to_see
    }

    pub(crate) fn has_own_bird(&self) -> bool {
        self.race.as_ref().is_none_or(|race| race.flying)
    }

    pub(super) fn advance_race(&mut self, elapsed: Millis) {
        let Some(race) = self.race.as_ref().filter(|race| self.clock >= race.starts_at) else {
            return;
        };
        match self.phase {
            Phase::Ready if race.flying => {
                self.take_off();
                self.fly_to(self.race_time());
            }
            Phase::Ready => self.enter(Phase::Over),
            Phase::Playing => self.fly_to(self.race_time()),
            _ if race.flying && self.phase_age() < CRASH_LINGER => {}
            _ => self.follow_leader(elapsed),
        }
    }

    fn follow_leader(&mut self, elapsed: Millis) {
        let wanted = self.race_time() - CAMERA_DELAY;
        let rolled_on = self.time + elapsed / tick_millis(self.rules());
        let time = match wanted - rolled_on > CAMERA_CUT {
            true => wanted,
            false => approach(rolled_on, wanted, elapsed, CAMERA_CATCH_UP),
        };
        let end = self.flock.last_crash().map_or(f64::MAX, f64::from);
        self.time = time.min(end).max(self.time);
    }
}
