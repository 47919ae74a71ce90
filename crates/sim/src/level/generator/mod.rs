//! Makes a level from a seed and a difficulty. Links name a generated level by those two alone, so
//! all in this folder is frozen, as a ruleset is.
//!
//! [`outline`] picks the ideas and their order, [`figures`] sketches each, and [`flight`] flies the
//! sketch and then fits the course around that flight.

mod figures;
mod flight;
mod outline;
mod sketch;

use super::model::Level;
use std::ops::RangeInclusive;

/// The difficulties of a generated level, from the easiest.
pub const DIFFICULTIES: RangeInclusive<u8> = 1..=7;

impl Level {
    /// A level of 25 to 50 seconds in Breeze's physics, which is the same on every machine and in
    /// every release. Neighbouring seeds differ in their world and their ideas.
    ///
    /// # Panics
    /// If `difficulty` is not one of the [`DIFFICULTIES`].
    pub fn generate(seed: u64, difficulty: u8) -> Level {
        Level::generate_with_flaps(seed, difficulty).0
    }

    pub(crate) fn generate_with_flaps(seed: u64, difficulty: u8) -> (Level, Vec<u32>) {
        assert!(DIFFICULTIES.contains(&difficulty), "a difficulty is from 1 to 7");
        let mut design = outline::compose(seed, difficulty);
        design.work_out_air_changes();
        let flaps = flight::fit(&mut design);
        design.generated_from = Some((seed, difficulty));
        (Level::designed(design), flaps)
    }
}
