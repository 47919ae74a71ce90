//! The game as a learning agent sees it. It knows no Python.
//!
//! An [`Environment`] flies one [`Episode`] after another on the levels of its [`Task`], a frame at a
//! time. An [`Observer`] turns what is ahead into numbers, and a [`Batch`] steps many at once.
//! Released environments never change, and `tests/fixtures` pins them.

#![warn(missing_docs)]

mod agents;
mod batch;
mod environment;
mod episode;
mod features;
mod observer;
mod pixels;
mod saved;
mod task;

pub use agents::{Expert, Human};
pub use batch::{Autoreset, Batch, Ended, NeedsReset, Transitions};
pub use environment::Environment;
pub use episode::Episode;
pub use features::{FEATURE_BOUND, Features};
pub use observer::Observer;
pub use pixels::Pixels;
pub use saved::Unreadable;
pub use task::{Split, Task};
