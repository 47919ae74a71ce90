//! Does the studio's [`Job`](wingbeat_draft::Job)s. It knows no browser: files are given to it as
//! bytes, and it outputs bytes.
//!
//! A draft is written out as an ordinary theme, and `wingbeat-site` does the rest, as it does for
//! the command line.

#![warn(missing_docs)]

mod autopilot;
mod backup;
mod crop;
mod expiry;
mod file_store;
mod open;
mod picture;
mod pixels;
mod theme_files;
mod workshop;

pub use expiry::LastUsed;
pub use workshop::Workshop;
