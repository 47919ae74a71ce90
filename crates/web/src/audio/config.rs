//! The part of `window.wingbeat` that is about sound.

use crate::browser;
use js_sys::Reflect;
use wasm_bindgen::prelude::*;
use web_sys::Url;
use wingbeat_sound::Sound;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(thread_local_v2, js_namespace = wingbeat, js_name = sounds)]
    static SOUNDS: JsValue;
    #[wasm_bindgen(thread_local_v2, js_namespace = ["wingbeat", "modules"], js_name = client)]
    static MODULE: Module;

    type SoundEntry;
    #[wasm_bindgen(method, getter)]
    fn volume(this: &SoundEntry) -> f32;
    #[wasm_bindgen(method, getter)]
    fn files(this: &SoundEntry) -> Vec<String>;

    type Module;
    #[wasm_bindgen(method, getter)]
    fn js(this: &Module) -> String;
    #[wasm_bindgen(method, getter)]
    fn worker(this: &Module) -> String;
}

pub fn volume(sound: Sound) -> f32 {
    entry(sound).volume()
}

/// The URLs of a theme's files for a sound, best first.
pub fn files(sound: Sound) -> Vec<String> {
    entry(sound).files()
}

pub fn bindings_url() -> Result<String, JsValue> {
    absolute(&MODULE.with(Module::js))
}

pub fn worker_url() -> Result<String, JsValue> {
    absolute(&MODULE.with(Module::worker))
}

fn entry(sound: Sound) -> SoundEntry {
    SOUNDS.with(|sounds| Reflect::get(sounds, &sound.name().into())).unwrap_throw().unchecked_into()
}

/// The worker starts from a `blob:` URL, against which no relative one resolves.
fn absolute(url: &str) -> Result<String, JsValue> {
    Ok(Url::new_with_base(url, &browser::document().url()?)?.href())
}
