//! The client's side of leaderboards and races. It decides; the browser module only carries its
//! requests and shows its state.

mod clock;
mod failure;
mod flock;
mod heat;
pub mod invitation;
mod line;
mod names;
mod outbox;
mod room;
mod wallet;

pub use failure::{Failure, retry_delay};
pub use flock::DailyFlock;
pub use names::{short_name, tint_of};
pub use outbox::{Outbox, UnsentRun};
pub use room::{Effect, Room, Seat, Stage};
pub use wallet::Wallet;
