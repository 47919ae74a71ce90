//! The controls of a room's big screen.

use wingbeat_protocol::{Format, Separator};
use wingbeat_sim::Ruleset;

/// A control of a room's big screen.
#[derive(Clone, Debug, PartialEq)]
pub enum ProjectorAction {
    /// Starts the next round.
    Start,
    /// Ends the round as it stands.
    EndRound,
    /// Back to the lobby, with no points.
    NewSeries,
    /// Locks or unlocks the room.
    ToggleLock,
    /// Downloads the results.
    Export(Separator),
    /// Takes back the host's latest step.
    Undo,
    /// Opens the dialog of the choices below.
    OpenSetup,
    /// How the next rounds are won.
    Kind(RoundKind),
    /// Their ruleset.
    Ruleset(Ruleset),
    /// Their length.
    Seconds(u16),
    /// Their level, as one of the [`level_choices`](crate::level_choices).
    Level(Format),
    /// How many there are.
    Rounds(u8),
    /// The names to hand out, parted by commas. With none, racers have their own.
    Aliases(String),
    /// Opens the dialog of a racer, by their id.
    Pick(u32),
    /// Gives that racer this name.
    Rename(String),
    /// Puts that racer out.
    Remove,
    /// Lets the removed racer with this id back in.
    LetBack(u32),
    /// Asks whether to end the room.
    AskToClose,
    /// Ends it.
    Close,
    /// Opens a new room, once one has ended.
    NewRoom,
    /// Opens the list of rooms that have ended.
    OpenEnded,
    /// Downloads the results of one, by its id, or else of the room that has just ended.
    ExportEnded(Option<u64>, Separator),
    /// Opens it again.
    Reopen(Option<u64>),
}

/// The ways to win a round.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoundKind {
    Timed,
    LastFlying,
    Level,
}

/// What is open over a room's big screen.
#[derive(Clone, Debug, PartialEq)]
pub enum ProjectorDialog {
    /// The host's choices.
    Setup,
    /// The question whether to end the room.
    Closing,
    /// The rooms that have ended.
    Ended,
    /// One racer, by their id.
    Racer(u32),
}

impl RoundKind {
    /// In the order of their buttons.
    pub const ALL: [RoundKind; 3] = [RoundKind::Timed, RoundKind::LastFlying, RoundKind::Level];

    /// That of a format.
    pub fn of(format: Format) -> RoundKind {
        match format {
            Format::Timed { .. } => RoundKind::Timed,
            Format::LastFlying(_) => RoundKind::LastFlying,
            Format::Level(_) | Format::Generated(_) => RoundKind::Level,
        }
    }
}
