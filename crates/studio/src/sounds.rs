//! The Sounds tab.

use crate::event::{Effect, Tab};
use crate::studio::Studio;
use crate::view::Tile;
use wingbeat_draft::{Job, Upload};
use wingbeat_sound::Sound;

#[derive(Clone, Debug)]
pub enum SoundAction {
    /// By its place among the tiles. It is heard at once.
    Choose(usize),
    /// Or stops it.
    Hear,
    Remove,
}

pub struct SoundsView {
    pub tiles: Vec<Tile>,
    /// The key of the chosen one.
    pub key: &'static str,
    /// The name of the maker's own file.
    pub own: Option<String>,
    pub is_playing: bool,
}

pub(crate) struct SoundsTab {
    pub sound: Sound,
    /// Or is about to be.
    pub is_playing: bool,
}

impl Default for SoundsTab {
    fn default() -> SoundsTab {
        SoundsTab { sound: Sound::Flap, is_playing: false }
    }
}

impl Studio {
    pub(crate) fn act_on_sound(&mut self, action: SoundAction) {
        let (name, was_playing) = (self.sounds.sound.name(), self.sounds.is_playing);
        self.hush();
        match action {
            SoundAction::Choose(place) => {
                self.sounds.sound = Sound::ALL[place];
                self.hear();
            }
            SoundAction::Hear if was_playing => {}
            SoundAction::Hear => self.hear(),
            SoundAction::Remove => self.history.edit(|draft| drop(draft.sounds.remove(name))),
        }
    }

    pub(crate) fn take_sound(&mut self, name: String, file: Upload) {
        let is_chosen = self.sounds.sound.name() == name;
        self.history.edit(|draft| drop(draft.sounds.insert(name, vec![file])));
        if is_chosen {
            self.open(Tab::Sounds);
            self.hear();
        }
    }

    /// Unless the maker has gone on to something else since asking for it.
    pub(crate) fn play(&mut self, name: &str) {
        if self.sounds.is_playing && self.sounds.sound.name() == name {
            self.cause(Effect::Play);
        }
    }

    pub(crate) fn hush(&mut self) {
        self.sounds.is_playing = false;
        self.cause(Effect::StopSound);
    }

    pub(crate) fn sounds_view(&self) -> SoundsView {
        let SoundsTab { sound, is_playing } = self.sounds;
        let tile = |it: Sound| Tile {
            key: it.name(),
            is_chosen: it == sound,
            is_own: self.own_sound(it).is_some(),
        };
        SoundsView {
            tiles: Sound::ALL.map(tile).into(),
            key: sound.name(),
            own: self.own_sound(sound).map(|file| file.name.clone()),
            is_playing,
        }
    }

    fn hear(&mut self) {
        self.sounds.is_playing = true;
        self.ask(
            Job::Hear(self.sounds.sound.name().into(), self.own_sound(self.sounds.sound).cloned()),
            None,
        );
    }

    fn own_sound(&self, sound: Sound) -> Option<&Upload> {
        self.draft().sounds.get(sound.name())?.first()
    }
}
