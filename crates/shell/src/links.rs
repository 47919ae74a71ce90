//! Every kind of link that leads into the game, read as people really paste them.

use crate::playfield::value_of;
use crate::text::Key;
use crate::words::link;
use percent_encoding::percent_decode_str;
use wingbeat_journey::{KnownLevel, UnknownLevel};
use wingbeat_protocol::{BadRoomCode, RoomCode};
use wingbeat_sim::{CodeError, Link, MAX_LINK_LEN};

pub const LEVEL_PREFIX: &str = "level=";
pub const PRACTICE_PARAMETER: &str = "mode=practice";
/// The service worker adds it, when it leads back from a page that needs the network.
pub const OFFLINE_PARAMETER: &str = "offline=page";
const ROOM_PREFIX: &str = "room=";
/// Once by a chat app, and once more by the redirect that a mail filter wraps around that.
const PERCENT_ENCODING_LAYERS: usize = 2;

/// Where a link leads.
pub enum Destination {
    Run(Link),
    Room(Result<RoomCode, BadRoomCode>),
    Level(Result<KnownLevel, UnknownLevel>),
}

impl Destination {
    /// Looks in the whole address, since an app may have encoded the `#` and left it in the query.
    pub fn find(address: &str, today: u32) -> Option<Destination> {
        Link::find(address)
            .map(Destination::Run)
            .or_else(|| room_in(address).map(Destination::Room))
            .or_else(|| {
                let id = value_of(LEVEL_PREFIX, address)?;
                Some(Destination::Level(KnownLevel::parse_on(&id, today)))
            })
    }
}

/// The page's own address, and the parameters of its query, without any link.
pub fn split(address: &str) -> (&str, impl Iterator<Item = &str>) {
    let end = ["#", "%23", "%2523"].iter().filter_map(|hash| address.find(hash)).min();
    let own = &address[..end.unwrap_or(address.len())];
    let (page, query) = own.split_once('?').unwrap_or((own, ""));
    (page, query.split('&').filter(|parameter| !parameter.is_empty()))
}

/// A message may go on straight after it.
pub fn has_parameter(address: &str, wanted: &str) -> bool {
    split(address).1.any(|parameter| parameter.starts_with(wanted))
}

/// Whether `address` asks for one of a host's screens. The loader tells in the same way.
pub fn is_host_screen(address: &str) -> bool {
    let mut names = split(address).1.filter_map(|parameter| parameter.split('=').next());
    names.any(|name| name == "screen" || name == "kiosk")
}

pub fn room_fragment(room: RoomCode) -> String {
    format!("#{ROOM_PREFIX}{room}")
}

/// In two groups, for reading aloud.
pub fn spaced(room: RoomCode) -> String {
    let mut digits = room.to_string();
    digits.insert(3, ' ');
    digits
}

/// What was typed or pasted as a room's code: the digits, or the whole link.
pub fn typed_room(typed: &str) -> Result<RoomCode, BadRoomCode> {
    room_in(typed).unwrap_or_else(|| typed.parse())
}

/// What the player is told of a link that holds no run.
pub fn explain_bad_link(error: CodeError) -> Key {
    match error {
        CodeError::CutOff => link::CUT_OFF,
        CodeError::Altered => link::ALTERED,
        CodeError::TooNew => link::TOO_NEW,
        CodeError::TooLarge => link::TOO_LARGE,
        CodeError::Unfinished => link::UNFINISHED,
        _ => link::NOT_A_CODE,
    }
}

fn room_in(text: &str) -> Option<Result<RoomCode, BadRoomCode>> {
    let mut text = text[..text.floor_char_boundary(MAX_LINK_LEN)].to_owned();
    for _ in 0..PERCENT_ENCODING_LAYERS {
        text = percent_decode_str(&text).decode_utf8_lossy().into();
    }
    let mut parts = text.split_once('#')?.1.split(['&', '?', '#']);
    let rest = parts.find_map(|part| part.trim_start().strip_prefix(ROOM_PREFIX))?;
    // A message may go on after the link, in some scripts with no space. A seventh digit is no word.
    let ends = rest.char_indices().filter(|(_, next)| !next.is_numeric()).map(|(end, _)| end);
    let mut codes = ends.take(16).chain([rest.len()]).map(|end| rest[..end].parse());
    Some(codes.find(Result::is_ok).unwrap_or(Err(BadRoomCode)))
}
