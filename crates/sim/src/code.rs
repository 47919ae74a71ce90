//! A replay as text. docs/REPLAYS.md describes the format.

use crate::{Replay, Ruleset, World};
use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use crc::{CRC_32_ISO_HDLC, Crc, NoTable};

/// The most characters in a code: over five hours at ten flaps a second.
pub const MAX_CODE_LEN: usize = 300_000;

/// The latest tick at which a code may have a flap: over twelve hours in either ruleset.
pub const MAX_TICKS: u32 = 6_000_000;

const VERSION: u8 = 1;
const START: char = 'W';
const ESCAPE: char = '9';
/// No escaped text contains this, so a code that lacks it was cut off.
pub(crate) const END: &str = "9z";
/// Chat apps take `-` and `_` for markup, so each is written as [`ESCAPE`] and a letter.
const ESCAPED: [(char, char); 3] = [(ESCAPE, 'a'), ('-', 'b'), ('_', 'c')];

const RULESET_SHIFT: u8 = 5;
const PRACTICE_FLAG: u8 = 0x10;
const SEED_LEN_MASK: u8 = 0x0f;

const CHECKSUM: Crc<u32, NoTable> = Crc::<u32, NoTable>::new(&CRC_32_ISO_HDLC);

/// Why a text is not a replay.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CodeError {
    /// Its end is missing.
    #[error("the replay code is cut off: copy the whole link again")]
    CutOff,
    /// It is not what the game wrote.
    #[error("the replay code has been altered: ask for the link again")]
    Altered,
    /// It is whole, but its format or ruleset is unknown to this release.
    #[error("the replay code is from a newer Wingbeat: update to read it")]
    TooNew,
    /// It is past [`MAX_CODE_LEN`], [`MAX_TICKS`] or [`MAX_LINK_LEN`](crate::MAX_LINK_LEN).
    #[error(
        "the replay code is too large: the limits are {MAX_CODE_LEN} characters \
         and {MAX_TICKS} ticks"
    )]
    TooLarge,
    /// It neither starts nor ends like a code.
    #[error("this is not a replay code, nor a link with #r= or #watch=")]
    NotACode,
}

impl Replay {
    /// The one code of this run, in ASCII letters and digits. Flaps that never take effect, such
    /// as those after the crash, are left out.
    pub fn to_code(&self) -> String {
        let seed_len = significant_bytes(self.seed);
        let practice = if self.practice { PRACTICE_FLAG } else { 0 };
        let mut bytes = vec![VERSION, (self.ruleset as u8) << RULESET_SHIFT | practice | seed_len];
        bytes.extend_from_slice(&self.seed.to_le_bytes()[..seed_len.into()]);

        let mut previous = 0;
        let flown = &self.flaps[..self.play_to_end().flaps_done()];
        for &tick in flown.iter().filter(|&&tick| tick > 0) {
            // One byte is enough: no bird survives a fall of more than 254 ticks.
            bytes.push((tick - previous) as u8);
            previous = tick;
        }
        seal(bytes)
    }

    /// Reads exactly what [`to_code`](Self::to_code) writes. For text that a person has handled,
    /// use [`from_link`](Self::from_link).
    pub fn from_code(code: &str) -> Result<Replay, CodeError> {
        Ok(verify_code(code)?.0)
    }

    /// Reads a code that [`from_code`](Self::from_code) has accepted before, many times faster: it
    /// doesn't fly the run to look for flaps after the crash.
    pub fn from_trusted_code(code: &str) -> Result<Replay, CodeError> {
        parse(&unseal(code)?)
    }
}

/// A code's run and how it ends. Only flying it shows whether a flap comes after the crash.
pub(crate) fn verify_code(code: &str) -> Result<(Replay, World), CodeError> {
    let replay = Replay::from_trusted_code(code)?;
    let end = replay.play_to_end();
    if end.flaps_done() < replay.flaps.len() {
        return Err(CodeError::Altered);
    }
    Ok((replay, *end.world()))
}

fn significant_bytes(seed: u64) -> u8 {
    (u64::BITS - seed.leading_zeros()).div_ceil(8) as u8
}

fn parse(bytes: &[u8]) -> Result<Replay, CodeError> {
    let (header, rest) = match bytes {
        [VERSION, header, rest @ ..] => (*header, rest),
        [version, ..] if *version > VERSION => return Err(CodeError::TooNew),
        _ => return Err(CodeError::Altered),
    };
    let ruleset = Ruleset::ALL.get(usize::from(header >> RULESET_SHIFT));
    let ruleset = *ruleset.ok_or(CodeError::TooNew)?;

    let seed_len = header & SEED_LEN_MASK;
    let (seed, waits) = rest.split_at_checked(seed_len.into()).ok_or(CodeError::Altered)?;
    let seed = seed.iter().rev().fold(0, |seed, &byte| seed << 8 | u64::from(byte));
    if significant_bytes(seed) != seed_len || waits.contains(&0) {
        return Err(CodeError::Altered);
    }

    let mut flaps = Vec::with_capacity(waits.len() + 1);
    let mut tick = 0;
    flaps.push(tick);
    for &wait in waits {
        tick += u32::from(wait);
        flaps.push(tick);
    }
    if tick > MAX_TICKS {
        return Err(CodeError::TooLarge);
    }
    Ok(Replay { ruleset, seed, practice: header & PRACTICE_FLAG != 0, flaps })
}

/// Adds the envelope, which is the same for every version: that is how a newer code is told from
/// a damaged one.
fn seal(mut bytes: Vec<u8>) -> String {
    bytes.extend_from_slice(&CHECKSUM.checksum(&bytes).to_le_bytes());
    let mut code = String::from(START);
    for symbol in URL_SAFE_NO_PAD.encode(bytes).chars() {
        match ESCAPED.iter().find(|(plain, _)| *plain == symbol) {
            Some(&(_, letter)) => code.extend([ESCAPE, letter]),
            None => code.push(symbol),
        }
    }
    code + END
}

fn unseal(code: &str) -> Result<Vec<u8>, CodeError> {
    if code.len() > MAX_CODE_LEN {
        return Err(CodeError::TooLarge);
    }
    let has_end = code.contains(END);
    let Some(rest) = code.strip_prefix(START) else {
        return Err(match code {
            "" => CodeError::CutOff,
            _ if has_end => CodeError::Altered,
            _ => CodeError::NotACode,
        });
    };
    if let Some(body) = rest.strip_suffix(END) {
        return checked_bytes(body).ok_or(CodeError::Altered);
    }
    let end_start = rest.char_indices().nth_back(END.len() - 1);
    let only_end_differs = end_start.and_then(|(at, _)| checked_bytes(&rest[..at]));
    Err(if has_end || only_end_differs.is_some() { CodeError::Altered } else { CodeError::CutOff })
}

/// The bytes of the text between [`START`] and [`END`], if their checksum holds.
fn checked_bytes(body: &str) -> Option<Vec<u8>> {
    let mut base64 = String::with_capacity(body.len());
    let mut symbols = body.chars();
    while let Some(symbol) = symbols.next() {
        base64.push(match symbol {
            ESCAPE => {
                let next = symbols.next()?;
                ESCAPED.iter().find(|(_, letter)| *letter == next)?.0
            }
            _ if symbol.is_ascii_alphanumeric() => symbol,
            _ => return None,
        });
    }
    let bytes = URL_SAFE_NO_PAD.decode(base64).ok()?;
    let (content, checksum) = bytes.split_last_chunk()?;
    (CHECKSUM.checksum(content) == u32::from_le_bytes(*checksum)).then(|| content.to_vec())
}
