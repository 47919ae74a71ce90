//! How well a run went, on any level.

use crate::text::Text;
use crate::words::journey;
use std::cmp::Reverse;
use wingbeat_game::percent_flown;
use wingbeat_sim::World;

/// Of two runs on one level, the better has the greater mark.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    Pipes(u32),
    PercentFlown(u8),
    Finished { stars: u32, flaps: Reverse<u32> },
}

impl Mark {
    pub fn of(end: &World) -> Mark {
        match end.level().finish() {
            None => Mark::Pipes(end.score()),
            Some(_) if !end.has_finished() => Mark::PercentFlown(percent_flown(end)),
            Some(_) => Mark::Finished { stars: end.stars().count(), flaps: Reverse(end.flaps()) },
        }
    }

    /// As short as can be.
    pub fn headline(self) -> String {
        match self {
            Mark::Pipes(score) => score.to_string(),
            Mark::PercentFlown(percent) => format!("{percent}%"),
            Mark::Finished { stars, .. } => "★".repeat(stars as usize),
        }
    }
}

impl From<Mark> for Text {
    fn from(mark: Mark) -> Text {
        match mark {
            Mark::Finished { flaps: Reverse(flaps), .. } => {
                journey::MARK.with("stars", mark.headline()).with("flaps", flaps)
            }
            _ => mark.headline().into(),
        }
    }
}
