//! The rules of Wingbeat. Integers only, with no clock, I/O or browser, so a run comes out the
//! same everywhere.

#![warn(missing_docs)]

mod autopilot;
mod code;
mod course;
mod link;
mod replay;
mod rules;
mod solve;
mod world;

pub use autopilot::Autopilot;
pub use code::{CodeError, MAX_CODE_LEN, MAX_TICKS};
pub use course::{Course, Seeded, daily_seed};
pub use link::{Link, LinkKind, MAX_LINK_LEN};
pub use replay::{Playback, Replay};
pub use rules::{Length, PIXEL, Rules, Ruleset, TICKS_PER_FRAME, UnknownRuleset};
pub use solve::{SolveError, solve, solve_course};
pub use world::{Obstacle, Pipe, Rect, Step, World};
