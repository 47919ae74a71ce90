//! A room's link, `#room=CODE`, and its code as people read and paste it.

use percent_encoding::percent_decode_str;
use wingbeat_protocol::{BadRoomCode, RoomCode};

const PREFIX: &str = "room=";

pub fn fragment(room: RoomCode) -> String {
    format!("#{PREFIX}{room}")
}

/// In two groups, for reading aloud.
pub fn spaced(room: RoomCode) -> String {
    let mut digits = room.to_string();
    digits.insert(3, ' ');
    digits
}

/// The room in a link or its fragment, or `None` if it isn't a room's link.
pub fn in_link(text: &str) -> Option<Result<RoomCode, BadRoomCode>> {
    let bytes: Vec<u8> = percent_decode_str(text).collect();
    let text = String::from_utf8_lossy(&bytes);
    let mut parts = text.split_once('#')?.1.split(['&', '?', '#']);
    let code = parts.find_map(|part| part.trim_start().strip_prefix(PREFIX))?;
    // A pasted message may go on after the link.
    let first_word = code.split_whitespace().next().unwrap_or_default();
    Some(first_word.parse().or_else(|_| code.parse()))
}

/// What was typed or pasted as a code: the digits, or the whole link.
pub fn read(typed: &str) -> Result<RoomCode, BadRoomCode> {
    in_link(typed).unwrap_or_else(|| typed.parse())
}
