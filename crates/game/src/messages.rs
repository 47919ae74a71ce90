//! Commands into the game and notices out of it. Sound, menus and online play are downloaded
//! after the game is playable, and these are all that they know of it.

use crate::{settings::Settings, storage::Trouble};
use serde::{Deserialize, Serialize};
use wingbeat_sim::{Replay, Ruleset};

/// A time on the page's clock, `performance.now()`.
pub type Millis = f64;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Command {
    /// Asks for the notices that a listener has missed by loading late: `Settings`, `Screen`,
    /// and `Ready` if a run is about to start or under way. Every listener hears the answer.
    Hello,
    /// Asks, once, for the runs that ended before the history had loaded.
    SendMissedRuns,
    /// The one button.
    Press {
        at: Millis,
    },
    TogglePause,
    ShowTitle,
    /// Goes to the ready screen. A restart flies the same plan.
    Fly(Plan),
    /// The seed for the next solo run of this ruleset, in place of a random one. It also
    /// replaces a random course that is waiting on the ready screen.
    OfferSeed {
        ruleset: Ruleset,
        seed: u64,
    },
    /// Adds to the current run. Each `Notice::Ready` starts with no ghosts.
    AddGhosts(Vec<Ghost>),
    /// Further flaps of a live ghost, in order.
    GhostFlaps {
        id: u32,
        ticks: Vec<u32>,
    },
    RemoveGhost {
        id: u32,
    },
    /// Counts down to tick 0 of a race. Without `flying`, the player only watches the ghosts.
    StartRace {
        at: Millis,
        flying: bool,
    },
    /// Ends the player's own flight in a race, when the server has ruled it over.
    LeaveRace,
    /// Practice only: goes back to the last pipe that the bird passed.
    RetryFromPipe,
    /// Opens the viewer, `lead_in` ticks before the crash or else at the start.
    Watch {
        replay: Replay,
        lead_in: Option<u32>,
    },
    Viewer(ViewerControl),
    ChangeSettings(Settings),
    /// Raises a best score, as after an import.
    MergeBest {
        ruleset: Ruleset,
        score: u32,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Notice {
    Settings(Settings),
    /// The phase or the mode has changed.
    Screen {
        phase: Phase,
        mode: Mode,
    },
    /// A course is laid out and waits for its first flap.
    Ready {
        ruleset: Ruleset,
        seed: u64,
        mode: Mode,
    },
    /// The player's own bird flapped. Tick 0 is the start of the run.
    Flapped {
        tick: u32,
    },
    /// The player's own run has ended. Watching sends none.
    Ended(Outcome),
    /// An answer to `SendMissedRuns`.
    MissedRun(Outcome),
    /// A press after a race, where the game itself has nothing to restart.
    PressedAfterRace,
    /// How many ghosts are still flying, whenever that changes.
    GhostsFlying(u32),
    Cue(Cue),
    /// How many field pixels the bird is above (positive) or below the middle of the next gap.
    /// Sent about 20 times a second in flight, while the guide tone is on.
    Guide(i16),
    /// The save could not be read or written.
    Storage(Trouble),
    /// Where the viewer is.
    Position {
        tick: u32,
        total: u32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    Title,
    Ready,
    Playing,
    /// Includes the countdown back into play.
    Paused,
    Over,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mode {
    Solo,
    /// The course of a UTC day, counted from 1970-01-01.
    Daily {
        day: u32,
    },
    /// Against the run in a link.
    Challenge,
    Practice {
        speed_percent: u8,
    },
    /// Live, on the server's clock: it never pauses.
    Race,
    Watch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plan {
    pub ruleset: Ruleset,
    /// `None` takes a new course for each run.
    pub seed: Option<u64>,
    pub mode: Mode,
}

/// Another bird on the same course.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ghost {
    /// Chosen by the sender, for later commands. A ghost replaces any with the same id.
    pub id: u32,
    /// Drawn beside it, unless empty.
    pub name: String,
    /// Picks one of [`GHOST_TINTS`], wrapping round.
    pub tint: u8,
    pub flaps: Vec<u32>,
    /// Whether more flaps will arrive. A live ghost is drawn a little late, to wait for them.
    pub live: bool,
}

impl Ghost {
    /// The id of a rival from a link, or of the player's own best.
    pub const LONE_ID: u32 = u32::MAX;
}

/// CSS colours that tell ghosts apart. The first is for a lone rival or your own best.
pub const GHOST_TINTS: [&str; 8] =
    ["#5c7cfa", "#ffc93c", "#4cc9f0", "#b388ff", "#5fdc8b", "#ff8fc7", "#ff9448", "#c3e03a"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ViewerControl {
    Seek {
        tick: u32,
    },
    /// Pauses, and moves by this many ticks.
    Step {
        ticks: i32,
    },
    Speed {
        percent: u16,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    pub replay: Replay,
    pub mode: Mode,
    pub score: u32,
    pub ticks: u32,
    pub new_best: bool,
}

/// A moment that has a sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cue {
    Flap,
    Point,
    Hit,
    Fall,
    Swoosh,
    Medal,
    GameOver,
}

impl Phase {
    /// The value of `data-phase`.
    pub fn name(self) -> &'static str {
        match self {
            Phase::Title => "title",
            Phase::Ready => "ready",
            Phase::Playing => "playing",
            Phase::Paused => "paused",
            Phase::Over => "over",
        }
    }
}

impl Mode {
    /// The value of `data-mode`.
    pub fn name(self) -> &'static str {
        match self {
            Mode::Solo => "solo",
            Mode::Daily { .. } => "daily",
            Mode::Challenge => "challenge",
            Mode::Practice { .. } => "practice",
            Mode::Race => "race",
            Mode::Watch => "watch",
        }
    }

    /// Whether a run in this mode can set a best score.
    pub fn counts(self) -> bool {
        !matches!(self, Mode::Practice { .. } | Mode::Watch)
    }
}
