//! The levels that have ids: the thirty of the Journey, and one for each day.

#![warn(missing_docs)]

mod daily;
mod known;
mod thirty;
mod worlds;

pub use daily::DailyId;
pub use known::{KnownLevel, UnknownLevel};
pub use thirty::{LEVELS_IN_A_WORLD, LevelId, NoSuchLevel};
pub use worlds::{SKIES, WORLDS, parse_level_strictly, world_of};

/// Compiles and runs the examples of the page on bots.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/BOTS.md")]
struct BotsPage;
