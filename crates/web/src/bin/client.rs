//! The module that takes over from the starter. The loader and `worker.js` call these.

// The runtime that would call `main` is of no use in a browser.
#![cfg_attr(target_family = "wasm", no_main)]

use wasm_bindgen::prelude::*;
use wingbeat_sound::{Sound, Tune};

#[wasm_bindgen]
pub fn start(handover: Option<Vec<u8>>) {
    wingbeat_web::client::start(handover.as_deref());
}

#[wasm_bindgen]
pub fn show_again() {
    wingbeat_web::client::show_again();
}

/// For the studio's preview: `title`, `board`, or the code of a level.
#[wasm_bindgen]
pub fn cue(what: String) {
    wingbeat_web::client::cue(what);
}

/// The samples of the sound with this name, or else of the tune.
#[wasm_bindgen]
pub fn render(name: &str) -> Vec<f32> {
    match Sound::ALL.into_iter().find(|sound| sound.name() == name) {
        Some(sound) => wingbeat_sound::render(sound),
        None => wingbeat_sound::render_tune(Tune::of_scenery(name)),
    }
}

#[cfg(not(target_family = "wasm"))]
fn main() {}
