//! How the [`Client`](crate::Client) changes. Each feature decides for itself in its own file;
//! these say which feature an event is for, and what one feature's news means for another.

mod actions;
mod dispatch;
mod earnings;
mod input;
mod levels;
mod preview;
mod replies;
mod resume;
mod rooms;
mod screens;
mod start;
