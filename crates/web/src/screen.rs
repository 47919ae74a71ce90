//! What every page with a playfield has: its input, its effects and its frames.

use crate::browser::{self, window};
use crate::dom::{self, Page};
use crate::input::{self, SendInput};
use crate::stage::{Fit, Stage};
use js_sys::Object;
use wasm_bindgen::prelude::*;
use web_sys::{Event, HtmlElement};
use wingbeat_game::Millis;
use wingbeat_scene::Scene;
use wingbeat_shell::app::Animated;
use wingbeat_shell::playfield::{EmbedderMessage, Input, PlayfieldEffect};

pub struct Screen {
    pub page: Page,
    pub stage: Stage,
    /// It outlives the screen, since a frame may have been asked for when the starter hands over.
    on_frame: JsValue,
    is_frame_requested: bool,
    /// Whether the event in hand is a frame.
    is_frame: bool,
}

impl Screen {
    /// `is_first` says that no other model has set the page up.
    pub fn new(send: SendInput, is_first: bool) -> Screen {
        if is_first {
            dom::playfield::install();
            Stage::install();
            input::guard_playfield();
        }
        input::listen_to_player(send);
        input::listen_to_surroundings(send);
        let on_frame = Closure::<dyn Fn(Millis)>::new(move |at| send(Input::Frame(at), None));
        Screen {
            page: Page::new(),
            stage: Stage::new(),
            on_frame: on_frame.into_js_value(),
            is_frame_requested: false,
            is_frame: false,
        }
    }

    /// Takes note of an event that is on its way to the app, and of its `input` if it is one.
    pub fn notice(&mut self, input: Option<&Input>) {
        self.is_frame = matches!(input, Some(Input::Frame(_)));
        self.is_frame_requested &= !self.is_frame;
        if let Some(Input::Resized) = input {
            self.stage.invalidate();
        }
    }

    /// The frame loop. A frame is drawn, and asks for the next while anything moves. Any other event
    /// asks for one, as it may have changed the picture. Returns what was drawn.
    pub fn animate(
        &mut self,
        app: &impl Animated,
        is_moving: bool,
    ) -> Option<(Scene, Option<Fit>)> {
        if (is_moving || !self.is_frame) && !std::mem::replace(&mut self.is_frame_requested, true) {
            window().request_animation_frame(self.on_frame.unchecked_ref()).unwrap_throw();
        }
        self.is_frame.then(|| self.stage.draw(app.moment().world.rules(), |sight| app.scene(sight)))
    }

    pub fn carry_out(&mut self, effect: PlayfieldEffect, cause: Option<&Event>) {
        match effect {
            PlayfieldEffect::KeepFromBrowser => cause.into_iter().for_each(Event::prevent_default),
            PlayfieldEffect::ClickTouched => {
                let button = cause.and_then(|touch| browser::closest(touch, "button"));
                button.into_iter().for_each(|button| button.unchecked_ref::<HtmlElement>().click());
            }
            PlayfieldEffect::FocusGame => input::focus_game(),
            PlayfieldEffect::Toast(texts) => dom::playfield::toast(&self.page, &texts),
            PlayfieldEffect::Announce(text) => dom::playfield::announce(&self.page, &text),
            PlayfieldEffect::Vibrate(millis) if browser::can("vibrate") => {
                window().navigator().vibrate_with_duration(millis);
            }
            PlayfieldEffect::Vibrate(_) => {}
            PlayfieldEffect::TellEmbedder(message) => tell_embedder(message),
        }
    }
}

fn tell_embedder(EmbedderMessage { kind, ruleset, mode, score, best }: EmbedderMessage) {
    let Some(parent) = window().parent().ok().flatten().filter(|parent| *parent != window()) else {
        return;
    };
    let message = Object::new();
    let fields: [(&str, JsValue); 6] = [
        ("source", "wingbeat".into()),
        ("type", kind.into()),
        ("rules", ruleset.name().into()),
        ("mode", mode.name().into()),
        ("score", score.into()),
        ("best", best.into()),
    ];
    fields.iter().for_each(|(name, value)| browser::set(&message, name, value));
    // Any page may embed the game, and it can see the score on screen anyway.
    let _ = parent.post_message(&message, "*");
}
