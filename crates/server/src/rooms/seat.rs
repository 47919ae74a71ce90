//! One racer's place in a room.

use super::link::SocketLink;
use crate::names;
use crate::secret::SecretHash;
use serde::{Deserialize, Serialize};
use wingbeat_protocol::Racer;

/// Stands in results for a name that is no longer shown.
pub const NO_NAME: &str = "🐦";

/// Someone who asks for a seat.
#[derive(Serialize, Deserialize)]
pub struct Guest {
    /// One for each tab.
    pub key: SecretHash,
    /// One for each browser. It is what a host bans.
    pub player: SecretHash,
    /// As typed.
    pub name: String,
    /// The name that they had, if they say that they are renaming themselves.
    #[serde(skip)]
    pub former_name: Option<String>,
    pub look: u8,
}

/// A racer's identity in a room, which outlasts their socket.
#[derive(Serialize, Deserialize)]
pub struct Seat {
    pub id: u32,
    pub guest: Guest,
    /// Unlike any other in the room.
    pub name: String,
    /// The name that a host has given them.
    pub chosen: Option<String>,
    pub exclusion: Option<Exclusion>,
    /// Counts the room's joins, and so says who came last.
    pub arrival: u32,
    /// Whether they are on the roster, if only as away.
    pub is_listed: bool,
    #[serde(skip)]
    pub link: Option<SocketLink>,
    #[serde(skip)]
    pub last_present: u64,
}

/// Who has put a racer out. Only the same can let them back.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Exclusion {
    ByRoomHost,
    ByServerHost,
}

impl Seat {
    pub fn new(id: u32, guest: Guest) -> Seat {
        Seat {
            id,
            guest,
            name: String::new(),
            chosen: None,
            exclusion: None,
            arrival: 0,
            is_listed: false,
            link: None,
            last_present: 0,
        }
    }

    /// A banned racer keeps their place in a finished series, but their name leaves it.
    pub fn shown_name(&self) -> &str {
        if self.exclusion == Some(Exclusion::ByServerHost) { NO_NAME } else { &self.name }
    }

    pub fn was_typed_as(&self, name: &str) -> bool {
        names::folded(&self.guest.name) == names::folded(name)
    }

    pub fn is_present(&self) -> bool {
        self.link.is_some()
    }

    pub fn is_on(&self, socket: u64) -> bool {
        self.link.as_ref().is_some_and(|link| link.socket == socket)
    }

    pub fn racer(&self) -> Racer {
        let (id, name, look) = (self.id, self.name.clone(), self.guest.look);
        Racer { id, name, present: self.is_present(), look }
    }
}
