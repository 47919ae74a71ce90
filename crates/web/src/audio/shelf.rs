//! Where sounds are put as they arrive.

use super::output::{Clip, Output};
use std::{cell::RefCell, rc::Rc};
use wasm_bindgen::prelude::*;
use web_sys::{AudioBuffer, AudioContext, console};
use wingbeat_shell::event::Event;
use wingbeat_shell::speaker::AudioEvent;
use wingbeat_sound::{Outline, Seconds, Sound, Track};

/// Measuring a longer effect would cost a frame.
const LONGEST_MEASURED: Seconds = 4.0;

/// A handle: its clones share one output.
#[derive(Clone)]
pub struct Shelf {
    pub context: AudioContext,
    pub output: Rc<RefCell<Output>>,
    send: fn(Event),
}

impl Shelf {
    pub fn new(context: AudioContext, send: fn(Event)) -> Shelf {
        Shelf { output: Rc::new(Output::new(context.clone()).into()), context, send }
    }

    /// The effect is played from `start` on.
    pub fn put_effect(
        &self,
        sound: Sound,
        buffer: AudioBuffer,
        start: Seconds,
    ) -> Result<(), JsValue> {
        let (outline, end) = (outline(&buffer, start)?, buffer.duration());
        self.output.borrow_mut().load(sound, Clip { buffer, start, end });
        (self.send)(Event::Audio(AudioEvent::EffectLoaded(sound, outline)));
        Ok(())
    }

    pub fn put_music(&self, buffer: AudioBuffer, track: Track) {
        let clip = Clip { buffer, start: track.start(), end: track.end() };
        self.output.borrow_mut().load_music(track.tune(), clip);
        (self.send)(Event::Audio(AudioEvent::MusicLoaded(track)));
    }

    pub fn give_up_tune(&self) {
        (self.send)(Event::Audio(AudioEvent::TuneFailed));
    }
}

/// Sound never stops the game, so what goes wrong is only told to the console.
pub fn warn(what: &str, cause: &JsValue) {
    console::warn_3(&"Wingbeat:".into(), &what.into(), cause);
}

fn outline(buffer: &AudioBuffer, start: Seconds) -> Result<Outline, JsValue> {
    if buffer.duration() > LONGEST_MEASURED {
        return Ok(Outline::full_scale(buffer.duration() - start));
    }
    let rate = f64::from(buffer.sample_rate());
    let skipped = (start * rate) as usize;
    let channels = (0..buffer.number_of_channels())
        .map(|channel| Ok(buffer.get_channel_data(channel)?.split_off(skipped)))
        .collect::<Result<Vec<_>, JsValue>>()?;
    Ok(Outline::measure(&channels, rate))
}
