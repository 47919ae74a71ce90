//! Loads a theme's sound files.

use super::config;
use super::shelf::{Shelf, warn};
use crate::browser::window;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{AudioBuffer, AudioContext, Response};
use wingbeat_sound::{Seconds, Sound, Track, mp3_padding};

/// How much of each end of an MP3 is searched for padding: more than there ever is.
const END_SECONDS: f32 = 0.1;

/// Hands the first of a sound's files that decodes to the shelf. Returns whether one did.
pub async fn load(sound: Sound, shelf: &Shelf) -> bool {
    for url in config::files(sound) {
        match load_file(sound, &url, shelf).await {
            Ok(()) => return true,
            Err(error) => warn(&["skipped ", &url].concat(), &error),
        }
    }
    false
}

async fn load_file(sound: Sound, url: &str, shelf: &Shelf) -> Result<(), JsValue> {
    let buffer = decode(url, &shelf.context).await?;
    let is_mp3 = url.to_ascii_lowercase().ends_with(".mp3");
    let (before, after) = if is_mp3 { padding(&buffer)? } else { (0.0, 0.0) };
    match sound {
        Sound::Music => {
            let track = Track::between(before, buffer.duration() - after);
            shelf.put_music(buffer, track);
        }
        _ => shelf.put_effect(sound, buffer, before)?,
    }
    Ok(())
}

async fn decode(url: &str, context: &AudioContext) -> Result<AudioBuffer, JsValue> {
    let response: Response = window().fetch_with_str(url).await?.unchecked_into();
    if !response.ok() {
        return Err(response.status().into());
    }
    let bytes = JsFuture::from(response.array_buffer()?).await?;
    Ok(JsFuture::from(context.decode_audio_data(bytes.unchecked_ref())?).await?.unchecked_into())
}

/// The encoder's padding before and after the sound.
fn padding(buffer: &AudioBuffer) -> Result<(Seconds, Seconds), JsValue> {
    let count = buffer.length().min((END_SECONDS * buffer.sample_rate()) as u32);
    let rate = f64::from(buffer.sample_rate());
    let head = levels(buffer, 0, count)?;
    let tail = levels(buffer, buffer.length() - count, count)?;
    Ok((mp3_padding(head.into_iter(), rate), mp3_padding(tail.into_iter().rev(), rate)))
}

/// The level of the loudest channel, sample by sample.
fn levels(buffer: &AudioBuffer, from: u32, count: u32) -> Result<Vec<f32>, JsValue> {
    let mut levels = vec![0.0; count as usize];
    let mut samples = levels.clone();
    for channel in 0..buffer.number_of_channels() as i32 {
        buffer.copy_from_channel_with_start_in_channel(&mut samples, channel, from)?;
        levels.iter_mut().zip(&samples).for_each(|(level, new)| *level = new.abs().max(*level));
    }
    Ok(levels)
}
