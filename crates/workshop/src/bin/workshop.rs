//! The module that `worker.js` runs.

// The runtime that would call `main` is of no use in a browser.
#![cfg_attr(target_family = "wasm", no_main)]

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
#[derive(Default)]
pub struct Workshop(wingbeat_workshop::Workshop);

#[wasm_bindgen]
impl Workshop {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Workshop {
        Workshop::default()
    }

    pub fn restore(&mut self, id: String, bytes: Vec<u8>) {
        self.0.restore(id, bytes);
    }

    pub fn ids(&self) -> Vec<String> {
        self.0.files().map(|(id, _)| id.clone()).collect()
    }

    pub fn file(&self, id: &str) -> Option<Vec<u8>> {
        self.0.files().find(|(own, _)| *own == id).map(|(_, bytes)| bytes.clone())
    }

    /// The next of the game's four files.
    pub fn add_to_game(&mut self, file: Vec<u8>) {
        self.0.game.push(file);
    }

    pub fn work(&mut self, job: &[u8], file: Vec<u8>) -> Result<Vec<u8>, JsError> {
        let result = self.0.work(&postcard::from_bytes(job)?, file);
        self.0.game.clear();
        Ok(postcard::to_allocvec(&result)?)
    }

    pub fn output_paths(&self) -> Vec<String> {
        self.0.outputs.iter().map(|file| file.path.clone()).collect()
    }

    pub fn take_output(&mut self, place: usize) -> Vec<u8> {
        std::mem::take(&mut self.0.outputs[place].bytes)
    }
}

#[wasm_bindgen]
pub struct LastUsed(wingbeat_workshop::LastUsed);

#[wasm_bindgen]
impl LastUsed {
    #[wasm_bindgen(constructor)]
    pub fn new(json: &str) -> LastUsed {
        LastUsed(wingbeat_workshop::LastUsed::parse(json))
    }

    pub fn update(&mut self, stored: Vec<String>, in_use: Vec<String>, today: u32) -> Vec<String> {
        self.0.update(stored, in_use, today)
    }

    pub fn to_json(&self) -> String {
        self.0.to_json()
    }
}

#[cfg(not(target_family = "wasm"))]
fn main() {}
