//! Live races. Each socket and each room is a task, and they share only queues. A room never
//! waits for a socket, so one racer's bad connection can't hold up the others.

mod commands;
mod directory;
mod host;
mod link;
mod race;
mod room;
mod saved;
mod screens;
mod seat;
mod seats;
mod series;
mod task;
#[cfg(test)]
mod tests;
mod undo;

pub use directory::{Inbox, Rooms, no_such_room};
pub use link::{OUTBOX, SocketLink, encode};
pub use room::RoomEvent;
pub use seat::Guest;
