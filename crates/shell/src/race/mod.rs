//! What a racer's page and a host's screen both know of a room.

mod connection;
mod heartbeat;
mod live_race;
mod series;
mod server_clock;

pub use connection::{Connection, Heard, Seat, SocketEvent};
pub use live_race::{LiveRace, aim, end_of, live_ghost};
pub use series::{round_line, winner};
