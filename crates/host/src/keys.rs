//! The keys that make a browser a host's, and what else arrives in its address.

use percent_encoding::percent_decode_str;
use serde::{Deserialize, Serialize};
use wingbeat_protocol::{RoomCode, is_secret};
use wingbeat_shell::links;
use wingbeat_shell::storage::{Document, StorageError, from_json, to_json};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
pub struct Keys {
    version: u32,
    /// That of the host's page.
    pub server: Option<String>,
    /// The one with which this browser opens rooms.
    pub rooms: Option<String>,
    /// The last that it opened.
    pub room: Option<RoomCode>,
}

impl Default for Keys {
    fn default() -> Self {
        Keys { version: VERSION, server: None, rooms: None, room: None }
    }
}

impl Document for Keys {
    const KEY: &'static str = "wingbeat.host";

    fn parse(text: &str) -> Result<Self, StorageError> {
        from_json(text, VERSION)
    }

    fn to_text(&self) -> String {
        to_json(self)
    }
}

/// The key in a link with `#key=`, whatever follows it. It is an error if that can be no key.
pub fn in_link(link: &str) -> Option<Result<String, ()>> {
    let link = percent_decode_str(link).decode_utf8_lossy();
    let (_, rest) = link.split_once("#key=")?;
    let key =
        rest.split(|next: char| !next.is_ascii_alphanumeric() && !"-_".contains(next)).next()?;
    Some(if is_secret(key) { Ok(key.into()) } else { Err(()) })
}

/// The value of `event=`, as the address has it.
pub fn wanted_event(address: &str) -> Option<String> {
    links::split(address).1.find_map(|parameter| parameter.strip_prefix("event=")).map(String::from)
}

/// A key must not stay on show in the address bar, nor in the browser's history.
pub fn without_fragment(address: &str) -> String {
    let (page, parameters) = links::split(address);
    let query = parameters.collect::<Vec<_>>().join("&");
    if query.is_empty() { page.into() } else { format!("{page}?{query}") }
}
