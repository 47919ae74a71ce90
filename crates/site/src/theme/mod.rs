//! A theme: words, colours, art, sounds and levels. The built-in one is read like any other.

mod archive;
mod bundle;
mod colour;
mod folder;
pub(crate) mod id;
mod levels;
mod load;
mod memo;
mod model;
mod paths;
mod public;
mod reader;
mod recording;
pub mod starter;
mod stored_runs;
mod syntax;
mod tags;
mod tint;
mod values;

pub use archive::zip;
pub use bundle::{Bundle, THEME_IN_SITE};
pub(crate) use colour::paint;
pub use colour::parse_colour;
pub(crate) use folder::{companion, write_anew};
pub use levels::parse_level;
pub use memo::Memo;
pub use model::Theme;
pub(crate) use paths::read_built_in;
pub use public::for_publishing;
pub use reader::THEME_VERSION;
pub use recording::{MAX_BYTES as MAX_SOUND_BYTES, Recording};
pub use values::parse_web_address;
