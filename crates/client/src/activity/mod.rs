//! What the player is doing. Each activity has a file, with its state and its view.

mod challenge;
mod daily;
mod kinds;
mod level;
mod level_run;
mod paused;
mod practice;
mod room;
mod title;
mod watching;

pub use challenge::ChallengeView;
pub use daily::DailyView;
pub use kinds::ActivityView;
pub use level::{LevelBoard, LevelView};
pub use practice::PracticeView;
pub use room::{RacerRow, RoomView, StandingRow};
pub use title::ResumeOffer;
pub use watching::{ViewerAction, ViewerView};
pub(crate) use {
    challenge::Challenge,
    daily::Daily,
    kinds::{Activity, Plan},
    level_run::LevelRun,
    paused::{PausedMode, PausedRun},
    practice::Practice,
    room::Visit,
    title::Title,
    watching::Watching,
};
