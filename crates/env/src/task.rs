//! Which level each episode is flown on.

use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;
use wingbeat_sim::{Level, Ruleset};

/// Of a course's seed, this many low bits are random. The ones above them say which split it is in.
const RANDOM_BITS: u32 = 40;

/// What an environment flies.
#[derive(Clone, Debug, PartialEq)]
pub enum Task {
    /// A new endless course each time.
    Endless(Ruleset, Split),
    /// A new generated level each time, at one of these difficulties.
    Generated(RangeInclusive<u8>, Split),
    /// One of these, of which there is at least one.
    Given(Vec<Level>),
}

/// Two sets of courses that have none in common, nor with the days' levels.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Split {
    Train = 1,
    Test = 2,
}

impl Task {
    /// Whether its levels have finish lines.
    pub fn has_levels(&self) -> bool {
        !matches!(self, Task::Endless(..))
    }

    pub(crate) fn level(&self, random: u64) -> Level {
        let seed =
            |split: &Split| (*split as u64) << RANDOM_BITS | random & ((1 << RANDOM_BITS) - 1);
        let choice = |among: usize| (random >> RANDOM_BITS) as usize % among;
        match self {
            Task::Endless(ruleset, split) => Level::endless(*ruleset, seed(split)),
            Task::Generated(difficulties, split) => Level::generate(
                seed(split),
                difficulties.start() + choice(difficulties.len()) as u8,
            ),
            Task::Given(levels) => levels[choice(levels.len())].clone(),
        }
    }
}
