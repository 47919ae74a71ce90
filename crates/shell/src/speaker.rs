//! Tells the mixer what goes on, and keeps the audio output running whenever it is wanted and
//! allowed.

use crate::effect::{Effect, Timer};
use crate::environment::Environment;
use crate::outcome::Outcome;
use crate::playfield::Playfield;
use crate::time::Now;
use wingbeat_game::{Phase, height_above_aim};
use wingbeat_sim::World;
use wingbeat_sound::{Event, Mixer, Outline, Settings, Sound, Track, Tune};

/// Lets the last fade end before the device is put to sleep.
const SLEEP_AFTER_MILLIS: u32 = 200;
const AUDITION_MILLIS: u32 = 2500;

/// What the browser says of its audio.
#[derive(Clone, Debug)]
pub enum AudioEvent {
    /// Whether the output is running.
    Running(bool),
    /// Whether the page is in view.
    Visible(bool),
    /// The player did something that may let sound start.
    Gesture,
    /// An effect can be played.
    EffectLoaded(Sound, Outline),
    /// The music, or a tune that was asked for, can be played.
    MusicLoaded(Track),
    /// The tune that was asked for could not be made.
    TuneFailed,
}

pub struct Speaker {
    mixer: Mixer,
    is_running: bool,
    /// Asking before the first gesture only earns a warning in the console.
    may_start: bool,
    told: Option<(Phase, Settings)>,
    tune: Tune,
}

impl Speaker {
    pub fn new(environment: &Environment) -> Speaker {
        Speaker {
            mixer: Mixer::new(|sound| environment.volumes[sound as usize]),
            is_running: false,
            may_start: environment.has_been_active,
            told: None,
            tune: Tune::default(),
        }
    }

    pub fn hear(&mut self, event: AudioEvent, now: Now) -> Outcome {
        match event {
            AudioEvent::Running(is_running) => {
                self.is_running = is_running;
                self.may_start |= is_running;
                self.mix(Event::Running(is_running), now).and(self.sleep_if_unwanted())
            }
            AudioEvent::Visible(is_visible) => {
                // After a switch of apps, an iPhone's output can claim to run and yet be silent.
                let restart = (is_visible && self.is_running).then(|| self.sleep());
                Outcome::of(restart).and(self.mix(Event::Visible(is_visible), now))
            }
            AudioEvent::Gesture => {
                self.may_start = true;
                self.wake().into()
            }
            AudioEvent::EffectLoaded(sound, outline) => {
                self.mix(Event::EffectLoaded(sound, outline), now)
            }
            AudioEvent::MusicLoaded(track) => self.mix(Event::MusicLoaded(track), now),
            AudioEvent::TuneFailed => self.mix(Event::TuneFailed, now),
        }
    }

    /// Plays a little of the music, to judge its volume by.
    pub fn audition(&mut self, now: Now) -> Outcome {
        self.mix(Event::Audition(true), now).and(Effect::Wake(Timer::Audition, AUDITION_MILLIS))
    }

    pub fn end_audition(&mut self, now: Now) -> Outcome {
        self.mix(Event::Audition(false), now)
    }

    /// A running output keeps the audio device awake, even in silence.
    pub fn sleep(&self) -> Option<Effect> {
        (!self.mixer.wants_output()).then_some(Effect::SuspendAudio)
    }

    /// Plays the music of `world`, and the sounds that an update has brought to the playfield.
    pub fn follow(&mut self, phase: Phase, world: &World, playfield: &mut Playfield) -> Outcome {
        let (sounds, chosen, now) = (playfield.take_sounds(), playfield.settings(), playfield.now);
        let mut outcome = self.choose_tune(Tune::of_scenery(world.level().scenery()), now);
        let settings = Settings {
            muted: chosen.muted,
            music_volume: chosen.music_volume,
            effects_volume: chosen.effects_volume,
            guide_tone: chosen.guide_tone,
        };
        if self.told.replace((phase, settings)) != self.told {
            outcome.push(self.mix(Event::Settings(settings), now));
            outcome.push(self.mix(Event::Phase(phase), now));
        }
        for sound in sounds {
            // A gamepad makes no gesture, but after an interruption none may be needed.
            outcome.push(self.wake());
            outcome.push(self.mix(Event::Cue(sound), now));
        }
        if settings.guide_tone && phase == Phase::Playing {
            outcome.push(self.mix(Event::Guide(height_above_aim(world) as i16), now));
        }
        outcome
    }

    fn choose_tune(&mut self, tune: Tune, now: Now) -> Outcome {
        if std::mem::replace(&mut self.tune, tune) == tune {
            return Outcome::none();
        }
        // The flight may be over too, and the new tune must not start until the phase is told.
        let was_playing = matches!(self.told.take(), Some((Phase::Playing, _)));
        let pause = was_playing.then(|| self.mix(Event::Phase(Phase::Paused), now));
        Outcome::of(pause).and(self.mix(Event::Tune(tune), now))
    }

    fn mix(&mut self, event: Event, now: Now) -> Outcome {
        let (was_wanted, mut outcome) = (self.mixer.wants_output(), Outcome::none());
        let actions = self.mixer.handle(event, now.page / 1000.0);
        outcome.effects.extend(actions.into_iter().map(Effect::Sound));
        if self.mixer.wants_output() != was_wanted {
            // Even if it seems to be running: it may be on its way to sleep.
            outcome.push(self.resume_if_wanted());
            outcome.push(self.sleep_if_unwanted());
        }
        outcome
    }

    fn wake(&self) -> Option<Effect> {
        self.resume_if_wanted().filter(|_| !self.is_running)
    }

    fn resume_if_wanted(&self) -> Option<Effect> {
        (self.mixer.wants_output() && self.may_start).then_some(Effect::ResumeAudio)
    }

    fn sleep_if_unwanted(&self) -> Option<Effect> {
        let is_unwanted = self.is_running && !self.mixer.wants_output();
        is_unwanted.then_some(Effect::Wake(Timer::AudioSleep, SLEEP_AFTER_MILLIS))
    }
}
