//! The client's side of the leaderboards.

mod outbox;
mod sender;
mod service;
mod tickets;

pub use sender::RankNote;
pub use service::Online;
