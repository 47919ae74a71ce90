//! The course of Breeze: gaps follow a slow wave, and stray further from it as they narrow. No gap
//! depends on the one before, so any can be asked for at any time. Lengths are whole pixels.

use crate::geometry::{Length, PIXEL, Rect};
use crate::random::nth_output;
use crate::rules::BREEZE;

/// Each pair is the value at the first pipe, and from pipe [`TIGHTEST_AT`] on.
const GAP_HEIGHT: (Length, Length) = (192, BREEZE.gap_height / PIXEL);
const MOST_STRAY: (Length, Length) = (5, 65);
const TIGHTEST_AT: u32 = 60;

/// The wave runs straight from one random height to the next, at most this far from the middle.
const WAVE_MIDDLE: Length = 224;
const WAVE_REACH: Length = 60;
const PIPES_PER_SLOPE: u32 = 6;

pub fn gap(seed: u64, index: u32) -> Rect {
    let tightened = |(first, last)| between(first, last, index.min(TIGHTEST_AT), TIGHTEST_AT);
    let height = tightened(GAP_HEIGHT);
    let middle = wave(seed, index) + within(tightened(MOST_STRAY), nth_output(seed, index));
    BREEZE.gap(index, (middle - height / 2) * PIXEL, height * PIXEL)
}

fn wave(seed: u64, index: u32) -> Length {
    // It begins level with the bird.
    let corner =
        |number| if number == 0 { 0 } else { within(WAVE_REACH, nth_output(!seed, number)) };
    let (slope, along) = (index / PIPES_PER_SLOPE, index % PIPES_PER_SLOPE);
    WAVE_MIDDLE + between(corner(slope), corner(slope + 1), along, PIPES_PER_SLOPE)
}

fn between(from: Length, to: Length, step: u32, steps: u32) -> Length {
    from + (to - from) * Length::from(step) / Length::from(steps)
}

/// From `-reach` to `reach`.
fn within(reach: Length, random: u64) -> Length {
    (random % (2 * reach as u64 + 1)) as Length - reach
}
