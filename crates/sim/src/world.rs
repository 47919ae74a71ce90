//! A run at one tick.

use crate::geometry::{Length, Rect};
use crate::level::{Calm, Layout, Level, Pipe};
use crate::rules::Rules;
use crate::ruleset::Ruleset;
use crate::step::{Obstacle, State, Step, Terrain};

/// A run on a [`Level`] at one tick, in course coordinates: x grows as the bird flies on, and pipes
/// stand still. To try a move, step a clone, which allocates nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct World {
    level: Level,
    pub(crate) state: State,
    flaps: u32,
    /// The pipes that went by between a crash and a comeback.
    pub(crate) missed: u32,
}

/// What a run has earned. Each star needs the finish line to have been crossed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stars {
    /// For finishing.
    pub finish: bool,
    /// For taking every berry.
    pub berries: bool,
    /// For flapping no more often than the level's par.
    pub par: bool,
}

impl Stars {
    /// From 0 to 3.
    pub fn count(self) -> u32 {
        u32::from(self.finish) + u32::from(self.berries) + u32::from(self.par)
    }
}

impl World {
    /// The start of a run on the endless course of `seed`.
    pub fn new(ruleset: Ruleset, seed: u64) -> World {
        World::on_level(Level::endless(ruleset, seed))
    }

    /// The start of a run on any level.
    pub fn on_level(level: Level) -> World {
        World { state: State::start(&level), level, flaps: 0, missed: 0 }
    }

    /// Runs one tick. The first tick always flaps, and a run that is over stays as it is.
    #[inline]
    pub fn step(&mut self, flap: bool) -> Step {
        self.flaps += u32::from((flap || self.tick() == 0) && !self.is_over());
        self.state.step(&self.level, flap)
    }

    /// Runs the [four ticks](crate::TICKS_PER_FRAME) of a frame, with any flap on the first. It comes
    /// to the same as four calls of [`step`](Self::step), in less time.
    pub fn step_frame(&mut self, flap: bool) {
        self.flaps += u32::from((flap || self.tick() == 0) && !self.is_over());
        let (state, level) = (&mut self.state, &self.level);
        if let Some(row) = level.as_row() {
            state.step_frame(&row, flap);
        } else if let Layout::Designed(design) = &level.layout
            && let Some(calm) = Calm::after(state, level, design)
        {
            state.step_frame(&calm, flap);
            state.next_gap = level.gap(state.next_pipe, state.distance);
        } else {
            state.step_frame(level, flap);
        }
    }

    /// Whether the next step has a flap, in a run whose `flaps` it has followed from tick 0.
    #[inline]
    pub fn is_due_to_flap(&self, flaps: &[u32]) -> bool {
        match self.flaps.checked_sub(1) {
            Some(done) => after_take_off(flaps).get(done as usize) == Some(&self.tick()),
            None => flaps.first() == Some(&0),
        }
    }

    /// Follows `flaps`, which may still be growing, until `tick` ticks have passed or the run is over.
    pub fn advance_to(&mut self, tick: u32, flaps: &[u32]) {
        if self.tick() == 0 && tick > 0 {
            self.step(true);
        }
        let (flaps, done) = (after_take_off(flaps), self.flaps.saturating_sub(1) as usize);
        // Asking once what kind of level it is, and not in each tick, halves the time.
        let now_done = match self.level.as_row() {
            Some(row) => self.state.follow(&row, tick, flaps, done),
            None => self.state.follow(&self.level, tick, flaps, done),
        };
        self.flaps += (now_done - done) as u32;
    }

    /// What is being flown.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The numbers of its physics.
    pub fn rules(&self) -> &'static Rules {
        self.level.physics().rules()
    }

    /// How many ticks have passed.
    pub fn tick(&self) -> u32 {
        self.state.tick
    }

    /// How far the bird has flown.
    pub fn distance(&self) -> Length {
        self.state.distance
    }

    /// The top of the bird's box.
    pub fn y(&self) -> Length {
        self.state.y
    }

    /// The bird's speed through the air per frame: negative while it rises.
    pub fn speed(&self) -> Length {
        self.state.speed
    }

    /// The part of the bird that can crash.
    pub fn hurtbox(&self) -> Rect {
        self.state.hurtbox(self.rules())
    }

    /// The pipe that the bird is in, or else the next one ahead.
    pub fn next_pipe(&self) -> Option<Pipe> {
        self.pipe(self.state.next_pipe)
    }

    /// Pipe number `index` as it is now, however far behind or ahead.
    pub fn pipe(&self, index: u32) -> Option<Pipe> {
        self.level.pipe(index, self.distance())
    }

    /// That pipe as it will be when the hurtbox enters it, or as it is now if that has happened.
    pub fn pipe_on_arrival(&self, index: u32) -> Option<Pipe> {
        let now = self.pipe(index)?;
        let arrival = self.distance() + now.gap.left - self.hurtbox().right;
        let mut distance = self.distance();
        while now.can_move && distance <= arrival {
            distance += self.level.stride(distance);
        }
        self.level.pipe(index, distance)
    }

    /// How many pipes have scored.
    pub fn score(&self) -> u32 {
        self.state.score - self.missed
    }

    /// How often the bird has flapped, with the take-off.
    pub fn flaps(&self) -> u32 {
        self.flaps
    }

    /// How many berries it has taken.
    pub fn berries(&self) -> u32 {
        self.state.berries.count_ones()
    }

    /// Whether it has taken the berry at `index` in [`Level::berries`].
    pub fn has_berry(&self, index: usize) -> bool {
        self.state.berries.unbounded_shr(index as u32) & 1 == 1
    }

    /// What it has crashed into.
    pub fn crash(&self) -> Option<Obstacle> {
        self.state.crash
    }

    /// Whether it has reached the finish line.
    pub fn has_finished(&self) -> bool {
        self.state.finished
    }

    /// Whether it has crashed or finished.
    pub fn is_over(&self) -> bool {
        self.state.is_over()
    }

    /// What it has earned.
    pub fn stars(&self) -> Stars {
        let finish = self.has_finished();
        Stars {
            finish,
            berries: finish && self.berries() as usize == self.level.berries().len(),
            par: finish && self.level.par().is_some_and(|par| self.flaps <= par),
        }
    }
}

/// The first tick flaps whether or not a list says so.
#[inline]
pub(crate) fn after_take_off(flaps: &[u32]) -> &[u32] {
    flaps.strip_prefix(&[0]).unwrap_or(flaps)
}
