//! All of the client that needs no browser, and so is tested natively.

pub mod language;
pub mod medal;
pub mod messages;
pub mod motion;
pub mod online;
mod play;
pub mod practice;
pub mod records;
pub mod save;
pub mod scene;
pub mod settings;
pub mod storage;

pub use play::{Game, Launch};
