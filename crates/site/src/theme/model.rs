//! What a theme holds once it is read.

use std::collections::{BTreeMap, BTreeSet};

use wingbeat_scene::Colour;
use wingbeat_sim::Ruleset;

use super::levels::OwnLevel;
use super::recording::Recording;
use crate::PublicAddress;
use crate::art::{POSES, Picture};

/// How the game looks and sounds. It has no say in the physics.
#[derive(Clone, Default)]
pub struct Theme {
    pub(crate) id: Option<String>,
    pub(crate) address: Option<PublicAddress>,
    pub(crate) title: String,
    pub(crate) brand: Brand,
    /// Its Journey, in place of ours.
    pub(crate) levels: Vec<OwnLevel>,
    /// For a player who has chosen none.
    pub(crate) ruleset: Ruleset,
    /// By the name of their CSS variable.
    pub(crate) colours: BTreeMap<String, Colour>,
    pub(crate) art: BTreeMap<&'static str, Picture>,
    pub(crate) sounds: BTreeMap<&'static str, ThemeSound>,
    /// The things whose art or colour is not the built-in theme's: see [`subject`].
    pub(crate) own: BTreeSet<String>,
}

/// A theme's own lines, each of which may be empty.
#[derive(Clone, Default)]
pub struct Brand {
    pub tagline: String,
    pub link_text: String,
    pub link_url: String,
    pub hidden_modes: Vec<&'static str>,
}

impl Brand {
    /// The line on the game-over board. An address with no words of its own stands for itself.
    pub fn board_line(&self) -> &str {
        let address = self.link_url.split_once("://").map_or("", |(_, rest)| rest);
        if self.link_text.is_empty() { address.trim_end_matches('/') } else { &self.link_text }
    }

    pub fn hides(&self, mode: &str) -> bool {
        self.hidden_modes.contains(&mode)
    }
}

/// What a picture or a colour is a part of: `pipe-rim` of the `pipe`, `dawn-top` of the `dawn`. The
/// parts of one thing never come from both a theme and a world.
pub(crate) fn subject(name: &str) -> &str {
    if name == "soil" { "ground" } else { name.split('-').next().unwrap_or(name) }
}

/// What a theme says about one of the game's sounds.
#[derive(Clone)]
pub(crate) struct ThemeSound {
    pub volume: f32,
    /// In order of preference. With none, the browser plays the built-in sound.
    pub recordings: Vec<Recording>,
}

impl Theme {
    /// The name under which browsers keep this game's records. The built-in theme has none.
    pub fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }

    /// Where players find the game, if the theme says.
    pub fn address(&self) -> Option<&PublicAddress> {
        self.address.as_ref()
    }

    /// What may not look or sound as it was meant to, for a command to print. Each names its file.
    pub fn warnings(&self) -> Vec<String> {
        let recordings = self.sounds.values().flat_map(|sound| &sound.recordings);
        let doubts = recordings.filter_map(|recording| recording.warning.clone());
        let names = self.levels.iter().filter_map(|level| level.warning.clone());
        self.bird().icon_warning().into_iter().chain(doubts).chain(names).collect()
    }

    pub(crate) fn has_own(&self, name: &str) -> bool {
        self.own.contains(subject(name))
    }

    /// Whether any of what stands behind or before the bird is its own.
    pub(crate) fn has_own_landscape(&self) -> bool {
        let parts = ["pipe", "ground", "edge", "far", "mid", "near", "clouds", "sun", "moon"];
        parts.into_iter().chain(wingbeat_journey::SKIES).any(|part| self.has_own(part))
    }

    pub(crate) fn bird(&self) -> &Picture {
        &self.art[POSES[0]]
    }

    /// For the browser's bars, which meet the top of the first sky.
    pub(crate) fn frame_colour(&self) -> Colour {
        self.colours["dawn-top"]
    }

    /// Behind the bird in icons: a sky that it is drawn to stand out against.
    pub(crate) fn icon_colour(&self) -> Colour {
        self.colours["day-middle"]
    }
}
