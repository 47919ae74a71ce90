//! Where the player is, in the terms that every screen shares.

use crate::text::Text;
use crate::words::{self, game};
use serde::{Deserialize, Serialize};
use wingbeat_game::{Medal, Millis, Phase};
use wingbeat_sim::Ruleset;

/// The kind of run on show, as the page and an embedder are told.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mode {
    Solo,
    Daily,
    Challenge,
    Practice,
    Race,
    Watch,
    Journey,
}

impl Mode {
    /// The value of `data-mode`.
    pub fn name(self) -> &'static str {
        ["solo", "daily", "challenge", "practice", "race", "watch", "journey"][self as usize]
    }

    /// Whether a run in this mode can set a record.
    pub fn counts(self) -> bool {
        !matches!(self, Mode::Practice | Mode::Watch)
    }

    /// Whether a run in this mode ends on the board.
    pub fn has_board(self) -> bool {
        !matches!(self, Mode::Race | Mode::Watch)
    }
}

/// What an activity says of itself.
#[derive(Clone, Copy, PartialEq)]
pub struct Status {
    pub phase: Phase,
    pub mode: Mode,
    pub ruleset: Ruleset,
    pub is_endless: bool,
    pub score: u32,
    pub new_best: bool,
    pub countdown: Option<u32>,
    pub ended_at: Option<Millis>,
    /// Whether another frame would look any different.
    pub is_moving: bool,
}

impl Status {
    /// A screen with no run on it yet.
    pub fn waiting(phase: Phase, mode: Mode, ruleset: Ruleset) -> Status {
        let (countdown, ended_at) = (None, None);
        Status {
            phase,
            mode,
            ruleset,
            is_endless: true,
            score: 0,
            new_best: false,
            countdown,
            ended_at,
            is_moving: true,
        }
    }

    /// Whether the player's own bird flies, or is about to by itself.
    pub fn is_under_way(&self) -> bool {
        self.mode != Mode::Watch && (self.phase == Phase::Playing || self.countdown.is_some())
    }

    /// Whether all that moves is there only to be looked at.
    pub fn is_idle(&self) -> bool {
        matches!(self.phase, Phase::Title | Phase::Ready) && self.countdown.is_none()
    }

    pub fn medal(&self) -> Option<Medal> {
        Medal::for_score(self.score).filter(|_| self.mode.counts() && self.is_endless)
    }

    /// What a screen reader says on arriving here.
    pub fn announcement(&self, best: u32) -> Text {
        let result = if self.new_best { game::SAY_NEW_BEST } else { game::SAY_OVER };
        let result = result.with("score", self.score).with("best", best);
        match (self.phase, self.medal()) {
            (Phase::Title | Phase::Playing, _) => String::new().into(),
            (Phase::Ready, _) => game::SAY_READY.into(),
            (Phase::Paused, _) => game::PAUSED.into(),
            (Phase::Over, None) => result,
            (Phase::Over, medal) => Text::Joined(" ", vec![result, words::medal(medal).into()]),
        }
    }
}

/// The title, the score, and the ready, pause and game-over screens.
#[derive(Clone, Debug, PartialEq)]
pub struct PlayfieldView {
    /// With the mode, it picks the screen.
    pub phase: Phase,
    /// The kind of run.
    pub mode: Mode,
    /// That of the course on show.
    pub ruleset: Ruleset,
    /// The pipes passed so far.
    pub score: u32,
    /// The number on the board, as it counts up to the score.
    pub board_score: u32,
    /// The score of the run before this one, which a quick restart would hide.
    pub last_score: Option<u32>,
    /// The best score in this ruleset.
    pub best: u32,
    /// Whether the run that has ended set it.
    pub new_best: bool,
    /// What the run that has ended earned.
    pub medal: Option<Medal>,
    /// The number to show before play starts or resumes.
    pub countdown: Option<u32>,
    /// Whether another frame would look any different.
    pub is_moving: bool,
    /// Whether sound is off.
    pub muted: bool,
    /// By the setting, or else the system's.
    pub reduced_motion: bool,
    /// By the setting, or else the system's.
    pub high_contrast: bool,
    /// A place in [`Launch::languages`](crate::Launch::languages).
    pub language: usize,
}
