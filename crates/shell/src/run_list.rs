//! A stored list of runs, from which any tab can take one by its id.

use crate::json;
use crate::storage::{Document, StorageError};
use serde::{Deserialize, Serialize};

/// A kind of run that is kept in a [`RunList`].
pub trait ListedRun: Serialize + Sized {
    /// Where the list is stored.
    const KEY: &'static str;
    const VERSION: u32;
    /// Past this many runs, the oldest is dropped.
    const MOST: usize;

    fn id(&self) -> u32;

    /// As [`Document::parse`].
    fn parse_list(text: &str) -> Result<RunList<Self>, StorageError>;
}

#[derive(Serialize, Deserialize)]
pub struct RunList<R> {
    version: u32,
    /// Oldest first.
    pub runs: Vec<R>,
}

impl<R: ListedRun> RunList<R> {
    /// In place of any earlier state of the same run.
    pub fn put(&mut self, run: R) {
        self.take(run.id());
        if self.runs.len() >= R::MOST {
            self.runs.remove(0);
        }
        self.runs.push(run);
    }

    pub fn take(&mut self, id: u32) -> Option<R> {
        Some(self.runs.remove(self.runs.iter().position(|run| run.id() == id)?))
    }

    pub fn find(&self, id: u32) -> Option<&R> {
        self.runs.iter().find(|run| run.id() == id)
    }
}

impl<R: ListedRun> Default for RunList<R> {
    fn default() -> Self {
        RunList { version: R::VERSION, runs: Vec::new() }
    }
}

impl<R: ListedRun> Document for RunList<R> {
    const KEY: &'static str = R::KEY;

    fn parse(text: &str) -> Result<Self, StorageError> {
        R::parse_list(text)
    }

    fn to_text(&self) -> String {
        json::write(self)
    }
}
