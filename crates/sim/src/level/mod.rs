//! Levels: whatever can be flown, from an endless ruleset to a course with a finish line.

mod blueprint;
mod calm;
mod design;
mod file;
mod generator;
mod limits;
mod model;
mod parts;

pub use blueprint::{Blueprint, BlueprintError, Piece, PieceKind};
pub use calm::Calm;
pub use design::{Design, Swing};
pub use file::{LevelError, MAX_LEVEL_FILE_LEN};
pub use generator::DIFFICULTIES;
pub use model::{Layout, Level};
pub use parts::{Pipe, PipeKind, Zone, ZoneKind};
