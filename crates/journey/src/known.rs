//! Any level that has an id.

use crate::daily::DailyId;
use crate::thirty::LevelId;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;
use wingbeat_sim::{Level, Replay};

/// A level of the Journey, such as `2-3`, or a day's, such as `daily-12`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
#[allow(missing_docs)]
pub enum KnownLevel {
    Journey(LevelId),
    Daily(DailyId),
}

/// A text that is not a [`KnownLevel`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the Journey's levels run from 1-1 to 5-6, and the days' from daily-1")]
pub struct UnknownLevel;

impl KnownLevel {
    /// Reads an id, or `daily` for the level of `today`, which is counted from 1970-01-01.
    pub fn parse_on(text: &str, today: u32) -> Result<KnownLevel, UnknownLevel> {
        match text.eq_ignore_ascii_case("daily") {
            true => Ok(KnownLevel::Daily(DailyId::on(today))),
            false => text.parse(),
        }
    }

    /// The one that `level` is, or is a revision of.
    pub fn of(level: &Level) -> Option<KnownLevel> {
        let daily = DailyId::of(level).map(KnownLevel::Daily);
        daily.or_else(|| LevelId::of(level).map(KnownLevel::Journey))
    }

    /// What there is to fly.
    pub fn level(self) -> Level {
        self.three_star_run().level
    }

    /// A run that earns all three stars on it.
    pub fn three_star_run(self) -> Replay {
        match self {
            KnownLevel::Journey(id) => id.three_star_run().clone(),
            KnownLevel::Daily(id) => id.three_star_run(),
        }
    }
}

impl fmt::Display for KnownLevel {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            KnownLevel::Journey(id) => id.fmt(formatter),
            KnownLevel::Daily(id) => id.fmt(formatter),
        }
    }
}

impl FromStr for KnownLevel {
    type Err = UnknownLevel;

    fn from_str(text: &str) -> Result<KnownLevel, UnknownLevel> {
        let known = match text.split_once('-') {
            Some((word, number)) if word.eq_ignore_ascii_case("daily") => {
                number.parse().ok().and_then(DailyId::numbered).map(KnownLevel::Daily)
            }
            _ => text.parse().ok().map(KnownLevel::Journey),
        };
        known.ok_or(UnknownLevel)
    }
}

impl TryFrom<String> for KnownLevel {
    type Error = UnknownLevel;

    fn try_from(text: String) -> Result<KnownLevel, UnknownLevel> {
        text.parse()
    }
}

impl From<KnownLevel> for String {
    fn from(id: KnownLevel) -> String {
        id.to_string()
    }
}
