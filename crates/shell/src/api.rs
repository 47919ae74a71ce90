//! The server's HTTP routes, and why a request came to nothing.

use crate::json;
use crate::text::Text;
use crate::words::refusal;
use serde::de::DeserializeOwned;
use std::sync::atomic::{AtomicU32, Ordering};
use wingbeat_protocol::{NameChange, Reason, Refusal, Submission, TicketRequest};
use wingbeat_sim::{LinkKind, Ruleset};

/// A request to make. It comes back with its reply.
#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    /// Counts up, so that a slow reply can be told from a later one.
    pub number: u32,
    /// Whose request it is.
    pub secret: String,
    /// What is asked.
    pub request: Request,
}

/// What the game can ask of the server.
#[allow(missing_docs)]
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Tickets(TicketRequest),
    Submit(Submission),
    /// Asks whether the name is still the one that is `known` here.
    OwnName {
        known: String,
    },
    SetName(String),
    DeletePlayer,
    /// The rows `after` a rank, or else the top and those round the player.
    Board {
        ruleset: Ruleset,
        day: Option<u32>,
        after: Option<u32>,
    },
    /// The event that is on, or one by its number or name as an address has that.
    Event(Option<String>),
    /// As [`Request::Board`].
    EventBoard {
        event: u32,
        after: Option<u32>,
    },
    /// One that only a host's pages make. They spell it out, so that no player downloads how.
    Other {
        method: &'static str,
        route: String,
        body: Option<String>,
    },
    Flock {
        ruleset: Ruleset,
        day: u32,
    },
    Run {
        number: u64,
        kind: LinkKind,
        is_own: bool,
    },
}

/// What came of a [`Call`].
#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    /// The body that came with a status of 2xx.
    Success(String),
    /// The body that came with any other.
    Error(String),
    /// None came in time.
    Lost,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    /// No reply came, or one that isn't the server's, such as a proxy's error page.
    Unreachable,
    Refused(Refusal),
}

impl Call {
    pub fn new(secret: &str, request: Request) -> Call {
        static MADE: AtomicU32 = AtomicU32::new(0);
        Call { number: MADE.fetch_add(1, Ordering::Relaxed) + 1, secret: secret.into(), request }
    }
}

impl Request {
    /// Its method, its address relative to the page, and any JSON body.
    pub fn to_http(&self) -> (&'static str, String, Option<String>) {
        let (method, route, body) = match self {
            Request::Tickets(request) => ("POST", "tickets".into(), Some(json::write(request))),
            Request::Submit(submission) => ("POST", "runs".into(), Some(json::write(submission))),
            Request::OwnName { .. } => ("GET", "player".into(), None),
            Request::SetName(name) => {
                ("PUT", "player".into(), Some(json::write(&NameChange { name: name.clone() })))
            }
            Request::DeletePlayer => ("DELETE", "player".into(), None),
            Request::Board { ruleset, day, after } => {
                let query = match (day, after) {
                    (None, None) => String::new(),
                    (Some(day), None) => format!("?day={day}"),
                    (None, Some(rank)) => format!("?after={rank}"),
                    (Some(day), Some(rank)) => format!("?day={day}&after={rank}"),
                };
                ("GET", format!("boards/{ruleset}{query}"), None)
            }
            Request::Event(None) => ("GET", "event".into(), None),
            Request::Event(Some(wanted)) => ("GET", format!("event?event={wanted}"), None),
            Request::EventBoard { event, after } => {
                let query = after.map(|rank| format!("?after={rank}")).unwrap_or_default();
                ("GET", format!("events/{event}/board{query}"), None)
            }
            Request::Other { method, route, body } => (*method, route.clone(), body.clone()),
            Request::Flock { ruleset, day } => ("GET", format!("flocks/{ruleset}?day={day}"), None),
            Request::Run { number, .. } => ("GET", format!("runs/{number}"), None),
        };
        (method, format!("api/{route}"), body)
    }
}

impl Reply {
    /// An empty body is `()`.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T, Failure> {
        match self {
            Reply::Success(body) if body.is_empty() => {
                json::read("null").ok_or(Failure::Unreachable)
            }
            Reply::Success(body) => json::read(body).ok_or(Failure::Unreachable),
            Reply::Error(body) => {
                Err(json::read(body).map_or(Failure::Unreachable, Failure::Refused))
            }
            Reply::Lost => Err(Failure::Unreachable),
        }
    }
}

impl Failure {
    pub fn because(reason: Reason) -> Failure {
        Failure::Refused(reason.because(""))
    }

    pub fn is_temporary(&self) -> bool {
        self.reason().is_none_or(Reason::is_temporary)
    }

    pub fn reason(&self) -> Option<Reason> {
        match self {
            Failure::Unreachable => None,
            Failure::Refused(refusal) => Some(refusal.reason),
        }
    }

    /// In the player's language, or else in a newer server's own words.
    pub fn explain(&self) -> Text {
        let Failure::Refused(refusal) = self else { return refusal::UNREACHABLE.into() };
        Text::from(match refusal.reason {
            Reason::Malformed => refusal::MALFORMED,
            Reason::TooLarge => refusal::TOO_LARGE,
            Reason::NotFound => refusal::NOT_FOUND,
            Reason::BadSecret => refusal::BAD_SECRET,
            Reason::NameNeeded => refusal::NAME_NEEDED,
            Reason::Banned => refusal::BANNED,
            Reason::RateLimited => refusal::RATE_LIMITED,
            Reason::Busy => refusal::BUSY,
            Reason::StorageFailed => refusal::STORAGE_FAILED,
            Reason::ShuttingDown => refusal::SHUTTING_DOWN,
            Reason::TimedOut => refusal::TIMED_OUT,
            Reason::NameEmpty => refusal::NAME_EMPTY,
            Reason::NameTooLong => refusal::NAME_TOO_LONG,
            Reason::NameInvisible => refusal::NAME_INVISIBLE,
            Reason::NameDirection => refusal::NAME_DIRECTION,
            Reason::NameMarks => refusal::NAME_MARKS,
            Reason::NameRude => refusal::NAME_RUDE,
            Reason::RoomLocked => refusal::ROOM_LOCKED,
            Reason::RoomClosed => refusal::ROOM_CLOSED,
            Reason::Removed => refusal::REMOVED,
            Reason::BadReplay => refusal::BAD_REPLAY,
            Reason::PracticeRun => refusal::PRACTICE_RUN,
            Reason::NoScore => refusal::NO_SCORE,
            Reason::TooFast => refusal::TOO_FAST,
            Reason::CourseNotIssued => refusal::COURSE_NOT_ISSUED,
            Reason::TicketExpired => refusal::TICKET_EXPIRED,
            Reason::AnotherPlayersRun => refusal::ANOTHER_PLAYERS_RUN,
            Reason::WrongDay => refusal::WRONG_DAY,
            Reason::NoSuchRoom => refusal::NO_SUCH_ROOM,
            Reason::RoomFull => refusal::ROOM_FULL,
            Reason::RoomIdle => refusal::ROOM_IDLE,
            Reason::SeatTaken => refusal::SEAT_TAKEN,
            Reason::TooFewRacers => refusal::TOO_FEW_RACERS,
            Reason::FlapTooLate => refusal::FLAP_TOO_LATE,
            Reason::FlapTooEarly => refusal::FLAP_TOO_EARLY,
            _ => return refusal.message.clone().into(),
        })
    }
}

/// Milliseconds to wait after this many `failures` in a row: it doubles from a quarter of a second.
pub fn retry_delay(failures: u32, longest: u32) -> u32 {
    (125 << failures.clamp(1, 16)).min(longest)
}
