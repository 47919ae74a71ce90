//! Has the built-in sounds made in a worker, so that no frame waits for them.

use crate::{config, player::Player, warn};
use js_sys::{Array, Float32Array, JSON, Object, Promise, Reflect};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Blob, BlobPropertyBag, ErrorEvent, MessageEvent, Url, Worker};
use wingbeat_sound::{SAMPLE_RATE, Sound, Track};
use wingbeat_web_kit::page;

const FAILED: &str = "the built-in sounds could not be made";
/// A megabyte. Copying all of the music in one go could cost a frame.
const SAMPLES_PER_TASK: u32 = 1 << 18;

/// What `worker.js` calls.
#[wasm_bindgen]
pub fn render(name: &str) -> Option<Vec<f32>> {
    Sound::ALL.into_iter().find(|sound| sound.name() == name).map(wingbeat_sound::render)
}

/// Hands each of these sounds to the player as soon as it is made.
pub fn make(sounds: Vec<Sound>, player: &Player) {
    if !sounds.is_empty() {
        order(sounds, player.clone()).unwrap_or_else(|error| warn(FAILED, &error));
    }
}

fn order(sounds: Vec<Sound>, player: Player) -> Result<(), JsValue> {
    let names: Array = sounds.iter().map(|sound| JsValue::from(sound.name())).collect();
    let order = Object::new();
    Reflect::set(&order, &"js".into(), &config::bindings_url()?.into())?;
    Reflect::set(&order, &"module".into(), &wasm_bindgen::module())?;
    Reflect::set(&order, &"names".into(), &names)?;
    let worker = start_worker()?;
    worker.post_message(&order)?;

    let failed = worker.clone();
    page::listen(&worker, "error", move |event: ErrorEvent| {
        // Or the page would take it for a crash of the game.
        event.prevent_default();
        warn(FAILED, &event);
        failed.terminate();
    });
    let mut awaited = sounds.into_iter();
    page::listen(&worker.clone(), "message", move |event: MessageEvent| {
        if let Some(sound) = awaited.next() {
            let (samples, player) = (event.data().unchecked_into(), player.clone());
            spawn_local(async move {
                deliver(sound, samples, player).await.unwrap_or_else(|error| warn(FAILED, &error));
            });
        }
        if awaited.len() == 0 {
            // Gives back the memory in which the music was made.
            worker.terminate();
        }
    });
    Ok(())
}

/// A worker's script must share the page's origin, and in a sandboxed frame no file does. A
/// `blob:` URL does, and may import the real script.
fn start_worker() -> Result<Worker, JsValue> {
    let url = String::from(JSON::stringify(&config::worker_url()?.into())?);
    let source = Array::of1(&["importScripts(", &url, ")"].concat().into());
    let options = BlobPropertyBag::new();
    options.set_type("text/javascript");
    let script = Blob::new_with_str_sequence_and_options(&source, &options)?;
    Worker::new(&Url::create_object_url_with_blob(&script)?)
}

async fn deliver(sound: Sound, samples: Float32Array, player: Player) -> Result<(), JsValue> {
    let buffer = player.context().create_buffer(1, samples.length(), SAMPLE_RATE as f32)?;
    for start in (0..samples.length()).step_by(SAMPLES_PER_TASK as usize) {
        if start > 0 {
            next_task().await?;
        }
        let part = samples.subarray(start, start + SAMPLES_PER_TASK);
        buffer.copy_to_channel_with_f32_array_and_start_in_channel(&part, 0, start)?;
    }
    match sound {
        Sound::Music => player.load_music(buffer, Track::BUILT_IN),
        _ => player.load_effect(sound, buffer, 0.0)?,
    }
    Ok(())
}

fn next_task() -> JsFuture {
    let mut wait = |resolve, _| drop(page::window().set_timeout_with_callback(&resolve));
    Promise::new(&mut wait).into()
}
