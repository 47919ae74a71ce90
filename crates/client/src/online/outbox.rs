//! Runs that wait for a name or for the network. A run leaves only on the server's answer.

use serde::{Deserialize, Serialize};
use wingbeat_protocol::Submission;
use wingbeat_shell::json;
use wingbeat_shell::storage::{Document, StorageError, read_document};
use wingbeat_sim::Ruleset;

/// Version 1 is the same, but that each run has a ticket, and none says when it began.
const VERSION: u32 = 2;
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
    /// On the same clock. An event counts a run that began in it, however late it is sent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub began: Option<u64>,
    /// A daily run that began before its ticket had come has an empty one here.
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

    pub fn runs_of(&self, secret: &str) -> &[UnsentRun] {
        if self.secret == secret { &self.runs } else { &[] }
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

    fn parse(text: &str) -> Result<Self, StorageError> {
        Ok(Outbox { version: VERSION, ..read_document(text, VERSION)? })
    }

    fn to_text(&self) -> String {
        json::write(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Ruleset::{Classic, Drift};

    fn unsent(ruleset: Ruleset, day: Option<u32>, score: u32) -> UnsentRun {
        let submission =
            Submission { ticket: "a-ticket".into(), replay: "a-code".into(), age: None };
        UnsentRun { ruleset, day, score, expires: 1000, began: None, submission }
    }

    fn scores(outbox: &Outbox, secret: &str) -> Vec<u32> {
        outbox.runs_of(secret).iter().map(|run| run.score).collect()
    }

    #[test]
    fn a_better_run_replaces_those_waiting_for_the_same_board() {
        let mut outbox = Outbox::default();
        for (ruleset, day, score) in [
            (Classic, None, 3),
            (Drift, None, 1),
            (Classic, Some(7), 2),
            (Classic, None, 9),
            (Classic, None, 4),
        ] {
            outbox.add("me", unsent(ruleset, day, score), 0);
        }
        assert_eq!(
            (scores(&outbox, "me"), scores(&outbox, "someone else")),
            (vec![1, 2, 9, 4], vec![])
        );
    }

    #[test]
    fn a_full_outbox_drops_an_expired_run_and_then_the_lowest() {
        let mut outbox = Outbox::default();
        outbox.add("me", UnsentRun { expires: 5, ..unsent(Classic, None, 1000) }, 0);
        (1..=30).rev().for_each(|score| outbox.add("me", unsent(Classic, None, score), 10));
        assert_eq!(scores(&outbox, "me"), (12..=30).rev().chain([1]).collect::<Vec<_>>());
    }
}
