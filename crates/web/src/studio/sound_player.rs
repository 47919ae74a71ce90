//! Plays one sound at a time, through the same decoder as the game.

use super::sender::send;
use crate::browser::listen;
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{AudioBufferSourceNode, AudioContext};
use wingbeat_studio::Event;

#[derive(Default)]
pub struct SoundPlayer {
    context: Option<AudioContext>,
    source: Option<AudioBufferSourceNode>,
}

impl SoundPlayer {
    /// This must follow a tap, as the sound itself won't.
    pub fn wake(&mut self) {
        self.context = self.context.take().or_else(|| AudioContext::new().ok());
        self.context.iter().for_each(|context| drop(context.resume()));
    }

    pub fn play(&mut self, file: &Uint8Array) {
        self.stop();
        let Some(context) = self.context.clone() else { return send(Event::SoundEnded) };
        let (source, bytes) = (context.create_buffer_source().unwrap_throw(), file.buffer());
        source.connect_with_audio_node(&context.destination()).unwrap_throw();
        listen(&source, "ended", |_: web_sys::Event| send(Event::SoundEnded));
        self.source = Some(source.clone());
        spawn_local(async move {
            let started = async {
                let sound = JsFuture::from(context.decode_audio_data(&bytes)?).await?;
                source.set_buffer(Some(sound.unchecked_ref()));
                source.start()
            };
            if started.await.is_err() {
                send(Event::SoundEnded);
            }
        });
    }

    /// Cut off from the output, even one that is still being decoded stays silent.
    pub fn stop(&mut self) {
        self.source.take().into_iter().for_each(|source| drop(source.disconnect()));
    }
}
