//! Joins the mixer to the page: tells it what happens, and keeps the audio context running
//! whenever it is wanted and allowed.

use crate::output::{Clip, Output};
use crate::{config, warn};
use js_sys::Promise;
use std::{cell::RefCell, rc::Rc};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{AudioBuffer, AudioContext, AudioContextState};
use wingbeat_game::messages::Notice;
use wingbeat_sound::{Event, Mixer, Outline, Seconds, Sound, Track};
use wingbeat_web_kit::{bus, page};

/// Browsers differ on which of these lets sound start, so each is tried, for good.
const CHANCES_TO_WAKE: [&str; 6] =
    ["pointerdown", "pointerup", "touchend", "click", "keydown", "focus"];
/// Lets the last fade end before the device is put to sleep.
const SLEEP_AFTER_MILLIS: i32 = 200;
/// Measuring a longer effect would cost a frame.
const LONGEST_MEASURED: Seconds = 4.0;

/// A handle: its clones share one mixer.
#[derive(Clone)]
pub struct Player {
    context: AudioContext,
    state: Rc<RefCell<State>>,
}

struct State {
    mixer: Mixer,
    output: Output,
    has_run: bool,
}

impl Player {
    pub fn start(context: AudioContext) -> Self {
        let (mixer, output) = (Mixer::new(config::volume), Output::new(context.clone()));
        let state = Rc::new(RefCell::new(State { mixer, output, has_run: false }));
        let player = Player { context, state };

        let listener = player.clone();
        bus::on_notice(move |notice| listener.hear(notice));
        player.on(&player.context, "statechange", Player::check_running);
        player.on(&page::document(), "visibilitychange", Player::check_visible);
        player.wake_on_gestures();
        player.check_running();
        player.check_visible();
        player
    }

    pub fn context(&self) -> &AudioContext {
        &self.context
    }

    /// The effect is played from `start` on.
    pub fn load_effect(
        &self,
        sound: Sound,
        buffer: AudioBuffer,
        start: Seconds,
    ) -> Result<(), JsValue> {
        let (outline, end) = (outline(&buffer, start)?, buffer.duration());
        self.state.borrow_mut().output.load(sound, Clip { buffer, start, end });
        self.handle(Event::EffectLoaded(sound, outline));
        Ok(())
    }

    pub fn load_music(&self, buffer: AudioBuffer, track: Track) {
        let clip = Clip { buffer, start: track.start(), end: track.end() };
        self.state.borrow_mut().output.load(Sound::Music, clip);
        self.handle(Event::MusicLoaded(track));
    }

    fn on(&self, target: &web_sys::EventTarget, name: &str, handler: fn(&Player)) {
        let player = self.clone();
        page::listen(target, name, move |_: web_sys::Event| handler(&player));
    }

    /// Listens while capturing, so that no other handler can keep a gesture from it.
    fn wake_on_gestures(&self) {
        let player = self.clone();
        let wake = Closure::<dyn Fn()>::new(move || player.wake()).into_js_value();
        for name in CHANCES_TO_WAKE {
            page::window()
                .add_event_listener_with_callback_and_bool(name, wake.unchecked_ref(), true)
                .unwrap_throw();
        }
    }

    fn hear(&self, notice: Notice) {
        if matches!(notice, Notice::Cue(_)) {
            // A gamepad makes no gesture, but after an interruption none may be needed.
            self.wake();
        }
        self.handle(Event::Game(notice));
    }

    fn check_running(&self) {
        self.state.borrow_mut().has_run |= self.is_running();
        self.handle(Event::Running(self.is_running()));
        self.rest_if_unwanted();
    }

    fn check_visible(&self) {
        self.handle(Event::Visible(!page::document().hidden()));
    }

    fn handle(&self, event: Event) {
        let was_wanted = self.is_wanted();
        let actions = self.state.borrow_mut().mixer.handle(event, page::now() / 1000.0);
        for action in actions {
            let done = self.state.borrow_mut().output.carry_out(action);
            done.unwrap_or_else(|error| warn("a sound could not be played", &error));
        }
        if self.is_wanted() != was_wanted {
            // Even if it seems to be running: it may be on its way to sleep.
            self.resume_if_wanted();
            self.rest_if_unwanted();
        }
    }

    /// Safari has a further state, "interrupted", so only "running" is ever tested for.
    fn is_running(&self) -> bool {
        self.context.state() == AudioContextState::Running
    }

    fn is_wanted(&self) -> bool {
        self.state.borrow().mixer.wants_output()
    }

    fn wake(&self) {
        if !self.is_running() {
            self.resume_if_wanted();
        }
    }

    fn resume_if_wanted(&self) {
        // Asking before the first gesture only earns a warning in the console.
        let activation = page::window().navigator().user_activation();
        let may_be_allowed = self.state.borrow().has_run
            || activation.is_undefined()
            || activation.has_been_active();
        if self.is_wanted() && may_be_allowed {
            let_settle(self.context.resume());
        }
    }

    /// A running context keeps the audio device awake, even in silence.
    fn rest_if_unwanted(&self) {
        if self.is_wanted() || !self.is_running() {
            return;
        }
        let player = self.clone();
        let rest = Closure::once_into_js(move || {
            if !player.is_wanted() {
                let_settle(player.context.suspend());
            }
        });
        page::window()
            .set_timeout_with_callback_and_timeout_and_arguments_0(
                rest.unchecked_ref(),
                SLEEP_AFTER_MILLIS,
            )
            .unwrap_throw();
    }
}

/// A request to the context may fail, or never be answered. Its `statechange` tells what came of it.
fn let_settle(request: Result<Promise, JsValue>) {
    if let Ok(promise) = request {
        spawn_local(async { drop(JsFuture::from(promise).await) });
    }
}

fn outline(buffer: &AudioBuffer, start: Seconds) -> Result<Outline, JsValue> {
    if buffer.duration() > LONGEST_MEASURED {
        return Ok(Outline::full_scale(buffer.duration() - start));
    }
    let rate = f64::from(buffer.sample_rate());
    let skipped = (start * rate) as usize;
    let channels = (0..buffer.number_of_channels())
        .map(|channel| Ok(buffer.get_channel_data(channel)?.split_off(skipped)))
        .collect::<Result<Vec<_>, JsValue>>()?;
    Ok(Outline::measure(&channels, rate))
}
