//! What the browser modules share.

pub mod bus;
pub mod page;
