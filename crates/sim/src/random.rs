//! The one source of chance in a course.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

/// SplitMix64's state only ever gains this constant, which lets it jump to any output.
const STATE_INCREMENT: u64 = 0x9e37_79b9_7f4a_7c15;

#[inline]
pub fn nth_output(seed: u64, index: u32) -> u64 {
    let state = seed.wrapping_add(STATE_INCREMENT.wrapping_mul(index.into()));
    SplitMix64::seed_from_u64(state).next_u64()
}
