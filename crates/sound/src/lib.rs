//! Wingbeat's sounds and music, synthesised from nothing, and the mixer's decisions.

mod sound;

pub use sound::Sound;

/// Samples in a second of [`render`]'s output.
pub const SAMPLE_RATE: u32 = 48_000;

/// The mono samples of a sound, from -1 to 1.
pub fn render(sound: Sound) -> Vec<f32> {
    let hertz = 392.0 + 49.0 * sound as usize as f32;
    (0..SAMPLE_RATE / 4)
        .map(|index| index as f32 / SAMPLE_RATE as f32)
        .map(|time| (time * hertz * std::f32::consts::TAU).sin() * (-30.0 * time).exp() * 0.9)
        .collect()
}
