//! What the runs on one level add up to. Every part only grows, so two copies merge in any order.

use serde::{Deserialize, Serialize};
use wingbeat_game::percent_flown;
use wingbeat_shell::playfield::RunProgress;
use wingbeat_sim::{Level, Replay, World};

/// After this many, the player may watch how it is done, and then skip the level.
const FAILURES_BEFORE_HINT: u8 = 3;
const FAILURES_BEFORE_SKIP: u8 = 10;
/// A run with more flaps, which only a theme's longest levels take, is not kept.
const MOST_FLAPS: usize = 1000;
const MOST_TRIES: usize = 250;

/// That of a level that has never been flown.
pub static NO_RECORD: LevelRecord = LevelRecord {
    stars: [false; 3],
    furthest: 0,
    failures: 0,
    skipped: false,
    best: Vec::new(),
    merit: None,
    tries: Vec::new(),
};

/// What the runs on one level add up to.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LevelRecord {
    /// For the finish, the berries and the par. They needn't come from one run.
    pub stars: [bool; 3],
    /// In percent.
    pub furthest: u8,
    failures: u8,
    pub(super) skipped: bool,
    /// The flaps of the best run.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    best: Vec<u32>,
    /// How good that run is, so that a merge needn't fly it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    merit: Option<u32>,
    /// On a day's level, the percent that each try flew, up to the first finish.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tries: Vec<u8>,
}

impl LevelRecord {
    /// From 0 to 3.
    pub fn star_count(&self) -> u32 {
        self.stars.into_iter().map(u32::from).sum()
    }

    pub(crate) fn may_watch_hint(&self) -> bool {
        self.star_count() < 3 && (self.is_finished() || self.failures >= FAILURES_BEFORE_HINT)
    }

    pub(crate) fn may_skip(&self) -> bool {
        !self.is_behind() && self.failures >= FAILURES_BEFORE_SKIP
    }

    /// Unless there is none, or the level has been revised since.
    pub(crate) fn best_run(&self, level: &Level) -> Option<Replay> {
        let run = Replay::new(level.clone(), self.best.clone());
        (self.merit? == merit_of(&run.fly())).then_some(run)
    }

    /// Whether play could have led to it.
    pub(super) fn is_possible(&self) -> bool {
        let is_in_bounds = self.best.len() <= MOST_FLAPS && self.tries.len() <= MOST_TRIES;
        is_in_bounds
            && match self.is_finished() {
                true => self.furthest == 100,
                false => self.furthest < 100 && self.star_count() == 0,
            }
    }

    /// Takes in a run, which may only be paused. One on an old revision of the level is no best.
    pub(super) fn add_run(&mut self, run: &RunProgress, is_on_latest: bool, notes_tries: bool) {
        let (world, stars, furthest) = (&run.world, run.world.stars(), percent_flown(&run.world));
        if notes_tries && world.is_over() && !self.is_finished() && self.tries.len() < MOST_TRIES {
            self.tries.push(furthest);
        }
        let failures = self.failures.saturating_add(world.crash().is_some().into());
        let stars = [stars.finish, stars.berries, stars.par];
        let mut new = LevelRecord { stars, furthest, failures, ..LevelRecord::default() };
        if is_on_latest && world.is_over() && run.flaps.len() <= MOST_FLAPS {
            (new.best, new.merit) = (run.flaps.clone(), Some(merit_of(world)));
            if self.best_run(world.level()).is_none() {
                self.merit = None;
            }
        }
        self.raise(new);
    }

    pub(super) fn raise(&mut self, other: LevelRecord) {
        // Two devices may both have tried a day's level. The row that ends in a finish tells more.
        let rank = |tries: &[u8]| (tries.last() == Some(&100), tries.len());
        if rank(&other.tries) > rank(&self.tries) {
            self.tries = other.tries;
        }
        if other.merit > self.merit {
            (self.best, self.merit) = (other.best, other.merit);
        }
        self.stars = std::array::from_fn(|star| self.stars[star] || other.stars[star]);
        self.furthest = self.furthest.max(other.furthest);
        self.failures = self.failures.max(other.failures);
        self.skipped |= other.skipped;
    }

    /// Its stars stay.
    pub(super) fn forget_runs(&mut self) {
        (self.best, self.merit, self.tries) = Default::default();
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.stars[0]
    }

    pub(super) fn is_behind(&self) -> bool {
        self.is_finished() || self.skipped
    }
}

/// More for flying further, then for taking every berry, then for fewer flaps. A theme may change
/// the par, so that has no say.
fn merit_of(end: &World) -> u32 {
    let thrift =
        if end.has_finished() { (MOST_FLAPS as u32).saturating_sub(end.flaps()) } else { 0 };
    1 + u32::from(percent_flown(end)) + thrift + 10_000 * u32::from(end.stars().berries)
}
