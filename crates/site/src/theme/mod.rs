//! A theme: title, colours, art and sounds. The built-in one is read like any other.

mod colour;
mod folder;
mod reader;
mod starter;
mod syntax;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use wingbeat_sound::Sound;

use crate::art::{BIRD, POSES, Picture};
use colour::Colour;
use folder::Folder;

/// How the game looks and sounds. It has no say in how the game plays.
pub struct Theme {
    pub(crate) title: String,
    /// By the name of their CSS variable.
    pub(crate) colours: BTreeMap<String, Colour>,
    pub(crate) art: BTreeMap<&'static str, Picture>,
    pub(crate) sounds: BTreeMap<&'static str, ThemeSound>,
}

pub(crate) struct ThemeSound {
    pub volume: f32,
    /// In order of preference. With none, the browser plays the built-in sound.
    pub recordings: Vec<Recording>,
}

pub(crate) struct Recording {
    pub extension: &'static str,
    pub bytes: Vec<u8>,
}

impl Theme {
    /// The game's own look and sound.
    pub fn built_in() -> Self {
        let sounds = Sound::ALL.map(|sound| {
            (sound.name(), ThemeSound { volume: sound.default_volume(), recordings: Vec::new() })
        });
        let mut theme = Self {
            title: String::new(),
            colours: BTreeMap::new(),
            art: BTreeMap::new(),
            sounds: sounds.into(),
        };
        reader::apply(&Folder::BuiltIn, &mut theme).expect("the built-in theme is valid");
        theme
    }

    /// Reads the theme in a folder, given as the folder or its `theme.toml`. What it leaves out
    /// comes from the built-in theme. An error names the file and the key.
    pub fn load(path: &Path) -> Result<Self> {
        let mut theme = Self::built_in();
        let built_in_poses = POSES.map(|pose| theme.art[pose].clone());
        reader::apply(&Folder::open(path)?, &mut theme)?;
        theme.complete_bird(&built_in_poses);
        theme.drop_starter_recordings()?;
        Ok(theme)
    }

    /// A mascot must not flicker into the built-in bird, so it takes over each pose that is still
    /// the built-in one, be it left out or an unchanged copy.
    fn complete_bird(&mut self, built_in_poses: &[Picture]) {
        let is_own = |picture: &&Picture| !built_in_poses.contains(picture);
        let own_pose = POSES.iter().map(|pose| &self.art[pose]).find(is_own).cloned();
        let Some(stand_in) = self.art.remove(BIRD.name).or(own_pose) else { return };
        for pose in POSES {
            if built_in_poses.contains(&self.art[pose]) {
                self.art.insert(pose, stand_in.clone());
            }
        }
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
