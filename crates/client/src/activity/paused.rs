//! What a paused run was, so that it comes back as that. A plain endless run needs nothing from
//! here: the uncounted runs have all of it, and have the score of an endless challenge too.

use super::kinds::{Activity, Plan};
use crate::recording::Owner;
use serde::{Deserialize, Serialize};
use wingbeat_game::Flight;
use wingbeat_shell::run_list::{ListedRun, RunList};
use wingbeat_shell::storage::{StorageError, read_document};
use wingbeat_shell::time::Date;
use wingbeat_sim::Replay;

#[derive(Clone, Serialize, Deserialize)]
pub struct PausedRun {
    /// The same as among the uncounted runs.
    pub id: u32,
    pub began: Date,
    /// The replay code of its course and its flaps so far.
    code: String,
    tick: u32,
    pub mode: PausedMode,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PausedMode {
    Journey,
    Practice { speed_percent: u8 },
    Challenge { rival: String, owner: Owner },
}

impl PausedRun {
    /// Unless `activity` is a plain endless run, or has nothing to go on from.
    pub fn of(activity: &Activity) -> Option<PausedRun> {
        let attempt = activity.attempt().filter(|it| it.score() > 0 || it.course().is_none())?;
        let mode = match activity {
            Activity::Journey(_) => PausedMode::Journey,
            Activity::Practice(practice) => {
                PausedMode::Practice { speed_percent: practice.speed_percent }
            }
            Activity::Challenge(challenge) => PausedMode::Challenge {
                rival: challenge.rival.code.to_string(),
                owner: challenge.rival.owner.clone(),
            },
            _ => return None,
        };
        let (code, tick) = (attempt.replay().to_code(), attempt.flight.world().tick());
        Some(PausedRun { id: attempt.tracker.id, began: attempt.tracker.began, code, tick, mode })
    }

    /// Where it was paused, unless its code is damaged.
    pub fn flight(&self) -> Option<Flight> {
        let Replay { level, flaps, .. } = Replay::from_code(&self.code).ok()?;
        Some(Flight::paused_at(level, flaps, self.tick)).filter(|it| !it.world().is_over())
    }

    /// Whether it began as `plan` would.
    pub fn is_of(&self, plan: &Plan) -> bool {
        match (&self.mode, plan) {
            (PausedMode::Challenge { rival, .. }, Plan::Challenge(other)) => **rival == *other.code,
            (PausedMode::Journey, Plan::Journey(level))
            | (PausedMode::Practice { .. }, Plan::Practice(Some(level))) => {
                self.flight().is_some_and(|flight| flight.level() == level)
            }
            _ => false,
        }
    }
}

impl ListedRun for PausedRun {
    const KEY: &'static str = "wingbeat.paused";
    const VERSION: u32 = 1;
    const MOST: usize = 5;

    fn id(&self) -> u32 {
        self.id
    }

    fn parse_list(text: &str) -> Result<RunList<Self>, StorageError> {
        read_document(text, Self::VERSION)
    }
}
