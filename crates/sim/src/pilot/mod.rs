//! The autopilot, which flies by searching over the real step.

mod autopilot;
mod budget;
mod cached_level;
mod search;
mod solve;

pub use autopilot::Autopilot;
pub use solve::{Effort, SolveError, solve, solve_course, solve_level};
