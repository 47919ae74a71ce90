//! All of the client that needs no browser, and so is tested natively.

pub mod messages;
pub mod settings;
