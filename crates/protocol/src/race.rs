//! The text messages on a race's WebSocket, `api/race`. Times are milliseconds on the server's
//! race clock, which has no fixed origin: a client learns it from [`ServerMessage::Pong`].

use crate::{Attend, Command, Format, HostControls, Hosting, Refusal, RoomCode};
use serde::{Deserialize, Serialize};
use wingbeat_sim::Ruleset;

/// How many must be present to start a race.
pub const MIN_RACERS: usize = 2;

/// How many seats a room has.
pub const MAX_RACERS: usize = 50;

/// How long after its tick a flap may reach the server.
pub const LATE_ALLOWANCE_MS: u64 = 1000;

/// How long before its tick a flap may reach the server, as clocks never agree exactly.
pub const EARLY_ALLOWANCE_MS: u64 = 250;

/// From a racer or a big screen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ClientMessage {
    /// Must come first, and only once.
    Join(Join),
    /// The same for a big screen.
    Attend(Attend),
    /// Only a room's host may send it.
    Command(Command),
    /// Asks for the server's time.
    Ping {
        /// The client's own time, which comes back in the answer.
        /// The game has one ping out at a time, and so leaves it out.
        #[serde(default)]
        #[cfg_attr(target_family = "wasm", serde(skip_serializing))]
        sent: f64,
    },
    /// Starts the first race or a rematch for all who are present. Ignored during a race. In a
    /// room with a host, only the host may send it.
    Start,
    /// The racer's bird flapped. Tick 0 needs no message, and a repeat is ignored.
    Flap {
        /// The race's number.
        race: u32,
        /// The flap's tick.
        tick: u32,
    },
    /// No more flaps will come, so the server needn't wait for late ones.
    Crashed {
        /// The race's number.
        race: u32,
    },
    /// Gives up the seat. A socket that merely closes keeps it for a while.
    Leave,
}

/// Takes a seat in a room, or returns to one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Join {
    /// Which room.
    pub room: RoomChoice,
    /// Shown to the room. The server's host sees it for a week.
    pub name: String,
    /// Says that the racer who had this name is renaming themselves, and keeps their seat.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub former_name: Option<String>,
    /// A random string in the form of a secret, one for each tab. Joining with it again returns
    /// to the same seat, but under another name it is another racer's.
    pub seat_key: String,
    /// The player's secret, if there is one. The server's host can ban it.
    pub secret: Option<String>,
    /// Which bird they fly as. It changes only the picture.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub look: u8,
}

/// A room to join.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RoomChoice {
    /// A new one, which races under these rules.
    New(Ruleset),
    /// One that exists.
    Code(RoomCode),
}

/// From the server.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ServerMessage {
    /// The answer to `Join`. `Roster` follows, then `Race` if one is under way, or else the
    /// last race's `Standings` if there was one.
    Welcome {
        /// The room's code.
        room: RoomCode,
        /// The rules of its races.
        ruleset: Ruleset,
        /// The id of the receiver's seat and bird.
        you: u32,
        /// The server's time, to use until the first `Pong`.
        now: u64,
    },
    /// The answer to `Attend`. The same messages follow as for a racer.
    Attending {
        /// The room's code.
        room: RoomCode,
        /// Whether the key is the host's.
        is_host: bool,
        /// The server's time, to use until the first `Pong`.
        now: u64,
    },
    /// In a room with a host: on arrival, before `Standings`, and whenever it changes.
    Hosting(Hosting),
    /// To a host's screens only, after each `Hosting`.
    Controls(HostControls),
    /// On arrival in a room that has come back, as after a restart of the server. Any race that
    /// was under way is void.
    Restarted,
    /// The answer to `Export`: the room's series as CSV.
    Results(String),
    /// The answer to `Ping`.
    Pong {
        /// As in the ping. A page knows when it asked, and so goes without the 13 KB of code that
        /// reads a fraction.
        #[cfg_attr(target_family = "wasm", serde(skip_deserializing))]
        sent: f64,
        /// The server's time.
        now: u64,
    },
    /// Everyone with a seat, in order of arrival, whenever that changes.
    Roster(Vec<Racer>),
    /// A race is counting down or under way. Whoever has no bird in it watches. It comes again
    /// when a bird is renamed or removed, and to a racer whose flap a timed round has refused.
    Race(Race),
    /// Newly accepted flaps as `(id, tick)`, in order. The receiver's own may be among them.
    Flaps(Vec<(u32, u32)>),
    /// The server has ruled a bird's flight over.
    Out {
        /// Whose.
        id: u32,
        /// How far it got.
        finish: Finish,
        /// How many birds are left.
        flying: u32,
    },
    /// The race is over. Best first.
    Standings(Vec<Standing>),
    /// The socket closes after this, unless the reason says that it stays open.
    Refused(Refusal),
}

/// Someone with a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Racer {
    /// Counts up from 0 in each room, so it can also pick a tint.
    pub id: u32,
    /// Their name.
    pub name: String,
    /// False while their connection is down.
    pub present: bool,
    /// Which bird they fly as. It changes only the picture.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub look: u8,
}

/// All that has happened in a race so far.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Race {
    /// Counts up from 1 in each room.
    pub number: u32,
    /// The course.
    pub seed: u64,
    /// The time of tick 0.
    pub start: u64,
    /// One for each racer who was present when the countdown began.
    pub birds: Vec<Bird>,
    /// Without it, the last bird flying wins, under the room's rules.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub format: Option<Format>,
}

/// A racer's flight.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bird {
    /// The racer's id.
    pub id: u32,
    /// The racer's name.
    pub name: String,
    /// The accepted flaps, starting with tick 0.
    pub flaps: Vec<u32>,
    /// Set once the flight is over.
    pub finish: Option<Finish>,
    /// Which bird they fly as. It changes only the picture.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub look: u8,
}

/// How far a bird got, by the server's simulation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Finish {
    /// Pipes passed.
    pub score: u32,
    /// Ticks flown.
    pub ticks: u32,
    /// Set if it reached a level's finish line.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub goal: Option<Goal>,
}

/// What tells birds apart at a finish line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Goal {
    /// Berries taken.
    pub berries: u32,
    /// Flaps made.
    pub flaps: u32,
}

/// A line of a race's result.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Standing {
    /// From 1, by ticks flown or as the race's [`Format`] says. Equals share a place.
    pub place: u32,
    /// The racer's id.
    pub id: u32,
    /// The racer's name.
    pub name: String,
    /// How far they got.
    pub finish: Finish,
}

fn is_usual(look: &u8) -> bool {
    *look == 0
}
