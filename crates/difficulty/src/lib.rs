//! How hard a ruleset or a level is for a model of a player. No person was measured.
//!
//! The model aims to flap as the bird sinks to a margin above the next gap's floor, at most six
//! times a second, and each press is off by a normal error. It ignores berries.
//!
//! ```
//! use wingbeat_difficulty::Pilot;
//! use wingbeat_sim::Ruleset;
//!
//! let beginner = Pilot { error_ms: 70.0, runs: 50, seed: 1 };
//! let [classic, breeze] = [Ruleset::Classic, Ruleset::Breeze].map(|it| beginner.on_ruleset(it));
//! assert!(classic.median < breeze.median);
//! ```

#![warn(missing_docs)]

mod aim;
mod pilot;
mod report;

pub use pilot::{Hand, Pilot, SCORE_CAP};
pub use report::Report;
