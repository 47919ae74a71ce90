//! The client's side of the leaderboards.

mod outbox;
mod sender;
mod service;
mod tickets;

pub use sender::{RankNote, SenderNews};
pub use service::Online;
