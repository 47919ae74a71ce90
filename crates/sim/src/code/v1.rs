//! Version 1 of the replay code, for Classic and Drift.

use super::envelope::{CodeError, MAX_TICKS};
use crate::level::Level;
use crate::replay::Replay;
use crate::ruleset::Ruleset;

const VERSION: u8 = 1;
/// In the order of their numbers in the header.
pub const RULESETS: [Ruleset; 2] = [Ruleset::Classic, Ruleset::Drift];

const RULESET_SHIFT: u8 = 5;
const PRACTICE_FLAG: u8 = 0x10;
const SEED_LEN_MASK: u8 = 0x0f;

fn significant_bytes(seed: u64) -> u8 {
    (u64::BITS - seed.leading_zeros()).div_ceil(8) as u8
}

pub fn write(ruleset: Ruleset, seed: u64, practice: bool, flown: &[u32]) -> Vec<u8> {
    let seed_len = significant_bytes(seed);
    let practice = if practice { PRACTICE_FLAG } else { 0 };
    let mut bytes = vec![VERSION, (ruleset as u8) << RULESET_SHIFT | practice | seed_len];
    bytes.extend_from_slice(&seed.to_le_bytes()[..seed_len.into()]);

    let mut previous = 0;
    for &tick in flown.iter().filter(|&&tick| tick > 0) {
        // One byte is enough: no bird of these rulesets survives a fall of more than 254 ticks.
        bytes.push((tick - previous) as u8);
        previous = tick;
    }
    bytes
}

pub fn read(bytes: &[u8]) -> Result<Replay, CodeError> {
    let (header, rest) = match bytes {
        [VERSION, header, rest @ ..] => (*header, rest),
        [version, ..] if *version > VERSION => return Err(CodeError::TooNew),
        _ => return Err(CodeError::Altered),
    };
    let ruleset = RULESETS.get(usize::from(header >> RULESET_SHIFT));
    let ruleset = *ruleset.ok_or(CodeError::TooNew)?;

    let seed_len = header & SEED_LEN_MASK;
    let (seed, waits) = rest.split_at_checked(seed_len.into()).ok_or(CodeError::Altered)?;
    let seed = seed.iter().rev().fold(0, |seed, &byte| seed << 8 | u64::from(byte));
    if significant_bytes(seed) != seed_len {
        return Err(CodeError::Altered);
    }

    Ok(Replay {
        level: Level::endless(ruleset, seed),
        practice: header & PRACTICE_FLAG != 0,
        flaps: ticks_of(waits)?,
    })
}

/// The take-off, and a flap after each of these waits.
pub fn ticks_of(waits: &[impl Copy + Into<u32>]) -> Result<Vec<u32>, CodeError> {
    let mut flaps = Vec::with_capacity(waits.len() + 1);
    let mut tick = 0;
    flaps.push(tick);
    for &wait in waits {
        if wait.into() == 0 {
            return Err(CodeError::Altered);
        }
        tick = u32::saturating_add(tick, wait.into());
        flaps.push(tick);
    }
    if tick > MAX_TICKS { Err(CodeError::TooLarge) } else { Ok(flaps) }
}
