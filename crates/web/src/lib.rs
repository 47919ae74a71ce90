//! The only module that is downloaded before the game is playable.

mod app;
mod embedder;
mod input;
mod preferences;
mod query;
mod screens;
mod stage;

use wasm_bindgen::prelude::*;

/// The standard allocator is several times this one's size.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

#[wasm_bindgen]
pub fn start() {
    app::start();
    input::listen_to_buttons();
    input::listen_to_playfield();
}
