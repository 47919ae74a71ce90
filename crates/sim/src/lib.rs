//! The rules of Wingbeat. Integers only, with no clock, I/O or browser, so a run comes out the
//! same everywhere.
//!
//! A [`Level`] is anything that can be flown: the endless course of a [`Ruleset`] and a seed, a file,
//! or one from [`Level::generate`]. A [`World`] is a run on one at one tick, and [`World::step`] is the whole game. A [`Replay`]
//! is a run's inputs, which travel as a short code or a [`Link`]. The [`Autopilot`] flies by
//! searching over the step.
//!
//! ```
//! use wingbeat_sim::{Level, LinkKind, Recorder, Replay, Ruleset};
//!
//! // A bot that flaps whenever it sinks near the bottom of the next gap.
//! let mut run = Recorder::new(Level::endless(Ruleset::Classic, 42));
//! while !run.world().is_over() {
//!     let world = run.world();
//!     let floor = world.next_pipe().unwrap().gap.bottom;
//!     let sinking = world.hurtbox().bottom + world.speed() > floor;
//!     run.step(sinking && world.score() < 3);
//! }
//!
//! // Anyone can check the score from the link alone.
//! let link = run.replay().to_link(LinkKind::Challenge, "https://example.org/");
//! let (_, end) = Replay::verify(&link)?;
//! assert_eq!(end.score(), 3);
//! # Ok::<(), wingbeat_sim::CodeError>(())
//! ```
//!
//! ```
//! use wingbeat_sim::{Effort, Level, Replay, solve_level};
//!
//! let level: Level = r#"
//!     par = 12
//!     finish = 900
//!     course = [
//!         { pipe = 400, gap = [120, 300] },
//!         { berry = 560, y = 260 },
//!         { gate = 680, gap = [160, 330], to = [245, 245], every = 240 },
//!     ]
//! "#.parse()?;
//!
//! // The code carries the level too.
//! let (_, end) = Replay::verify(&solve_level(&level, Effort::Bounded).to_code())?;
//! assert_eq!((end.score(), end.stars().count()), (2, 3));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

mod breeze;
mod code;
mod comeback;
mod geometry;
mod level;
mod pilot;
mod random;
mod replay;
mod row;
mod rules;
mod ruleset;
mod step;
mod trace;
mod typing_slip;
mod world;

pub use code::{COURSE_PREFIX, CodeError, Link, LinkKind, MAX_CODE_LEN, MAX_LINK_LEN, MAX_TICKS};
pub use geometry::{Length, PIXEL, Rect};
pub use level::{
    Blueprint, BlueprintError, DIFFICULTIES, Level, LevelError, MAX_LEVEL_FILE_LEN, Piece,
    PieceKind, Pipe, PipeKind, Swing, Zone, ZoneKind,
};
pub use pilot::{Autopilot, Effort, SolveError, solve, solve_course, solve_level};
pub use replay::{Recorder, Replay};
pub use rules::{Rules, TICKS_PER_FRAME};
pub use ruleset::{Ruleset, UnknownRuleset, daily_seed};
pub use step::{Obstacle, Step};
pub use trace::{TracePoint, trace};
pub use typing_slip::TypingSlip;
pub use world::{Stars, World};
