//! Live races: a visit to a room, from its lobby to its standings.

mod view;
mod visit;

pub use view::{RacerRow, RoomView, StandingRow};
pub(crate) use visit::Visit;
