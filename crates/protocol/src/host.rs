//! The bodies of the routes under `api/host`, which take the host's key in place of a secret.

use crate::Event;
use serde::{Deserialize, Serialize};

/// The reply to `GET api/host`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Overview {
    /// The server's time.
    pub now: u64,
    /// The latest first.
    pub events: Vec<EventSummary>,
    /// How names are screened.
    pub screening: Screening,
    /// The last 100 that can be undone, the latest first.
    pub changes: Vec<Change>,
    /// The time of the latest daily backup.
    pub last_backup: Option<u64>,
}

/// Something that a host has done, which can be undone for a week.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Change {
    /// Its number.
    pub id: u64,
    /// When, on the server's clock.
    pub made: u64,
    /// What was done.
    pub kind: ChangeKind,
    /// To what: a name, `OLD → NEW` for a player's new one, a kiosk's number, or nothing.
    pub subject: String,
    /// An edit that has been undone stays in the list, so that it can be made again.
    pub is_undone: bool,
}

/// What a [`Change`] did.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum ChangeKind {
    PlayerRemoved,
    PlayerBanned,
    PlayerRenamed,
    EventDeleted,
    EventEdited,
    KioskClosed,
    WordsEdited,
    KeyReplaced,
}

/// The body of `PATCH api/host/changes/ID`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct UndoRequest {
    /// True undoes the change. False makes an undone edit again.
    pub is_undone: bool,
}

/// An event as its host sees it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct EventSummary {
    /// The event.
    pub event: Event,
    /// How many rows its board has.
    pub players: u32,
    /// Those that are open.
    pub kiosks: Vec<Kiosk>,
}

/// A kiosk that the host has opened.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Kiosk {
    /// Its number.
    pub id: u32,
}

/// A kiosk that has just been opened. Its key is never shown again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct KioskKey {
    /// Its number.
    pub id: u32,
    /// The secret of its requests.
    pub key: String,
}

/// The host's key, after a request that may have replaced it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct HostKey {
    /// The secret of the host's requests.
    pub key: String,
}

/// Which new names are refused.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Screening {
    /// Whether the built-in list of rude words applies.
    pub built_in: bool,
    /// The host's own words, parted by commas or lines.
    pub refused: String,
    /// Words that the built-in list must let pass, in the same form.
    pub allowed: String,
}

impl Default for Screening {
    fn default() -> Self {
        Screening { built_in: true, refused: String::new(), allowed: String::new() }
    }
}

/// A player as the host's page lists them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct PlayerLine {
    /// What the host's changes take.
    pub id: u64,
    /// Their name on the boards, or else in their last race.
    pub name: String,
    /// Their name in their last race, if that was another.
    pub raced_as: Option<String>,
    /// Their claim code.
    pub claim: String,
    /// Whether they are banned.
    pub banned: bool,
    /// In a list of an event, their rank.
    pub rank: Option<u32>,
    /// Their best score in that event, or else in any ruleset.
    pub score: Option<u32>,
}

/// The body of `PATCH api/host/players/ID`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum PlayerChange {
    /// Gives them this name.
    Name(String),
    /// Bans them, or lifts the ban.
    Banned(bool),
}

/// The reply to `GET api/invitations`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Invitations {
    /// The game's addresses on the server's network, the likeliest first.
    pub addresses: Vec<String>,
    /// Only for the browser that the program has opened on its own computer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub owner: Option<OwnersView>,
}

/// What the person at the server's computer is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct OwnersView {
    /// Whether the local network has yet to be let in.
    pub is_private: bool,
    /// Whether any other device has connected.
    pub has_visitors: bool,
}
