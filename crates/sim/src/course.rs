//! Where the gaps are.

use crate::{Rules, Ruleset};
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

/// A row of pipes. Any pipe can be asked for at any time, so nothing is stored as a run grows.
pub trait Course: Copy {
    /// The top edge of gap number `index` in whole pixels, or `None` past the last pipe.
    fn gap_top(&self, rules: &Rules, index: u32) -> Option<i32>;
}

/// The endless course of a seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seeded(pub u64);

impl Course for Seeded {
    fn gap_top(&self, rules: &Rules, index: u32) -> Option<i32> {
        let choices = (rules.lowest_gap_top - rules.highest_gap_top + 1) as u64;
        Some(rules.highest_gap_top + (nth_output(self.0, index) % choices) as i32)
    }
}

/// A course that lists its gaps, and has no pipes after them.
impl Course for &[i32] {
    fn gap_top(&self, _: &Rules, index: u32) -> Option<i32> {
        self.get(index as usize).copied()
    }
}

/// The seed that everyone flies on a UTC `day`, counted from 1970-01-01.
pub fn daily_seed(ruleset: Ruleset, day: u32) -> u64 {
    // 48 bits keep links short, and are exact as a JSON number.
    nth_output(DAILY_STREAM + ruleset as u64, day) >> 16
}

const DAILY_STREAM: u64 = u64::from_be_bytes(*b"wingbeat");

/// SplitMix64's state only ever gains this constant, which lets it jump to any output.
const STATE_INCREMENT: u64 = 0x9e37_79b9_7f4a_7c15;

fn nth_output(seed: u64, index: u32) -> u64 {
    let state = seed.wrapping_add(STATE_INCREMENT.wrapping_mul(index.into()));
    SplitMix64::seed_from_u64(state).next_u64()
}
