//! A level in the making. It is stored, so a field never changes its name or meaning.

use serde::{Deserialize, Serialize};
use wingbeat_sim::{Blueprint, Replay};

/// Tells a course from the others of its draft, wherever it is in their list.
pub type CourseId = u64;

/// A level in the making.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DraftCourse {
    /// 0 until the studio has given it one.
    #[serde(default)]
    pub id: CourseId,
    /// On the map.
    pub name: String,
    /// Its pieces may overlap for now.
    pub blueprint: Blueprint,
    /// The flaps of its maker's last finish. They are proof only while they still finish it.
    pub flaps: Vec<u32>,
    /// Whether the theme carries it.
    pub is_in_journey: bool,
    /// Else the autopilot sets the par after each change to the flight.
    pub has_own_par: bool,
    /// Whether the autopilot has yet to do that.
    #[serde(default)]
    pub is_par_stale: bool,
}

impl DraftCourse {
    /// It keeps the blueprint's par until its flight is changed.
    pub fn new(blueprint: Blueprint) -> DraftCourse {
        DraftCourse {
            id: 0,
            name: String::new(),
            blueprint,
            flaps: Vec::new(),
            is_in_journey: false,
            has_own_par: false,
            is_par_stale: false,
        }
    }

    /// Its blueprint without the par and the looks, and with the pieces in a file's order. Two
    /// courses with equal flights are flown alike.
    pub fn flight(&self) -> Blueprint {
        let mut bare = Blueprint::new(self.blueprint.finish);
        (bare.physics, bare.pieces) = (self.blueprint.physics, self.blueprint.pieces.clone());
        bare.build().ok().and_then(|level| level.blueprint()).unwrap_or(bare)
    }

    /// The run that these flaps make, if it reaches the finish line.
    pub fn finishing_run(&self, flaps: &[u32]) -> Option<Replay> {
        let level = self.blueprint.build().ok().filter(|_| !flaps.is_empty())?;
        Some(Replay::new(level, flaps.into())).filter(|run| run.fly().has_finished())
    }

    /// Takes the recorded finish of another copy of it, unless its own is the one that still holds.
    pub fn keep_finish_of(&mut self, other: &DraftCourse) {
        let is_better = || self.flaps.is_empty() || self.finishing_run(&other.flaps).is_some();
        if self.flaps != other.flaps && is_better() {
            self.flaps = other.flaps.clone();
        }
    }
}
