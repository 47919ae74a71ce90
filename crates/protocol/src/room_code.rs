//! The code by which people find a room.

use serde::{Deserialize, Serialize};
use std::{fmt, str::FromStr};

/// Six digits: they can be read aloud in any language and typed on any keyboard.
///
/// ```
/// use wingbeat_protocol::RoomCode;
///
/// let code: RoomCode = " 4o7-l23.".parse().unwrap();
/// assert_eq!(code.to_string(), "407123");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct RoomCode(u32);

/// Text that is not a [`RoomCode`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BadRoomCode;

const DIGITS: usize = 6;

/// The zeros of the digits that keyboards type: ASCII, full-width, Arabic, Persian, Devanagari.
const ZEROS: [char; 5] = ['0', '０', '٠', '۰', '०'];

impl RoomCode {
    /// The code that a random number picks. It never starts with a zero, which people drop.
    pub fn from_random(random: u64) -> Self {
        RoomCode(100_000 + (random % 900_000) as u32)
    }
}

impl FromStr for RoomCode {
    type Err = BadRoomCode;

    /// Skips spaces and punctuation, and reads letters that look like 0 or 1 as those digits.
    fn from_str(typed: &str) -> Result<Self, BadRoomCode> {
        let mut symbols = typed.chars().filter(|symbol| symbol.is_alphanumeric());
        let mut code = 0;
        for _ in 0..DIGITS {
            code = code * 10 + symbols.next().and_then(digit).ok_or(BadRoomCode)?;
        }
        symbols.next().map_or(Ok(RoomCode(code)), |_| Err(BadRoomCode))
    }
}

fn digit(symbol: char) -> Option<u32> {
    match symbol {
        'o' | 'O' => Some(0),
        'i' | 'I' | 'l' | 'L' => Some(1),
        _ => ZEROS
            .into_iter()
            .filter_map(|zero| u32::from(symbol).checked_sub(zero.into()))
            .find(|&value| value < 10),
    }
}

impl fmt::Display for RoomCode {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:0DIGITS$}", self.0)
    }
}

impl TryFrom<String> for RoomCode {
    type Error = BadRoomCode;

    fn try_from(typed: String) -> Result<Self, BadRoomCode> {
        typed.parse()
    }
}

impl From<RoomCode> for String {
    fn from(code: RoomCode) -> String {
        code.to_string()
    }
}

impl fmt::Display for BadRoomCode {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a room code has six digits")
    }
}

impl std::error::Error for BadRoomCode {}
