//! Runs that the history has yet to count: those that were under way when the page was hidden or
//! paused, and those that ended before the history had loaded. Whichever tab takes a run out of
//! their list counts it.

use crate::run_list::{ListedRun, RunList};
use crate::storage::{StorageError, read_plain_document};
use crate::time::Date;
use serde::{Deserialize, Serialize};
use wingbeat_game::{EndlessCourse, Flight};

/// A run of the player's that counts for their records. An unfinished one ends as if they had
/// stopped flapping.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct UncountedRun {
    pub id: u32,
    pub course: EndlessCourse,
    pub flaps: Vec<u32>,
    pub began: Date,
    /// Whether it holds the best score.
    pub leads: bool,
    /// The tick from which it can be resumed.
    pub paused_at: Option<u32>,
}

impl UncountedRun {
    /// Where it was paused, if it can be resumed.
    pub fn flight(&self) -> Option<Flight> {
        Some(Flight::paused_at(self.course.level(), self.flaps.clone(), self.paused_at?))
    }
}

impl ListedRun for UncountedRun {
    const KEY: &'static str = "wingbeat.uncounted";
    const VERSION: u32 = 1;
    const MOST: usize = 100;

    fn id(&self) -> u32 {
        self.id
    }

    fn parse_list(text: &str) -> Result<RunList<Self>, StorageError> {
        read_plain_document(text, Self::VERSION)
    }
}
