//! The rulesets by name.

use crate::random::nth_output;
use crate::rules::{BREEZE, CLASSIC, DRIFT, Rules};
use serde::{Deserialize, Serialize};
use std::{fmt, str::FromStr};

const DAILY_STREAM: u64 = u64::from_be_bytes(*b"wingbeat");

/// Physics, and a way to make an endless course from a seed. Codes and databases store the
/// variants' numbers, so a new one goes at the end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Ruleset {
    /// Big hops and heavy dives.
    #[default]
    Classic,
    /// Small hops, a gentle capped fall and a narrow gap.
    Drift,
    /// Soft gravity, and wide gaps that tighten as the run goes on.
    Breeze,
}

impl Ruleset {
    /// Every ruleset, in the order of their numbers.
    pub const ALL: &[Ruleset] = &[Ruleset::Classic, Ruleset::Drift, Ruleset::Breeze];

    /// The numbers of this ruleset.
    #[inline]
    pub const fn rules(self) -> &'static Rules {
        match self {
            Ruleset::Classic => &CLASSIC,
            Ruleset::Drift => &DRIFT,
            Ruleset::Breeze => &BREEZE,
        }
    }

    /// The name used in links, files and commands.
    pub const fn name(self) -> &'static str {
        match self {
            Ruleset::Classic => "classic",
            Ruleset::Drift => "drift",
            Ruleset::Breeze => "breeze",
        }
    }

    /// The most whole pixels from the top of one gap to the top of the next, on any endless course.
    pub const fn largest_change_of_height(self) -> i32 {
        match self {
            Ruleset::Breeze => 150,
            _ => self.rules().lowest_gap_top - self.rules().highest_gap_top,
        }
    }
}

/// The seed that everyone flies on a UTC `day`, counted from 1970-01-01.
pub fn daily_seed(ruleset: Ruleset, day: u32) -> u64 {
    // 48 bits keep links short, and are exact as a JSON number.
    nth_output(DAILY_STREAM + ruleset as u64, day) >> 16
}

/// A name that is not a [`Ruleset`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the rulesets are \"classic\", \"drift\" and \"breeze\"")]
#[non_exhaustive]
pub struct UnknownRuleset;

impl FromStr for Ruleset {
    type Err = UnknownRuleset;

    fn from_str(name: &str) -> Result<Self, UnknownRuleset> {
        let mut all = Ruleset::ALL.iter().copied();
        all.find(|ruleset| ruleset.name().eq_ignore_ascii_case(name)).ok_or(UnknownRuleset)
    }
}

impl fmt::Display for Ruleset {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}
