//! The landscapes and skies that a level can ask for.

use wingbeat_sim::{Level, LevelError};

/// Each is the `scenery` of its levels, and a folder in `themes/journey/`.
pub const WORLDS: [&str; 5] = ["orchard", "harbour", "canyon", "clockwork", "starfall"];
/// The names that a level's `sky` can have.
pub const SKIES: [&str; 4] = ["dawn", "day", "dusk", "night"];

/// The world that `level` asks to be shown in, if there is one of that name.
pub fn world_of(level: &Level) -> Option<&'static str> {
    WORLDS.into_iter().find(|&world| world == level.scenery())
}

/// Reads a level's file for its author, who wants to hear of a misspelt `sky` or `scenery`. Links,
/// themes and drafts are read without this check, and show an unknown name as the usual look.
pub fn parse_level_strictly(text: &str) -> Result<Level, LevelError> {
    Level::parse_with_choices(text, &[("scenery", &WORLDS), ("sky", &SKIES)])
}
