//! How the [`Client`](crate::Client) changes. Each feature decides for itself in its own file;
//! these say which feature an event is for, and what one feature's outcome means for another.

mod actions;
mod backups;
mod daily;
mod dispatch;
mod earnings;
mod input;
mod levels;
mod page;
mod preview;
mod replies;
mod resume;
mod rooms;
mod screens;
mod start;
