//! Lays a theme over the built-in one.

use std::path::Path;
use std::sync::LazyLock;

use anyhow::Result;
use wingbeat_sound::Sound;

use super::bundle::Bundle;
use super::folder::{Folder, is_zip, read_zip};
use super::memo::Memo;
use super::model::{Theme, ThemeSound, subject};
use super::{reader, starter, stored_runs};
use crate::art::{BIRD, POSES, Picture};

static BUILT_IN: LazyLock<Theme> = LazyLock::new(|| {
    let sounds = Sound::ALL.map(|sound| {
        (sound.name(), ThemeSound { volume: sound.default_volume(), recordings: Vec::new() })
    });
    let mut theme = Theme { sounds: sounds.into(), ..Theme::default() };
    reader::apply(&Folder::BuiltIn, &mut theme, &mut Memo::default()).expect("it is valid");
    theme.make_text_readable();
    theme
});

impl Theme {
    /// The game's own look and sound.
    pub fn built_in() -> Self {
        BUILT_IN.clone()
    }

    /// Reads a theme, given as its folder, its `theme.toml` or a zip. What it leaves out comes from
    /// the built-in theme. An error names the file and the key.
    pub fn load(path: &Path) -> Result<Self> {
        let mut memo = Memo { stored_runs: stored_runs::read(path), ..Memo::default() };
        match is_zip(path) {
            true => Self::from_bundle(&read_zip(path)?, &mut memo),
            false => Self::read(&Folder::open(path)?, &mut memo),
        }
    }

    /// The same for files in memory.
    pub fn from_bundle(bundle: &Bundle, memo: &mut Memo) -> Result<Self> {
        Self::read(&Folder::InMemory(bundle), memo)
    }

    /// Only the art and colours that a world of the Journey has of its own.
    pub(crate) fn of_world(name: &'static str) -> Result<Self> {
        let mut theme = Self::default();
        reader::apply(&Folder::World(name), &mut theme, &mut Memo::default()).map(|()| theme)
    }

    fn read(folder: &Folder, memo: &mut Memo) -> Result<Self> {
        let (mut theme, Theme { art, colours, .. }) = (Self::built_in(), &*BUILT_IN);
        reader::apply(folder, &mut theme, memo)?;
        let pipe = theme.colours.remove("pipe");
        theme.complete_bird(&POSES.map(|pose| art[pose].clone()));
        let own_art = theme.art.iter().filter(|(name, picture)| art.get(*name) != Some(picture));
        let own_colours = theme.colours.iter().filter(|(name, colour)| colours[*name] != **colour);
        let names = own_art.map(|(name, _)| *name).chain(own_colours.map(|(name, _)| &**name));
        theme.own = names.map(|name| subject(name).to_owned()).collect();
        theme.make_text_readable();
        if let Some(colour) = pipe {
            theme.paint_pipes(colour)?;
        }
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

    /// The browser can make an unchanged WAV of the starter by itself, which saves megabytes.
    fn drop_starter_recordings(&mut self) -> Result<()> {
        for sound in Sound::ALL {
            let recordings = &mut self.sounds.get_mut(sound.name()).expect("has all").recordings;
            if let [only] = &recordings[..]
                && only.extension == "wav"
                && only.bytes == starter::built_in_wav(sound)?
            {
                recordings.clear();
            }
        }
        Ok(())
    }
}
