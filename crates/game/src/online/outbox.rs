//! Runs that wait for a name or for the network. A run leaves only on the server's answer.

use crate::records::{parse_versioned, to_json};
use crate::storage::{Document, Trouble};
use serde::{Deserialize, Serialize};
use wingbeat_protocol::Submission;
use wingbeat_sim::Ruleset;

const VERSION: u32 = 1;
const MOST_RUNS: usize = 20;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outbox {
    version: u32,
    /// Whose tickets these are.
    secret: String,
    /// Oldest first.
    runs: Vec<UnsentRun>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct UnsentRun {
    pub ruleset: Ruleset,
    /// The day of a daily course.
    pub day: Option<u32>,
    /// Only for choosing what to keep. It is never sent.
    pub score: u32,
    /// When its ticket does, in milliseconds since 1970 on this device's clock.
    pub expires: u64,
    pub submission: Submission,
}

impl Outbox {
    /// Replaces lower runs for the same board. When full, an expired run gives way, or else the
    /// lowest of the earlier ones.
    pub fn add(&mut self, secret: &str, run: UnsentRun, now: u64) {
        if self.secret != secret {
            *self = Outbox { secret: secret.into(), ..Outbox::default() };
        }
        let same_board = |old: &UnsentRun| (old.ruleset, old.day) == (run.ruleset, run.day);
        self.runs.retain(|old| !same_board(old) || old.score >= run.score);
        if self.runs.len() >= MOST_RUNS {
            let worth = |index: &usize| (now < self.runs[*index].expires, self.runs[*index].score);
            self.runs.remove((0..self.runs.len()).min_by_key(worth).unwrap_or_default());
        }
        self.runs.push(run);
    }

    /// The run to send next.
    pub fn first(&self, secret: &str) -> Option<&UnsentRun> {
        self.runs.first().filter(|_| self.secret == secret)
    }

    /// Whether it holds runs that can't be sent, since their tickets went to another secret.
    pub fn is_orphaned(&self, secret: &str) -> bool {
        self.secret != secret && !self.runs.is_empty()
    }

    pub fn remove(&mut self, run: &UnsentRun) {
        self.runs.retain(|other| other != run);
    }
}

impl Default for Outbox {
    fn default() -> Self {
        Outbox { version: VERSION, secret: String::new(), runs: Vec::new() }
    }
}

impl Document for Outbox {
    const KEY: &'static str = "wingbeat.outbox";

    fn parse(text: &str) -> Result<Self, Trouble> {
        parse_versioned(text, VERSION)
    }

    fn to_text(&self) -> String {
        to_json(self)
    }

    /// Every change is made on top of the stored copy, so a run that it lacks has been sent.
    fn merge(&mut self, stored: Outbox) {
        *self = stored;
    }
}
