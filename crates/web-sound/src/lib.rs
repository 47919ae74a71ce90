//! Carries out the mixer's decisions on Web Audio.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn start() {}
