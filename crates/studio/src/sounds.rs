//! The Sounds tab.

use crate::history::History;
use crate::tab::Tile;
use wingbeat_draft::{Draft, Job, Upload};
use wingbeat_sound::Sound;

#[derive(Clone, Debug)]
pub enum SoundAction {
    /// With a tile's key. It is heard at once.
    Choose(String),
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

impl SoundsTab {
    pub fn new(key: &str) -> SoundsTab {
        let sound = Sound::ALL.into_iter().find(|sound| sound.name() == key);
        SoundsTab { sound: sound.unwrap_or(Sound::Flap), is_playing: false }
    }

    /// Any action stops the sound. Returns the job that starts the next.
    pub fn act(&mut self, action: SoundAction, history: &mut History) -> Option<Job> {
        let was_playing = std::mem::take(&mut self.is_playing);
        match action {
            SoundAction::Choose(key) => {
                *self = SoundsTab::new(&key);
                Some(self.hear(history.draft()))
            }
            SoundAction::Hear => (!was_playing).then(|| self.hear(history.draft())),
            SoundAction::Remove => {
                history.edit(|draft| drop(draft.sounds.remove(self.sound.name())));
                None
            }
        }
    }

    pub fn hear(&mut self, draft: &Draft) -> Job {
        self.is_playing = true;
        Job::Hear(self.sound.name().into(), own_file(draft, self.sound).cloned())
    }

    /// The maker may have gone on to something else since asking for it.
    pub fn is_waiting_for(&self, key: &str) -> bool {
        self.is_playing && self.sound.name() == key
    }

    pub fn view(&self, draft: &Draft) -> SoundsView {
        let SoundsTab { sound, is_playing } = *self;
        let tile = |it: Sound| Tile {
            key: it.name(),
            is_chosen: it == sound,
            is_own: own_file(draft, it).is_some(),
        };
        SoundsView {
            tiles: Sound::ALL.map(tile).into(),
            key: sound.name(),
            own: own_file(draft, sound).map(|file| file.name.clone()),
            is_playing,
        }
    }
}

fn own_file(draft: &Draft, sound: Sound) -> Option<&Upload> {
    draft.sounds.get(sound.name())?.first()
}
