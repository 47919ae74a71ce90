//! Tells a copied daily run from an honest one. Everyone has a ticket for the daily course and can
//! fetch the others' replays, so only the flaps can show whose run it is.
//!
//! Marks are hashes that find the few stored runs worth comparing, and [`resembles`] compares them.

use sha2::{Digest, Sha256};
use std::collections::BTreeSet;

/// Two people really can fly the same few flaps.
const FEWEST_UNIQUE_FLAPS: usize = 8;

/// A flap moved by up to this many ticks is still the same flap.
const NUDGE: u32 = 2;

const STRETCH_TICKS: u32 = 1024;
const FEWEST_FLAPS_IN_STRETCH: usize = 6;
/// Marks round ticks down to a multiple of this, so most nudges don't change them.
const CELL_TICKS: u32 = 16;

const EVIDENCE_OF_SAME_TICK: u32 = 2;
const EVIDENCE_OF_NUDGED_TICK: u32 = 1;
const DOUBT_OF_OTHER_TICK: u32 = 5;
/// A copy needs a point of evidence for each flap of the shorter run, within these bounds. Among
/// thousands of long runs, some agree for a while by chance.
const EVIDENCE_OF_COPY: (usize, usize) = (32, 96);

/// The mark of exactly these flaps, if there are too many for chance.
pub fn exact_mark(flaps: &[u32]) -> Option<i64> {
    (flaps.len() >= FEWEST_UNIQUE_FLAPS).then(|| mark(b"exact", flaps.iter().copied()))
}

/// The marks to store with a run.
pub fn marks(flaps: &[u32]) -> impl Iterator<Item = i64> {
    stretch_marks(flaps, 0).into_iter().chain(exact_mark(flaps))
}

/// The marks that a run's original would have, even if every flap has been moved along.
pub fn marks_of_originals(flaps: &[u32]) -> BTreeSet<i64> {
    (-(NUDGE as i32)..=NUDGE as i32).flat_map(|shift| stretch_marks(flaps, shift)).collect()
}

/// Whether `flaps` follow `original` for longer than two people would by chance.
pub fn resembles(flaps: &[u32], original: &[u32]) -> bool {
    let (least, most) = EVIDENCE_OF_COPY;
    let needed = flaps.len().min(original.len()).clamp(least, most) as u32;
    let mut evidence = 0;
    flaps.iter().any(|&tick| {
        let nearby = &original[original.partition_point(|&other| other + NUDGE < tick)..];
        let nearby = &nearby[..nearby.partition_point(|&other| other <= tick + NUDGE)];
        evidence = match nearby {
            [] => u32::saturating_sub(evidence, DOUBT_OF_OTHER_TICK),
            _ if nearby.contains(&tick) => evidence + EVIDENCE_OF_SAME_TICK,
            _ => evidence + EVIDENCE_OF_NUDGED_TICK,
        };
        evidence >= needed
    })
}

/// A mark for each of the first stretches and ever fewer after, so a long run has few.
fn stretch_marks(flaps: &[u32], shift: i32) -> Vec<i64> {
    let ticks: Vec<u32> = flaps.iter().map(|tick| tick.saturating_add_signed(shift)).collect();
    ticks
        .chunk_by(|one, next| one / STRETCH_TICKS == next / STRETCH_TICKS)
        .filter(|stretch| {
            let index = stretch[0] / STRETCH_TICKS;
            stretch.len() >= FEWEST_FLAPS_IN_STRETCH && (index < 4 || index.is_power_of_two())
        })
        .map(|stretch| mark(b"stretch", stretch.iter().map(|tick| tick / CELL_TICKS)))
        .collect()
}

fn mark(kind: &[u8], numbers: impl Iterator<Item = u32>) -> i64 {
    let mut hash = Sha256::new_with_prefix(kind);
    numbers.for_each(|number| hash.update(number.to_le_bytes()));
    i64::from_le_bytes(*hash.finalize().first_chunk().expect("a hash has 32 bytes"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_runs_may_agree_for_longer_than_short_ones() {
        let run = |flaps: u32, own_from: u32| -> Vec<u32> {
            (0..flaps).map(|index| index * 60 + if index < own_from { 0 } else { 30 }).collect()
        };
        for (flaps, fewest_of_a_copy) in [(20, 16), (60, 30), (500, 48)] {
            let original = run(1000, 1000);
            assert!(resembles(&run(flaps, fewest_of_a_copy), &original), "{flaps}");
            assert!(!resembles(&run(flaps, fewest_of_a_copy - 1), &original), "{flaps}");
        }
    }
}
