//! Decides what is heard. Events come in and actions go out; a backend does the playing.

mod guide;
mod levels;
mod outline;
mod playhead;
mod track;
mod voices;

pub use outline::Outline;
pub use track::{Track, mp3_padding};
pub use voices::VoiceId;

use crate::{Seconds, Sound};
use guide::Guide;
use levels::Levels;
use playhead::Playhead;
use voices::Voices;
use wingbeat_game::messages::{Cue, Notice, Phase};
use wingbeat_game::settings::Settings;

/// Whatever stops fades out over this long, and the music and the guide tone fade in over it.
pub const FADE: Seconds = 0.02;

/// The press that wakes the output is still worth hearing this much later. Nothing older is.
const WAKING_ALLOWANCE: Seconds = 0.15;

/// Something that the mixer should know.
#[derive(Clone, Debug)]
pub enum Event {
    Game(Notice),
    /// Whether the output is running. It isn't before a first gesture, or in an interruption.
    Running(bool),
    Visible(bool),
    EffectLoaded(Sound, Outline),
    MusicLoaded(Track),
}

/// Something for the backend to do now. A gain is final: nothing else scales the sound.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    /// Starts an effect, `rate` times as fast and as high as it was made.
    Play {
        voice: VoiceId,
        sound: Sound,
        gain: f32,
        rate: f32,
    },
    /// Lowers an effect at once, to make room for another.
    TurnDown {
        voice: VoiceId,
        gain: f32,
    },
    Stop(VoiceId),
    /// Loops the [`Track`], beginning at this time in its file.
    PlayMusic {
        from: Seconds,
        gain: f32,
    },
    MusicGain(f32),
    StopMusic,
    /// Starts the guide tone, or moves it.
    Guide {
        hertz: f32,
        gain: f32,
    },
    StopGuide,
}

/// Eight effect voices, the music and the guide tone, which together never clip.
pub struct Mixer {
    levels: Levels,
    /// Until they arrive the player may have sound off, so there is none.
    settings: Option<Settings>,
    phase: Phase,
    running: bool,
    visible: bool,
    /// The last effect asked for while the output was not running, and when.
    waiting: Option<(Sound, Seconds)>,
    voices: Voices,
    music: Playhead,
    guide: Guide,
}

impl Mixer {
    /// `volume` gives each sound's volume from 0 to 1: a theme's, or [`Sound::default_volume`].
    pub fn new(volume: impl Fn(Sound) -> f32) -> Self {
        let levels = Levels::new(Sound::ALL.map(volume));
        Mixer {
            voices: Voices::new(levels.room_for_effects()),
            levels,
            settings: None,
            phase: Phase::Title,
            running: false,
            visible: true,
            waiting: None,
            music: Playhead::default(),
            guide: Guide::default(),
        }
    }

    /// Whether the output should be running. While not, a backend can let the device sleep.
    pub fn wants_output(&self) -> bool {
        self.visible && self.settings.as_ref().is_some_and(|settings| !settings.muted)
    }

    /// `now` may be on any clock that keeps going while the output is not running.
    pub fn handle(&mut self, event: Event, now: Seconds) -> Vec<Action> {
        let mut actions = Vec::new();
        match event {
            Event::Game(Notice::Cue(cue)) => self.waiting = Some((sound_of(cue), now)),
            Event::Game(Notice::Guide(height)) => self.guide.height = Some(height),
            Event::Game(Notice::Screen { phase, .. }) => self.enter(phase, now, &mut actions),
            Event::Game(Notice::Settings(settings)) => self.adopt(settings, now),
            Event::Game(_) => {}
            Event::Running(running) => self.running = running,
            Event::Visible(visible) => self.visible = visible,
            Event::EffectLoaded(sound, outline) => self.voices.load(sound, outline),
            Event::MusicLoaded(track) => self.music.load(track),
        }
        self.settle(now, &mut actions);
        actions
    }

    fn enter(&mut self, phase: Phase, now: Seconds, actions: &mut Vec<Action>) {
        if phase == self.phase {
            return;
        }
        if self.phase == Phase::Over {
            // A quick retry shouldn't begin under the sound of the last failure.
            self.voices.stop(|sound| matches!(sound, Sound::Fall | Sound::GameOver), now, actions);
        }
        if !matches!(phase, Phase::Playing | Phase::Paused) {
            self.music.end_run(now, actions);
        }
        self.guide.height = None;
        self.phase = phase;
    }

    fn adopt(&mut self, settings: Settings, now: Seconds) {
        let slider_moved =
            self.settings.as_ref().is_some_and(|old| old.effects_volume != settings.effects_volume);
        if slider_moved && !self.voices.is_playing(Sound::Flap, now) {
            // So that the player hears what they are choosing.
            self.waiting = Some((Sound::Flap, now));
        }
        self.settings = Some(settings);
    }

    /// Brings what is playing into line with what is now known.
    fn settle(&mut self, now: Seconds, actions: &mut Vec<Action>) {
        let wanted = self.wants_output();
        if !wanted {
            self.waiting = None;
        }
        let Some(settings) = self.settings.as_ref().filter(|_| wanted && self.running) else {
            // Stopped rather than left frozen, or they would all sound on waking.
            self.voices.stop(|_| true, now, actions);
            self.music.set_gain(0.0, now, actions);
            self.guide.set_gain(0.0, actions);
            return;
        };

        if let Some((sound, asked)) = self.waiting.take()
            && now - asked <= WAKING_ALLOWANCE
        {
            self.voices.play(sound, self.levels.gain(sound, settings), now, actions);
        }
        let in_flight = |gain| if self.phase == Phase::Playing { gain } else { 0.0 };
        self.music.set_gain(in_flight(self.levels.gain(Sound::Music, settings)), now, actions);
        self.guide.set_gain(in_flight(self.levels.guide_gain(settings)), actions);
    }
}

fn sound_of(cue: Cue) -> Sound {
    match cue {
        Cue::Flap => Sound::Flap,
        Cue::Point => Sound::Point,
        Cue::Hit => Sound::Hit,
        Cue::Fall => Sound::Fall,
        Cue::Swoosh => Sound::Swoosh,
        Cue::Medal => Sound::Medal,
        Cue::GameOver => Sound::GameOver,
    }
}
