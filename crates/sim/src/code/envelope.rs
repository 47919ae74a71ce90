//! What every version of the replay code shares: its alphabet, its checksum and its limits.

use base64ct::{Base64UrlUnpadded, Encoding};
use crc::{CRC_32_ISO_HDLC, Crc, NoTable};

/// The most characters in a code: over five hours at ten flaps a second.
pub const MAX_CODE_LEN: usize = 300_000;

/// The latest tick at which a code may have a flap: over twelve hours in any ruleset.
pub const MAX_TICKS: u32 = 6_000_000;

const START: char = 'W';
const ESCAPE: char = '9';
/// No escaped text contains this, so a code that lacks it was cut off.
pub(crate) const END: &str = "9z";
/// Chat apps take `-` and `_` for markup, so each is written as [`ESCAPE`] and a letter.
const ESCAPED: [(char, char); 3] = [(ESCAPE, 'a'), ('-', 'b'), ('_', 'c')];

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
    #[error("this is not a replay code, nor a link with #r=, #watch= or #c=")]
    NotACode,
    /// It is in a course's link, and its run doesn't show that the course can be done.
    #[error("the run in this course's link doesn't reach the finish line")]
    Unfinished,
}

/// Adds the envelope, which is the same for every version: that is how a newer code is told from
/// a damaged one.
pub(crate) fn seal(mut bytes: Vec<u8>) -> String {
    bytes.extend_from_slice(&CHECKSUM.checksum(&bytes).to_le_bytes());
    let mut code = String::from(START);
    for symbol in Base64UrlUnpadded::encode_string(&bytes).chars() {
        match ESCAPED.iter().find(|(plain, _)| *plain == symbol) {
            Some(&(_, letter)) => code.extend([ESCAPE, letter]),
            None => code.push(symbol),
        }
    }
    code + END
}

pub(crate) fn unseal(code: &str) -> Result<Vec<u8>, CodeError> {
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
    let bytes = Base64UrlUnpadded::decode_vec(&base64).ok()?;
    let (content, checksum) = bytes.split_last_chunk()?;
    (CHECKSUM.checksum(content) == u32::from_le_bytes(*checksum)).then(|| content.to_vec())
}
