//! A finished run to watch, race or share, with whose it is.

use crate::run_result::RunResult;
use serde::{Deserialize, Serialize};
use std::rc::Rc;
use wingbeat_journey::KnownLevel;
use wingbeat_sim::{COURSE_PREFIX, LinkKind, Replay};

#[derive(Clone)]
pub struct Recording {
    pub replay: Rc<Replay>,
    pub code: Rc<str>,
    pub result: RunResult,
    pub owner: Owner,
    /// Whether it shows that a level of somebody's own can be done.
    is_proof: bool,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Owner {
    You,
    Named(String),
    /// It shows a stuck player the way.
    Autopilot,
    /// A link doesn't say.
    Unknown,
}

impl Recording {
    pub fn new(replay: Replay, owner: Owner) -> Recording {
        let end = replay.fly();
        Recording {
            is_proof: end.has_finished()
                && !replay.practice
                && KnownLevel::of(&replay.level).is_none(),
            code: replay.to_code().into(),
            result: RunResult::of(&end),
            replay: replay.into(),
            owner,
        }
    }

    pub fn fragment(&self, kind: LinkKind) -> String {
        let is_course = self.is_proof && kind == LinkKind::Challenge;
        ["#", if is_course { COURSE_PREFIX } else { kind.prefix() }, &self.code].concat()
    }
}
