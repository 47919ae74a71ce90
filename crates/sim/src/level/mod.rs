//! Levels: whatever can be flown, from an endless ruleset to a course with a finish line.

mod blueprint;
mod code;
mod comeback;
mod design;
mod file;
mod limits;
mod model;
mod outlook;
mod parts;
mod replay;
mod world;

pub use blueprint::{Blueprint, BlueprintError, Piece, PieceKind};
pub use design::Swing;
pub use file::{LevelError, MAX_LEVEL_FILE_LEN};
pub use model::Level;
pub use parts::{Barrier, BarrierKind, Zone, ZoneKind};
pub use replay::LevelReplay;
pub use world::{LevelWorld, Stars};

pub(crate) use code::verify_code;
pub(crate) use outlook::Outlook;
