//! How well a run went, on any level.

use std::cmp::Reverse;
use wingbeat_game::percent_flown;
use wingbeat_shell::text::Text;
use wingbeat_shell::words::journey;
use wingbeat_sim::World;

/// Of two runs on one level, the better has the greater mark.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum RunResult {
    Pipes(u32),
    PercentFlown(u8),
    Finished { stars: u32, flaps: Reverse<u32> },
}

impl RunResult {
    pub fn of(end: &World) -> RunResult {
        match end.level().finish() {
            None => RunResult::Pipes(end.score()),
            Some(_) if !end.has_finished() => RunResult::PercentFlown(percent_flown(end)),
            Some(_) => {
                RunResult::Finished { stars: end.stars().count(), flaps: Reverse(end.flaps()) }
            }
        }
    }

    /// As short as can be.
    pub fn headline(self) -> String {
        match self {
            RunResult::Pipes(score) => score.to_string(),
            RunResult::PercentFlown(percent) => format!("{percent}%"),
            RunResult::Finished { stars, .. } => "★".repeat(stars as usize),
        }
    }
}

impl From<RunResult> for Text {
    fn from(result: RunResult) -> Text {
        match result {
            RunResult::Finished { flaps: Reverse(flaps), .. } => {
                journey::MARK.with("stars", result.headline()).with("flaps", flaps)
            }
            _ => result.headline().into(),
        }
    }
}
