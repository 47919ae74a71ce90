//! What the browser modules share.

pub mod bus;
pub mod page;
pub mod storage;
pub mod words;
