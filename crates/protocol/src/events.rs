//! Events: boards with a start and an end, and the kiosks that serve their visitors.

use crate::{Placing, Submission};
use serde::{Deserialize, Serialize};
use wingbeat_sim::Ruleset;

/// The most tries that a kiosk gives a visitor.
pub const MAX_TRIES: u8 = 10;

/// An event as its host describes it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct EventPlan {
    /// Up to 60 characters. No two events share one.
    pub name: String,
    /// `classic`, `drift` or `breeze`.
    #[cfg_attr(feature = "openapi", schema(value_type = String, pattern = "^(classic|drift|breeze)$"))]
    pub ruleset: Ruleset,
    /// When it starts, on the clocks of its time zone, like `2031-05-17T09:00`.
    pub start: String,
    /// When it ends, written like `start`.
    pub end: String,
    /// Like `Europe/Lisbon`.
    pub time_zone: String,
    /// Up to 140 characters. It may be empty.
    pub prize: String,
    /// A web address for the prize line. It may be empty.
    pub link: String,
    /// Whether only runs from the event's own kiosks count.
    pub kiosks_only: bool,
    /// How many tries a kiosk gives a visitor, from 1 to 10.
    pub tries: u8,
}

/// A stored event.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Event {
    /// Its number.
    pub id: u32,
    /// As tidied by the server.
    pub plan: EventPlan,
    /// Runs that begin from this time count.
    pub starts: u64,
    /// Runs that begin from this time don't.
    pub ends: u64,
}

/// The reply to `GET api/event`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct EventInView {
    /// The server's time.
    pub now: u64,
    /// A kiosk's own, or the one that was asked for, or the one that is on.
    pub event: Option<Event>,
    /// Whether the caller is a kiosk that the host has opened for it.
    pub is_kiosk: bool,
    /// Each event that is on or near, or that the caller has lately flown in. The nearest is first.
    #[serde(default)]
    pub on_show: Vec<EventOnShow>,
}

/// An event whose board a player may want to see.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct EventOnShow {
    /// The event.
    pub event: Event,
    /// Whether the caller is on its board.
    pub has_row: bool,
}

/// Where a player stands in an event.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct EventPlacing {
    /// The event's number.
    pub event: u32,
    /// The player's row on its board.
    pub placing: Placing,
}

/// A run from a kiosk: `POST api/visitors`. Sending it again changes nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct VisitorRun {
    /// A new secret, which makes the visitor a player of their own.
    pub visitor: String,
    /// As typed.
    pub name: String,
    /// On a ticket for a random course that went to the kiosk.
    pub run: Submission,
    /// When it ended, for a kiosk whose own clock may have been changed since.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ended: Option<EndTime>,
}

/// When a run ended on the server's clock, as well as a kiosk could tell at the time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct EndTime {
    /// The server's last known time, plus all that the kiosk has counted since. That is exact,
    /// unless the kiosk has been asleep or shut.
    pub earliest: u64,
    /// The device's date, less its last known error.
    pub estimate: u64,
}

/// What a winner is recognised by, from the SHA-256 of their secret. With no vowel or digit, it is
/// never a word, and no spreadsheet takes it for a number or a date.
pub fn claim_code(secret_hash: &[u8; 32]) -> String {
    const LETTERS: &[u8] = b"BCDFGHJKMNPQRSTVWXZ";
    let letter = |byte: &u8| char::from(LETTERS[usize::from(*byte) % LETTERS.len()]);
    let mut code: String = secret_hash.iter().rev().take(6).map(letter).collect();
    code.insert(3, '-');
    code
}
