//! What the player's controls can ask for.

use crate::activity::ViewerAction;
use crate::dialog::{
    BackupAction, DailyAction, EntranceAction, HistoryAction, NameAction, RanksAction, Setting,
    ShareAction,
};
use wingbeat_game::Species;
use wingbeat_journey::LevelId;
use wingbeat_sim::Ruleset;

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
    OpenDaily,
    Daily(DailyAction),
    OpenBirds,
    OpenSettings,
    Set(Setting),
    Backup(BackupAction),
    OpenHistory,
    History(HistoryAction),
    OpenShare,
    Share(ShareAction),
    OpenRanks,
    Ranks(RanksAction),
    Name(NameAction),
    OpenEntrance,
    Entrance(EntranceAction),
    /// Closes the dialog on top.
    Close,
}

/// A button of a level's ready screen or board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LevelAction {
    /// To the next level, or after the last to the map.
    Onward,
    /// Another try that counts.
    FlyAgain,
    /// Shows a three-star run.
    WatchHint,
    /// Shows the player's best run.
    WatchBest,
    /// To the map, or to the days' levels.
    Back,
    /// Leaves the level unfinished, and opens the next.
    Skip,
}
