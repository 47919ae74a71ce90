//! A theme as changes to the built-in game, which the studio's preview takes on while it runs.

use anyhow::Result;

use crate::files::{File, Files};
use crate::game::add_theme;
use crate::page::title_measures;
use crate::variables::{art, boxes, colours};
use crate::{Theme, brand};

/// What high contrast replaces.
const INTERFACE: [&str; 8] =
    ["ink", "paper", "accent", "highlight", "on-highlight", "glow", "pale", "deep"];

/// All in which a theme's page differs from the built-in one.
pub struct Overrides {
    /// CSS variables for its own art and skies.
    pub scenery: String,
    /// CSS rules for the rest.
    pub styles: String,
    /// The title, the tagline, the line on the board and that line's address.
    pub words: [String; 4],
    /// JSON that the game reads only at its start.
    pub config: String,
    /// The sounds that this names.
    pub sounds: Vec<File>,
}

impl Theme {
    /// How it differs from the built-in theme.
    pub fn overrides(&self) -> Result<Overrides> {
        let (built_in, brand) = (Theme::built_in(), &self.brand);
        let is_own_art =
            |name: &str| self.has_own(name) || self.art.get(name) != built_in.art.get(name);
        let is_own_colour =
            |name: &str| self.has_own(name) || self.colours[name] != built_in.colours[name];
        let skies = colours(self, |name| !INTERFACE.contains(&name) && is_own_colour(name));
        let interface = colours(self, |name| INTERFACE.contains(&name));
        let rules = brand::styles(self)?;
        let measures = title_measures(self) + &boxes(&rules);
        let mut sounds = Files::default();
        Ok(Overrides {
            scenery: skies + &art(self, is_own_art),
            styles: format!(
                ":root:not([data-high-contrast]){{{interface}}}:root{{{measures}}}{rules}"
            ),
            words: [&self.title, &brand.tagline, brand.board_line(), &brand.link_url]
                .map(String::from),
            config: add_theme(&mut sounds, self).to_string(),
            sounds: sounds.0,
        })
    }
}
