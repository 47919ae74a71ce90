//! The rules of Wingbeat. Integers only, with no clock, I/O or browser, so a run comes out the
//! same everywhere.
//!
//! A [`World`] is a run at one tick, and [`World::step`] is the whole game. A [`Replay`] is a run's
//! inputs, which travel as a short code or a [`Link`]. The [`Autopilot`] flies by searching over
//! the step, and [`solve()`] records a whole run of it.
//!
//! ```
//! use wingbeat_sim::{Replay, Ruleset, World};
//!
//! // A bot that flaps whenever it sinks near the bottom of the next gap.
//! let mut world = World::new(Ruleset::Classic, 42);
//! let mut flaps = Vec::new();
//! while world.crash().is_none() {
//!     let floor = world.next_pipe().unwrap().gap.bottom;
//!     let sinking = world.hurtbox().bottom + world.speed() > floor;
//!     let flap = world.tick() == 0 || sinking && world.score() < 3;
//!     if flap {
//!         flaps.push(world.tick());
//!     }
//!     world.step(flap);
//! }
//! assert_eq!(world.score(), 3);
//!
//! // Anyone can check the score from the link alone.
//! let replay = Replay { ruleset: Ruleset::Classic, seed: 42, practice: false, flaps };
//! let link = format!("https://example.org/#r={}", replay.to_code());
//! assert_eq!(Replay::verify(&link)?, (replay, world));
//! # Ok::<(), wingbeat_sim::CodeError>(())
//! ```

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
