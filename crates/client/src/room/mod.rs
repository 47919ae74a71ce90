//! Live races: a visit to a room, from its lobby to its standings.

mod connection;
mod heartbeat;
mod live_race;
pub(crate) mod seat_memory;
mod series;
mod server_clock;
mod view;
mod visit;

pub use connection::SocketEvent;
pub(crate) use connection::{Connection, Heard, Seat, SeatRequest};
pub(crate) use live_race::{LiveRace, aim, end_of};
pub(crate) use series::{round_line, winner};
pub use view::{RacerRow, RoomView, StandingRow};
pub(crate) use visit::Visit;
