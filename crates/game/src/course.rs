//! An endless course by its name, as records, tickets and rooms know it.

use serde::{Deserialize, Serialize};
use wingbeat_sim::{Level, Ruleset, daily_seed};

/// A ruleset and a seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EndlessCourse {
    ruleset: Ruleset,
    seed: u64,
}

impl EndlessCourse {
    /// The course of a seed.
    pub fn seeded(ruleset: Ruleset, seed: u64) -> EndlessCourse {
        EndlessCourse { ruleset, seed }
    }

    /// The course of a UTC day, counted from 1970-01-01.
    pub fn daily(ruleset: Ruleset, day: u32) -> EndlessCourse {
        EndlessCourse::seeded(ruleset, daily_seed(ruleset, day))
    }

    /// The course that `level` is, if it is endless.
    pub fn of(level: &Level) -> Option<EndlessCourse> {
        Some(EndlessCourse::seeded(level.physics(), level.seed()?))
    }

    /// The ruleset whose records it counts for.
    pub fn ruleset(self) -> Ruleset {
        self.ruleset
    }

    /// What there is to fly.
    pub fn level(self) -> Level {
        Level::endless(self.ruleset, self.seed)
    }
}
