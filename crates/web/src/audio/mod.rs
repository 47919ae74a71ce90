//! Web Audio: gets the samples, says what the output is doing, and carries out the mixer's actions.

mod config;
mod files;
mod output;
mod shelf;
mod synthesis;

pub use config::volume;

use crate::browser::{self, document, window};
use js_sys::Promise;
use shelf::{Shelf, warn};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{AudioContext, AudioContextState};
use wingbeat_shell::event::Event;
use wingbeat_shell::speaker::AudioEvent;
use wingbeat_sound::{Action, Sound};

/// Browsers differ on which of these lets sound start, so each is tried, for good.
const CHANCES_TO_WAKE: [&str; 6] =
    ["pointerdown", "pointerup", "touchend", "click", "keydown", "focus"];

pub struct Audio(Shelf);

impl Audio {
    pub fn start(send: fn(Event)) -> Option<Audio> {
        let context = AudioContext::new().ok()?;
        // Or an iPhone's silent switch would mute the game, whatever its own button says.
        browser::set(
            &browser::get(&window().navigator(), "audioSession"),
            "type",
            &"playback".into(),
        );
        listen(&context, send);

        let shelf = Shelf::new(context, send);
        let (built_in, themed) =
            Sound::ALL.into_iter().partition::<Vec<_>, _>(|&sound| config::files(sound).is_empty());
        synthesis::make(built_in, &shelf);
        for sound in themed {
            let shelf = shelf.clone();
            spawn_local(async move {
                if !files::load(sound, &shelf).await {
                    synthesis::make(vec![sound], &shelf);
                }
            });
        }
        Some(Audio(shelf))
    }

    pub fn play(&self, action: Action) {
        let done = self.0.output.borrow_mut().carry_out(action);
        done.unwrap_or_else(|error| warn("a sound could not be played", &error));
        if let Action::MakeTune(tune) = action {
            synthesis::make_tune(tune, &self.0);
        }
    }

    pub fn resume(&self) {
        let_settle(self.0.context.resume());
    }

    pub fn suspend(&self) {
        let_settle(self.0.context.suspend());
    }
}

fn listen(context: &AudioContext, send: fn(Event)) {
    // Safari has a further state, "interrupted", so only "running" is ever tested for.
    let watched = context.clone();
    let tell_running = move || {
        send(Event::Audio(AudioEvent::Running(watched.state() == AudioContextState::Running)))
    };
    let tell_visible = move || send(Event::Audio(AudioEvent::Visible(!document().hidden())));
    tell_running();
    tell_visible();
    browser::listen(context, "statechange", move |_: web_sys::Event| tell_running());
    browser::listen(&document(), "visibilitychange", move |_: web_sys::Event| tell_visible());
    for name in CHANCES_TO_WAKE {
        let context = context.clone();
        browser::listen(&window(), name, move |_: web_sys::Event| {
            if context.state() != AudioContextState::Running {
                send(Event::Audio(AudioEvent::Gesture));
            }
        });
    }
}

/// A request to the context may fail, or never be answered. Its `statechange` tells what came of it.
fn let_settle(request: Result<Promise, JsValue>) {
    if let Ok(promise) = request {
        spawn_local(async { drop(JsFuture::from(promise).await) });
    }
}
