//! What the browser tells the client.

use crate::activity::ViewerAction;
use crate::api::{Call, Reply};
use crate::dialog::{EntranceAction, HistoryAction, NameAction, RanksAction, Setting, ShareAction};
use crate::effect::{Card, Timer};
use crate::gamepad::Reading;
use crate::host::HostAction;
use crate::playfield::Input;
use crate::room::SocketEvent;
use crate::speaker::AudioEvent;
use wingbeat_game::Species;
use wingbeat_journey::LevelId;
use wingbeat_sim::Ruleset;

/// Something that has happened in the browser.
#[derive(Clone, Debug)]
pub enum Event {
    /// One that the first download hears too.
    Input(Input),
    /// The player has worked a control.
    Act(Action),
    /// Escape, or a phone's Back, has asked the dialog on top to close. It can't be refused.
    Dismissed,
    /// The browser has taken over a touch, to scroll.
    TouchCancelled,
    /// A gamepad's state has changed.
    Gamepad(Reading),
    /// A gamepad was unplugged, or has gone to sleep.
    GamepadLost,
    /// The browser has moved to another entry of its history, with this address. The flag says
    /// whether it is marked as the game's own.
    Navigated(String, bool),
    /// A timer has run out.
    Woke(Timer),
    /// The network is back.
    Online,
    /// A style sheet of art could not be loaded.
    SheetFailed,
    /// What came of a request.
    Replied(Call, Reply),
    /// News of the race's socket.
    Socket(SocketEvent),
    /// News of the audio output.
    Audio(AudioEvent),
    /// The share sheet could not be opened.
    ShareFailed,
    /// Whether the clipboard took the text.
    Copied(bool),
    /// The address of a score card's picture, unless it could not be painted.
    CardPainted(Card, Option<String>),
    /// The studio, whose preview this is, wants something shown.
    Cued(Cue),
}

/// What the studio can ask its preview to show.
#[derive(Clone, Debug, PartialEq)]
pub enum Cue {
    /// The title screen.
    Title,
    /// The game-over board.
    Board,
    /// The level in this code, ready to fly.
    Fly(String),
}

/// A control of the menus. One that makes no sense on the screen on show does nothing.
#[allow(missing_docs)]
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// Goes on with the run that the title offers.
    ResumeRun,
    /// Ends that run, which counts as it stands.
    CountRun,
    /// Chooses a ruleset, and gets ready to fly it.
    FlyRuleset(Ruleset),
    FlyDaily,
    /// On the level on show, or else on an endless course.
    Practise,
    /// From the map.
    FlyLevel(LevelId),
    Level(LevelAction),
    /// Flies as this bird from now on.
    ChooseBird(Species),
    /// The same for the one that the board presents.
    ChooseNewBird,
    /// In percent.
    PracticeSpeed(u8),
    RetryFromPipe,
    WatchAgain,
    Viewer(ViewerAction),
    /// From the viewer: races the run, or plays again after one's own.
    FlyWatched,
    StartRace,
    Invite,

    OpenMore,
    OpenMap,
    OpenBirds,
    OpenSettings,
    Set(Setting),
    OpenHistory,
    History(HistoryAction),
    OpenShare,
    Share(ShareAction),
    OpenRanks,
    Ranks(RanksAction),
    Name(NameAction),
    OpenEntrance,
    Entrance(EntranceAction),
    /// One of a host's, which the player's game never sends.
    Host(Box<HostAction>),
    /// Closes the dialog on top.
    Close,
}

/// A button of a level's board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LevelAction {
    /// To the next level, or after the last to the map.
    Onward,
    /// Another try that counts.
    FlyAgain,
    /// Shows a three-star run.
    WatchHint,
    /// Leaves the level unfinished, and opens the next.
    Skip,
}
