//! The bodies of HTTP requests and replies. Times are milliseconds since 1970 on the server's
//! clock, and a day is a UTC day counted from 1970-01-01.

use crate::EventPlacing;
use serde::{Deserialize, Serialize};
use wingbeat_sim::Ruleset;

/// The most characters in a name, as a reader would count them.
pub const MAX_NAME_LENGTH: usize = 20;

/// The request header for a player's secret. It leaves `Authorization` to a proxy's password.
pub const SECRET_HEADER: &str = "Wingbeat-Secret";

/// Whether `text` has the form of a secret. 22 characters of base64 hold 128 bits.
pub fn is_secret(text: &str) -> bool {
    (22..=128).contains(&text.len())
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
}

/// The most rows in a page of a board.
pub const PAGE_ROWS: usize = 50;

/// The most courses that one request may ask for.
pub const MAX_TICKETS: u8 = 20;

/// Asks for courses to fly: `POST api/tickets`. It needs a secret, but no name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct TicketRequest {
    /// `classic`, `drift` or `breeze`.
    #[cfg_attr(feature = "openapi", schema(value_type = String, pattern = "^(classic|drift|breeze)$"))]
    pub ruleset: Ruleset,
    /// Today or tomorrow, for that day's course. Without it, the courses are random.
    pub day: Option<u32>,
    /// How many random courses, from 1 (the default) to 20. A day has one course.
    pub count: Option<u8>,
}

/// The reply to a request for courses.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Tickets {
    /// The server's time.
    pub now: u64,
    /// One for each course.
    pub tickets: Vec<Ticket>,
}

/// The server's word that it gave a course to the holder of a secret. It serves for any number
/// of runs on that course.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Ticket {
    /// The course. It is below 2^48, so exact as a JSON number.
    pub seed: u64,
    /// To be sent back with the run.
    pub token: String,
    /// A run must arrive by this time plus its own length.
    pub expires: u64,
}

/// A run for the boards: `POST api/runs`. Sending it again changes nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Submission {
    /// The token of the course's ticket.
    pub ticket: String,
    /// The replay code.
    pub replay: String,
    /// How many milliseconds ago the run ended, if it has had to wait. Events go by this.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub age: Option<u64>,
}

/// The reply to a submission, sent once whatever it changed is on disk.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Receipt {
    /// The score that the server computed.
    pub score: u32,
    /// The player's row on the all-time board.
    pub all_time: Placing,
    /// The player's row on the day's board, if the ticket was for a daily course.
    pub daily: Option<Placing>,
    /// The player's row in each event that the run counts for.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub events: Vec<EventPlacing>,
}

/// Where a player stands on one board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Placing {
    /// From 1.
    pub rank: u32,
    /// How many rows the board has.
    pub players: u32,
    /// The score of the player's row.
    pub best: u32,
    /// Whether the row shows the run just submitted.
    pub this_run: bool,
}

/// Picks a name or changes it: `PUT api/player`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct NameChange {
    /// As typed.
    pub name: String,
}

/// Someone who has picked a name: `GET api/player`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Player {
    /// The number by which the host knows them. Names need not be unique.
    pub id: u64,
    /// With its spaces tidied, in Unicode's form NFC.
    pub name: String,
}

/// A leaderboard: `GET api/boards/RULESET`, with `?day=N` for a daily one and `?after=RANK` for a
/// page of further rows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Board {
    /// How many rows the whole board has.
    pub players: u32,
    /// The first ten rows, or in a page up to 50 rows after that rank.
    pub top: Vec<Row>,
    /// The caller's row and three on each side, less any that are in `top`. Empty in a page.
    #[serde(rename = "around")]
    pub near_caller: Vec<Row>,
    /// How many rows after the tenth have the same score as it. 0 in a page.
    #[serde(default)]
    pub tied_below: u32,
    /// The caller's claim code, if they have a row on an event's board.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub claim: Option<String>,
}

/// A player's best run on a board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Row {
    /// From 1. Of equal scores, the one that arrived first ranks higher.
    pub rank: u32,
    /// The player's name.
    pub name: String,
    /// The run's score.
    pub score: u32,
    /// The run's number, for `GET api/runs/NUMBER`.
    pub run: u64,
    /// Whether this is the caller's row.
    pub you: bool,
}

/// A run to watch or race: `GET api/runs/NUMBER`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Run {
    /// Who flew it.
    pub name: String,
    /// Its score.
    pub score: u32,
    /// Its replay code.
    pub replay: String,
}

/// Other players' runs of a daily course: `GET api/flocks/RULESET?day=N`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Flock {
    /// How many rows the day's board has.
    pub players: u32,
    /// Up to 100, best first: the leaders and those nearest to the caller.
    pub runs: Vec<FlockRun>,
}

/// One ghost of a flock.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct FlockRun {
    /// Its rank on the day's board.
    pub rank: u32,
    /// Who flew it.
    pub name: String,
    /// Its score.
    pub score: u32,
    /// Its replay code.
    pub replay: String,
}
