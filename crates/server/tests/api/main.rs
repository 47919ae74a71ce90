//! The server as a client meets it, on real sockets, with a clock that the test moves.

mod backups;
mod boards;
#[path = "../support/client.rs"]
mod client;
mod copies;
#[path = "../support/crowd.rs"]
mod crowd;
mod events;
#[path = "../support/folder.rs"]
mod folder;
mod harness;
mod host;
mod limits;
mod owner;
#[path = "../support/pilot.rs"]
mod pilot;
mod races;
mod rooms;
mod running;
mod storage;
mod submissions;
#[path = "../support/tls.rs"]
mod tls;
mod undo;
