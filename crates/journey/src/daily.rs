//! The level of each day, which is the same for the whole world.

use std::fmt;
use wingbeat_sim::{Level, Replay};

/// The day of No. 1, counted from 1970-01-01. It is Monday 2026-12-28.
const FIRST_DAY: u32 = 20_815;
/// That of a day in the year 2200.
const LAST_NUMBER: u32 = 63_500;

/// A day's level, from `daily-1` on. Its number is its seed, and its weekday is its difficulty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct DailyId(u32);

impl DailyId {
    /// The one with this number, if there is one.
    pub fn numbered(number: u32) -> Option<DailyId> {
        (1..=LAST_NUMBER).contains(&number).then_some(DailyId(number))
    }

    /// That of a UTC `day`, counted from 1970-01-01. A day that has none gets the nearest.
    pub fn on(day: u32) -> DailyId {
        DailyId(day.saturating_sub(FIRST_DAY).min(LAST_NUMBER - 1) + 1)
    }

    /// The one that `level` is.
    pub fn of(level: &Level) -> Option<DailyId> {
        let (seed, difficulty) = level.generated_from()?;
        DailyId::numbered(seed.try_into().ok()?).filter(|id| id.difficulty() == difficulty)
    }

    /// From 1.
    pub fn number(self) -> u32 {
        self.0
    }

    /// Its UTC day, counted from 1970-01-01.
    pub fn day(self) -> u32 {
        FIRST_DAY + self.0 - 1
    }

    /// From 1 on a Monday to 7 on a Sunday.
    pub fn difficulty(self) -> u8 {
        ((self.0 - 1) % 7 + 1) as u8
    }

    /// What there is to fly.
    pub fn level(self) -> Level {
        self.three_star_run().level
    }

    /// The run that the level was built around.
    pub fn three_star_run(self) -> Replay {
        Replay::generate(self.0.into(), self.difficulty())
    }
}

impl fmt::Display for DailyId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "daily-{}", self.0)
    }
}
