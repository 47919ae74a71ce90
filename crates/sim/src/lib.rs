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
//!
//! Those types know Classic and Drift. A [`Level`] is anything that can be flown: the endless course
//! of [`AnyRuleset`], or a file. [`LevelWorld`], [`LevelReplay`], [`LevelLink`] and [`LevelPilot`]
//! do for it what their namesakes do, with the same step.
//!
//! ```
//! use wingbeat_sim::{Level, LevelReplay, solve_level};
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
//! let (_, end) = LevelReplay::verify(&solve_level(&level).to_code())?;
//! assert_eq!((end.score(), end.stars().count()), (2, 3));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

mod any_ruleset;
mod autopilot;
mod breeze;
mod code;
mod course;
mod course_world;
mod envelope;
mod level;
mod link;
mod ration;
mod replay;
mod rules;
mod search;
mod solve;
mod step;
mod typing_slip;
mod world;

pub use any_ruleset::{AnyRuleset, NoSuchRuleset};
pub use autopilot::{Autopilot, LevelPilot};
pub use course::{Course, Seeded, daily_seed};
pub use course_world::CourseWorld;
pub use envelope::{CodeError, MAX_CODE_LEN, MAX_TICKS};
pub use level::{
    Barrier, BarrierKind, Blueprint, BlueprintError, Level, LevelError, LevelReplay, LevelWorld,
    MAX_LEVEL_FILE_LEN, Piece, PieceKind, Stars, Swing, Zone, ZoneKind,
};
pub use link::{COURSE_PREFIX, LevelLink, Link, LinkKind, MAX_LINK_LEN};
pub use replay::{Playback, Replay};
pub use rules::{Length, PIXEL, Rules, Ruleset, TICKS_PER_FRAME, UnknownRuleset};
pub use solve::{
    SolveError, solve, solve_any_course, solve_course, solve_endless, solve_level,
    solve_level_fully,
};
pub use step::{Obstacle, Rect, Step};
pub use typing_slip::TypingSlip;
pub use world::{Pipe, World};
