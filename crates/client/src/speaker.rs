//! Tells the mixer what goes on, and keeps the audio output running whenever it is wanted and
//! allowed.

use crate::context::Context;
use crate::effect::{Effect, Timer};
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
    pub fn new(context: &Context) -> Speaker {
        let mixer = Mixer::new(|sound| context.environment.volumes[sound as usize]);
        Speaker {
            mixer,
            is_running: false,
            may_start: context.environment.has_been_active,
            told: None,
            tune: Tune::default(),
        }
    }

    pub fn hear(&mut self, event: AudioEvent, context: &mut Context) {
        match event {
            AudioEvent::Running(is_running) => {
                self.is_running = is_running;
                self.may_start |= is_running;
                self.mix(Event::Running(is_running), context);
                self.sleep_if_unwanted(context);
            }
            AudioEvent::Visible(is_visible) => {
                // After a switch of apps, an iPhone's output can claim to run and yet be silent.
                if is_visible && self.is_running && !self.mixer.wants_output() {
                    context.cause(Effect::SuspendAudio);
                }
                self.mix(Event::Visible(is_visible), context);
            }
            AudioEvent::Gesture => {
                self.may_start = true;
                self.wake(context);
            }
            AudioEvent::EffectLoaded(sound, outline) => {
                self.mix(Event::EffectLoaded(sound, outline), context)
            }
            AudioEvent::MusicLoaded(track) => self.mix(Event::MusicLoaded(track), context),
            AudioEvent::TuneFailed => self.mix(Event::TuneFailed, context),
        }
    }

    /// Says which tune belongs to what is on show. It comes just before [`Speaker::follow`].
    pub fn choose_tune(&mut self, tune: Tune, context: &mut Context) {
        if std::mem::replace(&mut self.tune, tune) == tune {
            return;
        }
        // The flight may be over too, and the new tune must not start until `follow` has said.
        if let Some((Phase::Playing, _)) = self.told.take() {
            self.mix(Event::Phase(Phase::Paused), context);
        }
        self.mix(Event::Tune(tune), context);
    }

    /// Plays a little of the music, to judge its volume by.
    pub fn audition(&mut self, context: &mut Context) {
        self.mix(Event::Audition(true), context);
        context.wake(Timer::Audition, AUDITION_MILLIS);
    }

    pub fn end_audition(&mut self, context: &mut Context) {
        self.mix(Event::Audition(false), context);
    }

    /// A running output keeps the audio device awake, even in silence.
    pub fn sleep(&self, context: &mut Context) {
        if !self.mixer.wants_output() {
            context.cause(Effect::SuspendAudio);
        }
    }

    /// Ends an update, with the bird in `world`.
    pub fn follow(&mut self, phase: Phase, world: &World, context: &mut Context) {
        let chosen = context.playfield.settings();
        let settings = Settings {
            muted: chosen.muted,
            music_volume: chosen.music_volume,
            effects_volume: chosen.effects_volume,
            guide_tone: chosen.guide_tone,
        };
        if self.told.replace((phase, settings)) != self.told {
            self.mix(Event::Settings(settings), context);
            self.mix(Event::Phase(phase), context);
        }
        for sound in std::mem::take(&mut context.playfield.output.cues) {
            // A gamepad makes no gesture, but after an interruption none may be needed.
            self.wake(context);
            self.mix(Event::Cue(sound), context);
        }
        if settings.guide_tone && phase == Phase::Playing {
            self.mix(Event::Guide(height_above_aim(world) as i16), context);
        }
    }

    fn mix(&mut self, event: Event, context: &mut Context) {
        let was_wanted = self.mixer.wants_output();
        for action in self.mixer.handle(event, context.playfield.now.page / 1000.0) {
            context.cause(Effect::Sound(action));
        }
        if self.mixer.wants_output() != was_wanted {
            // Even if it seems to be running: it may be on its way to sleep.
            self.resume_if_wanted(context);
            self.sleep_if_unwanted(context);
        }
    }

    fn wake(&self, context: &mut Context) {
        if !self.is_running {
            self.resume_if_wanted(context);
        }
    }

    fn resume_if_wanted(&self, context: &mut Context) {
        if self.mixer.wants_output() && self.may_start {
            context.cause(Effect::ResumeAudio);
        }
    }

    fn sleep_if_unwanted(&self, context: &mut Context) {
        if self.is_running && !self.mixer.wants_output() {
            context.wake(Timer::AudioSleep, SLEEP_AFTER_MILLIS);
        }
    }
}
