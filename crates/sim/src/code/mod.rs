//! A run as text: its code, and the links that carry one. docs/REPLAYS.md describes the formats.

mod envelope;
mod link;
mod v1;
mod v2;
mod versions;

pub use envelope::{CodeError, MAX_CODE_LEN, MAX_TICKS};
pub use link::{COURSE_PREFIX, Link, LinkKind, MAX_LINK_LEN};
