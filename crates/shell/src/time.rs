//! The two clocks, and UTC days, which are the same for the whole world.

use wingbeat_game::Millis;

/// Milliseconds since 1970 on the device's clock, which may be wrong.
pub type Date = u64;

pub const DAY: u64 = 24 * 60 * 60 * 1000;

/// When an event came.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Now {
    /// `performance.now()`.
    pub page: Millis,
    /// `Date.now()`.
    pub date: Date,
}

impl Now {
    /// Counted from 1970-01-01.
    pub fn day(self) -> u32 {
        day_of(self.date)
    }

    /// By the clock that has gone further: the page's may stop while the device sleeps.
    pub fn since(self, earlier: Now) -> Millis {
        (self.page - earlier.page).max(self.date.saturating_sub(earlier.date) as Millis)
    }
}

pub fn day_of(date: Date) -> u32 {
    (date / DAY) as u32
}

pub fn until_next_day(date: Date) -> u64 {
    DAY - date % DAY
}

/// The milliseconds until a countdown to the next day shows another second.
pub fn until_next_second(date: Date) -> u32 {
    ((until_next_day(date) - 1) % 1000 + 1) as u32
}

/// `m:ss`, or `h:mm:ss` from one hour.
pub fn duration(millis: u64) -> String {
    let seconds = millis / 1000;
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}
