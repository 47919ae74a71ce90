//! Runs that the history has yet to count: those that were under way when the page was hidden or
//! paused, and those that ended before the history had loaded.

use crate::json;
use crate::storage::{Document, StorageError, read_plain_document};
use crate::time::Date;
use serde::{Deserialize, Serialize};
use wingbeat_game::{EndlessCourse, Flight};

const VERSION: u32 = 1;
const MOST_RUNS: usize = 100;

#[derive(Serialize, Deserialize)]
pub struct Uncounted {
    version: u32,
    /// Oldest first. Whichever tab takes a run out of here counts it.
    pub runs: Vec<UncountedRun>,
}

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

impl Uncounted {
    /// In place of any earlier state of the same run.
    pub fn put(&mut self, run: UncountedRun) {
        self.take(run.id);
        if self.runs.len() >= MOST_RUNS {
            self.runs.remove(0);
        }
        self.runs.push(run);
    }

    pub fn take(&mut self, id: u32) -> Option<UncountedRun> {
        Some(self.runs.remove(self.runs.iter().position(|run| run.id == id)?))
    }

    pub fn find(&self, id: u32) -> Option<&UncountedRun> {
        self.runs.iter().find(|run| run.id == id)
    }
}

impl Default for Uncounted {
    fn default() -> Self {
        Uncounted { version: VERSION, runs: Vec::new() }
    }
}

impl Document for Uncounted {
    const KEY: &'static str = "wingbeat.uncounted";

    fn parse(text: &str) -> Result<Self, StorageError> {
        read_plain_document(text, VERSION)
    }

    fn to_text(&self) -> String {
        json::write(self)
    }
}
