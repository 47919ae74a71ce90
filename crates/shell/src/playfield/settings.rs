//! What a player can choose. Part of the save, so a field never changes its name or meaning.

use serde::{Deserialize, Deserializer, Serialize};
use wingbeat_game::Species;
use wingbeat_sim::Ruleset;

/// The choices that are saved.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// The last that was chosen. `None` follows the theme.
    pub ruleset: Option<Ruleset>,
    /// What the player flies as.
    pub bird: Species,
    /// No sound at all.
    pub muted: bool,
    /// From 0 to 100.
    pub music_volume: u8,
    /// From 0 to 100.
    pub effects_volume: u8,
    /// A tone whose pitch tells where the gap is.
    pub guide_tone: bool,
    /// A buzz at the crash.
    pub vibration: bool,
    /// `None` follows the system.
    pub reduced_motion: Option<bool>,
    /// `None` follows the system.
    pub high_contrast: Option<bool>,
    /// A language tag. `None` follows the browser.
    #[serde(deserialize_with = "borrowed_tag")]
    pub language: Option<String>,
    /// The speed of practice, in percent.
    pub practice_speed: u8,
    /// Whether the player has read the board's one offer of an easier start.
    pub was_offered_help: bool,
}

/// The save's JSON reader only lends out its strings.
fn borrowed_tag<'de, D: Deserializer<'de>>(reader: D) -> Result<Option<String>, D::Error> {
    Ok(Option::<&str>::deserialize(reader)?.map(String::from))
}

impl Default for Settings {
    fn default() -> Self {
        Settings {
            ruleset: None,
            bird: Species::default(),
            muted: false,
            music_volume: 80,
            effects_volume: 80,
            guide_tone: false,
            vibration: true,
            reduced_motion: None,
            high_contrast: None,
            language: None,
            practice_speed: 75,
            was_offered_help: false,
        }
    }
}
