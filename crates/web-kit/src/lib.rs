//! What the browser modules share.

pub mod bus;
pub mod markup;
pub mod page;
pub mod picture;
pub mod share;
pub mod storage;
pub mod words;
