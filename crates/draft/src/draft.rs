//! A theme in the making. It is stored, so a field never changes its name or meaning.

use crate::course::{CourseId, DraftCourse};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use wingbeat_scene::Colour;
use wingbeat_sim::Ruleset;

/// What a theme can hide.
pub const MODES: [&str; 6] = ["journey", "daily", "practice", "race", "ranks", "rulesets"];
/// Of a theme's title.
pub const MAX_TITLE_CHARS: usize = 60;
/// Of its tagline, and of its line on the board.
pub const MAX_LINE_CHARS: usize = 80;
/// Of a web address.
pub const MAX_URL_CHARS: usize = 500;
/// Of a level's name.
pub const MAX_NAME_CHARS: usize = 30;

/// Its names are those of `theme.toml`, and what is empty comes from the built-in theme.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    /// Keeps this game's records apart from those of others on its host. It lasts through all edits.
    #[serde(default)]
    pub id: String,
    /// Where players will find the game, as it was typed.
    #[serde(default)]
    pub address: String,
    /// The game's name.
    pub title: String,
    /// The line under it.
    pub tagline: String,
    /// The line on the game-over board.
    pub link_text: String,
    /// Where that leads, as it was typed.
    pub link_url: String,
    /// What a new player flies.
    pub ruleset: Ruleset,
    /// What the menus leave out.
    pub hidden_modes: BTreeSet<String>,
    /// The Journey's world whose art and skies lie under the draft's own.
    pub scenery: String,
    /// A sky's are named like `dawn-top`.
    pub colours: BTreeMap<String, Colour>,
    /// By slot.
    pub art: BTreeMap<String, Art>,
    /// Each sound's files, best first.
    pub sounds: BTreeMap<String, Vec<Upload>>,
    /// From 0 to 1.
    pub volumes: BTreeMap<String, f32>,
    /// In the order of the Journey, for those that are in it.
    pub courses: Vec<DraftCourse>,
}

/// A file that the workshop keeps.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Upload {
    /// A hash of its content, and its ending.
    pub id: String,
    /// What its owner calls it.
    pub name: String,
}

/// A picture in its place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Art {
    /// Upright, and without its metadata.
    pub file: Upload,
    /// Without one, it is fitted as any theme's is.
    #[serde(rename = "cut")]
    pub crop: Option<Crop>,
    /// Its main colours, the most frequent first.
    pub swatches: Vec<Colour>,
}

/// The part of a picture that is used.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Crop {
    /// In percent of the size at which it fits.
    pub zoom: u16,
    /// How far it is moved right and down, in thousandths of as far as it can go.
    pub shift: [i16; 2],
    /// Left to right.
    pub is_flipped: bool,
    /// Only a disc of it shows.
    pub is_round: bool,
    /// The plain colour round its edge is taken away.
    pub is_cleared: bool,
}

impl Draft {
    /// The course with this id.
    pub fn course(&self, id: CourseId) -> Option<&DraftCourse> {
        self.courses.iter().find(|course| course.id == id)
    }

    /// The same, to change it.
    pub fn course_mut(&mut self, id: CourseId) -> Option<&mut DraftCourse> {
        self.courses.iter_mut().find(|course| course.id == id)
    }

    /// All that it needs.
    pub fn files(&self) -> impl Iterator<Item = &Upload> {
        self.art.values().map(|art| &art.file).chain(self.sounds.values().flatten())
    }
}

impl Upload {
    /// Such as `png`.
    pub fn ending(&self) -> &str {
        self.id.rsplit('.').next().unwrap_or_default()
    }

    /// Whether it has no pixels to clear.
    pub fn is_svg(&self) -> bool {
        self.ending() == "svg"
    }
}

impl Default for Crop {
    fn default() -> Crop {
        Crop { zoom: 100, shift: [0, 0], is_flipped: false, is_round: false, is_cleared: false }
    }
}
