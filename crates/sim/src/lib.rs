//! The rules of Wingbeat. Integers only, with no clock, I/O or browser, so a run comes out the
//! same everywhere.

#![warn(missing_docs)]

mod course;
mod replay;
mod rules;
mod world;

pub use course::{Course, Seeded, daily_seed};
pub use replay::{Playback, Replay};
pub use rules::{Length, PIXEL, Rules, Ruleset, TICKS_PER_FRAME, UnknownRuleset};
pub use world::{Obstacle, Pipe, Rect, Step, World};
