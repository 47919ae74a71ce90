//! The frame in which the real game plays. `page/studio/preview.js` is its other end.

use super::files;
use super::sender::send;
use crate::browser::{self, get, listen, set, window};
use crate::id;
use js_sys::{Array, JSON, Object, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::{HtmlIFrameElement, MessageEvent, Window};
use wingbeat_shell::event::Cue;
use wingbeat_studio::Event;

pub struct Preview {
    theme: JsValue,
}

impl Preview {
    pub fn open(language: &str) -> Preview {
        listen(&window(), "message", |message: MessageEvent| {
            let field = |name| get(&message.data(), name);
            if get(&message, "source") != JsValue::from(frame()) {
                return;
            }
            if let Some(code) = field("finished").as_string() {
                send(Event::Finished(code));
            } else if field("isReady").is_truthy() {
                send(Event::PreviewReady);
            } else if field("files").is_object() {
                files::receive(&message.data());
            }
        });
        browser::set_attribute(
            &id::PREVIEW.element(),
            "src",
            &format!("../studio-preview.html?lang={language}"),
        );
        Preview { theme: JsValue::NULL }
    }

    /// The first output is the theme as JSON, and the rest are its sounds.
    pub fn keep_theme(&mut self, outputs: Array) {
        let json = String::from_utf8(Uint8Array::from(get(&outputs.shift(), "1")).to_vec());
        self.theme = JSON::parse(&json.unwrap_throw()).unwrap_throw();
        set(&self.theme, "sounds", &outputs);
        let scenery = get(&self.theme, "scenery").as_string().unwrap_throw();
        for panel in [id::ART_PANEL, id::COURSES_PANEL] {
            panel.element().style().set_css_text(&scenery);
        }
    }

    pub fn update(&self) {
        post("theme", &self.theme);
    }

    pub fn cue(&self, cue: Cue) {
        let what = match &cue {
            Cue::Title => "title",
            Cue::Board => "board",
            Cue::Fly(code) => code,
        };
        post("cue", &what.into());
    }

    pub fn focus(&self) {
        let _ = frame().focus();
    }
}

fn frame() -> Window {
    id::PREVIEW.cast::<HtmlIFrameElement>().content_window().unwrap_throw()
}

fn post(name: &str, value: &JsValue) {
    let message = Object::new();
    set(&message, name, value);
    frame().post_message(&message, "/").unwrap_throw();
}
