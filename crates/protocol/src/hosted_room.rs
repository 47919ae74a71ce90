//! What a room with a host adds to the messages of a race.

use crate::{Racer, RoomChoice, RoomCode};
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;
use wingbeat_journey::KnownLevel;
use wingbeat_sim::{DIFFICULTIES, Level, Ruleset};

/// The most rounds in a series.
pub const MAX_ROUNDS: u8 = 10;

/// How long a timed round may be.
pub const ROUND_SECONDS: RangeInclusive<u16> = 5..=300;

/// Puts a big screen in a room. It comes in place of `Join`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attend {
    /// Which room. A new one has the sender as its host.
    pub room: RoomChoice,
    /// A random string in the form of a secret. The one that made the room is its host's, and any
    /// other only watches.
    pub key: String,
}

/// From a room's host, who also sends `Start`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    /// How the next rounds are flown.
    Format(Format),
    /// How many rounds the series has. Those already flown stay. Once the series is decided, it is
    /// for the next.
    Rounds(u8),
    /// Whether newcomers are refused. Whoever has had a seat can return to it.
    Lock(bool),
    /// Names to hand out in place of those that racers type. With none, the typed ones are back.
    Aliases(Vec<String>),
    /// Gives a racer another name.
    Rename {
        /// The racer's id.
        id: u32,
        /// As typed.
        name: String,
    },
    /// Puts a racer out of the room, and out of the series unless that is decided.
    Remove {
        /// The racer's id.
        id: u32,
    },
    /// Gives a removed racer their seat and points back.
    LetBack {
        /// The racer's id.
        id: u32,
    },
    /// Takes back what [`HostControls::undo`] names.
    Undo,
    /// Ends the round as it stands.
    EndRound,
    /// Begins a new series. The results of the last one stay in the export.
    NewSeries,
    /// Asks for `Results`.
    Export,
    /// The same, for a spreadsheet that writes a decimal comma.
    ExportWithSemicolons,
    /// Ends the room. For a week, its host can export its results or open it again.
    Close,
}

/// What only a room's host is told.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct HostControls {
    /// The length of the series, or once that is decided, of the next.
    pub rounds: u8,
    /// The least that `rounds` can be set to.
    pub fewest_rounds: u8,
    /// The latest thing that can be taken back. The start of a round settles all before it.
    pub undo: Option<Undoable>,
    /// Those whom the host has put out, and can let back at any time.
    pub removed: Vec<Racer>,
}

/// What a host can take back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Undoable {
    /// Putting a racer out.
    Removal,
    /// Renaming one.
    Rename,
    /// Deciding a series early, by making it as short as the rounds flown.
    Rounds,
    /// Beginning a new series.
    NewSeries,
    /// Ending a round early. Its points are dropped, and it is flown again.
    EndRound,
    /// Dropping those points.
    DroppedRound,
}

/// A room that has ended in the last week, in the reply to `GET api/rooms`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct EndedRoom {
    /// What the other routes take. A code may be used again, and this never is.
    pub id: u64,
    /// The code that it had.
    #[cfg_attr(feature = "openapi", schema(value_type = String))]
    pub code: RoomCode,
    /// When it ended, in milliseconds since 1970.
    pub ended: u64,
    /// How many rounds it has flown, in all of its series.
    pub rounds: u32,
}

/// How a round is flown and won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    /// The longest flight wins.
    LastFlying(Ruleset),
    /// Most pipes wins. A bird that has crashed comes back with a flap.
    Timed {
        /// The rules.
        ruleset: Ruleset,
        /// How long it lasts.
        seconds: u16,
    },
    /// The furthest flight wins. Of those who finish, most berries, and then fewest flaps.
    Level(KnownLevel),
    /// The same on a new level in each round, made from the race's seed at this difficulty.
    Generated(u8),
}

impl Format {
    /// What is flown in a race with this seed.
    pub fn level(self, seed: u64) -> Level {
        match self {
            Format::LastFlying(ruleset) | Format::Timed { ruleset, .. } => {
                Level::endless(ruleset, seed)
            }
            Format::Level(id) => id.level(),
            Format::Generated(difficulty) => {
                Level::generate(seed, difficulty.clamp(*DIFFICULTIES.start(), *DIFFICULTIES.end()))
            }
        }
    }

    /// The physics.
    pub fn ruleset(self) -> Ruleset {
        self.level(0).physics()
    }

    /// The tick at which a timed round ends.
    pub fn last_tick(self) -> Option<u32> {
        let Format::Timed { ruleset, seconds } = self else { return None };
        Some(ruleset.rules().ticks_in(1000 * u64::from(seconds)) as u32)
    }
}

/// What the host has chosen, and how the series stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hosting {
    /// That of the next round.
    pub format: Format,
    /// How many rounds the series has.
    pub rounds: u8,
    /// How many of them are over.
    pub flown: u8,
    /// Whether newcomers are refused.
    pub locked: bool,
    /// Whether names are handed out.
    pub aliases: bool,
    /// Everyone who has flown in the series, best first.
    pub totals: Vec<Total>,
}

impl Hosting {
    /// Whether the series has a winner.
    pub fn is_decided(&self) -> bool {
        self.flown >= self.rounds
    }
}

/// A racer's line in a series.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Total {
    /// From 1, by points and then by pipes.
    pub place: u32,
    /// The racer's id.
    pub id: u32,
    /// The racer's name.
    pub name: String,
    /// In each round, one for flying and one for each bird beaten.
    pub points: u32,
    /// The points of the last round.
    pub gained: u32,
    /// The pipes of all rounds.
    pub pipes: u32,
}
