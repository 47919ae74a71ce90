//! Measures the built-in sounds.

use std::f32::consts::TAU;
use std::sync::LazyLock;
use wingbeat_sound::{SAMPLE_RATE, Sound, Track, mp3_padding, render};

const SECOND: usize = SAMPLE_RATE as usize;
static MUSIC: LazyLock<Vec<f32>> = LazyLock::new(|| render(Sound::Music));

fn effects() -> impl Iterator<Item = (Sound, Vec<f32>)> {
    Sound::ALL.into_iter().filter(|&sound| sound != Sound::Music).map(|it| (it, render(it)))
}

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |highest, sample| sample.abs().max(highest))
}

fn rms(samples: &[f32]) -> f32 {
    (samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32).sqrt()
}

fn loudest_tenth_of_a_second(samples: &[f32]) -> f32 {
    samples.windows(SECOND / 10).step_by(SECOND / 50).map(rms).fold(0.0, f32::max)
}

/// How sharply the wave bends at each sample. A click is a bend out of all proportion.
fn bends(samples: &[f32]) -> Vec<f32> {
    samples.windows(3).map(|three| three[0] - 2.0 * three[1] + three[2]).collect()
}

/// How much of one pitch there is.
fn strength(samples: &[f32], hertz: f32) -> f32 {
    let (mut x, mut y) = (0.0, 0.0);
    for (index, sample) in samples.iter().enumerate() {
        let (sin, cos) = (TAU * hertz * index as f32 / SECOND as f32).sin_cos();
        (x, y) = (x + sample * cos, y + sample * sin);
    }
    f32::hypot(x, y)
}

/// The strongest note from C4 to B6, as semitones above C4.
fn strongest_note(samples: &[f32]) -> usize {
    let of = |note: usize| strength(samples, 261.63 * (note as f32 / 12.0).exp2());
    (0..36).max_by(|&a, &b| of(a).total_cmp(&of(b))).unwrap()
}

#[test]
fn every_sound_peaks_below_full_scale_and_has_no_offset() {
    for (sound, samples) in effects().chain([(Sound::Music, MUSIC.clone())]) {
        assert!((peak(&samples) - 0.9).abs() < 1e-4, "{sound:?} peaks at {}", peak(&samples));
        let offset = samples.iter().sum::<f32>() / samples.len() as f32;
        assert!(offset.abs() < 0.003, "{sound:?} is offset by {offset}");
    }
}

#[test]
fn effects_are_no_longer_than_their_moments() {
    let lengths: Vec<_> = effects().map(|(it, wave)| (it.name(), wave.len() / 48)).collect();
    let millis = [
        ("flap", 140),
        ("point", 550),
        ("hit", 300),
        ("fall", 500),
        ("swoosh", 260),
        ("medal", 1300),
        ("game_over", 1800),
    ];
    assert_eq!(lengths, millis);
}

#[test]
fn effects_start_and_end_in_silence() {
    for (sound, samples) in effects() {
        assert!(samples[0] == 0.0 && peak(&samples[..4]) < 0.005, "{sound:?} clicks on");
        assert!(peak(&samples[samples.len() - SECOND / 500..]) < 0.001, "{sound:?} is cut off");
    }
}

#[test]
fn effects_that_answer_play_are_heard_within_10_ms() {
    for sound in [Sound::Flap, Sound::Point, Sound::Hit] {
        assert!(peak(&render(sound)[..SECOND / 100]) > 0.45, "{sound:?} is slow to speak");
    }
}

#[test]
fn the_tuneful_effects_end_on_the_chord_of_f() {
    let last_note = |sound, from: f32| {
        let samples = &render(sound)[(from * SECOND as f32) as usize..];
        strongest_note(&samples[..SECOND / 5]) % 12
    };
    let (c, f) = (0, 5);
    assert_eq!(last_note(Sound::Point, 0.1), c);
    assert_eq!(last_note(Sound::Medal, 0.35), f);
    assert_eq!(last_note(Sound::GameOver, 0.8), f);
}

#[test]
fn music_sits_well_below_the_effects_and_the_crash_is_loudest() {
    let heard =
        |sound: Sound, wave: &[f32]| loudest_tenth_of_a_second(wave) * sound.default_volume();
    let music = rms(&MUSIC) * Sound::Music.default_volume();
    let hit = heard(Sound::Hit, &render(Sound::Hit));
    for (sound, samples) in effects() {
        let effect = heard(sound, &samples);
        assert!(effect > 2.0 * music, "{sound:?} is {effect}, over music of {music}");
        assert!(effect <= hit, "{sound:?} is louder than the crash");
    }
}

#[test]
fn the_music_is_as_long_as_its_track_and_over_a_minute() {
    assert_eq!(MUSIC.len(), (Track::BUILT_IN.end() * SECOND as f64).round() as usize);
    assert!(MUSIC.len() > 60 * SECOND);
}

#[test]
fn no_phrase_of_the_music_repeats_another() {
    let phrases: Vec<_> = MUSIC.chunks(MUSIC.len() / 8).collect();
    for (index, a) in phrases.iter().enumerate() {
        for b in &phrases[..index] {
            let product: f32 = a.iter().zip(*b).map(|(a, b)| a * b).sum();
            let likeness = product / a.len() as f32 / (rms(a) * rms(b));
            assert!(likeness < 0.6, "phrase {index} is {likeness} like an earlier one");
        }
    }
}

#[test]
fn the_music_keeps_an_even_level() {
    let bars: Vec<f32> = MUSIC.chunks(MUSIC.len() / 32).map(rms).collect();
    assert!(bars.iter().all(|&bar| bar > peak(&bars) / 2.0), "{bars:?}");
}

#[test]
fn the_loop_has_no_click_and_no_hole() {
    let seam_bend = |next: &[f32]| peak(&bends(&[&MUSIC[MUSIC.len() - 2..], &next[..2]].concat()));
    let just_before = &MUSIC[MUSIC.len() - SECOND / 100..];
    let usual = peak(&bends(just_before));
    assert!(seam_bend(&MUSIC) <= usual, "{} against {usual}", seam_bend(&MUSIC));
    assert!(rms(just_before) > 0.01, "the last notes should ring across the seam");
    // The measure does notice a loop that begins from silence.
    assert!(seam_bend(&[0.0; 2]) > 3.0 * usual);
}

#[test]
fn only_a_short_silence_is_taken_for_an_encoders_padding() {
    let after_silence = |millis| {
        let levels = std::iter::repeat_n(0.001, millis).chain([-0.5; 100]);
        mp3_padding(levels, 1000.0)
    };
    assert_eq!([0, 25, 59, 60, 500].map(after_silence), [0.0, 0.025, 0.059, 0.0, 0.0]);
    assert_eq!(mp3_padding([].into_iter(), 1000.0), 0.0);
}
