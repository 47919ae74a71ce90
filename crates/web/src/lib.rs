//! The only module that is downloaded before the game is playable.

mod app;
mod embedder;
mod input;
mod preferences;
mod query;
mod screens;
mod stage;

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn start() {
    app::start();
    input::listen_to_buttons();
    input::listen_to_playfield();
}
