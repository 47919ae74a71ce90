//! The Journey: five worlds of six levels, from the files in `levels/`.
//!
//! `levels/released.txt` has a three-star run for each revision of each level. A code carries its
//! level, so the browser needs only that list, and not the files.

use crate::worlds::WORLDS;
use include_dir::{Dir, include_dir};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;
use wingbeat_sim::{Level, Replay};

/// How many levels a world has.
pub const LEVELS_IN_A_WORLD: usize = 6;

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../levels");

/// Oldest first.
static REVISIONS: LazyLock<Vec<(LevelId, Replay)>> = LazyLock::new(|| {
    let read = |line: &str| {
        let (id, code) = line.split_once(' ')?;
        Some((id.parse().ok()?, Replay::from_trusted_code(code).ok()?))
    };
    include_str!("../../../levels/released.txt").lines().filter_map(read).collect()
});

/// A place on the Journey, from `1-1` to `5-6`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct LevelId(u8);

/// A text that is not a [`LevelId`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the Journey's levels run from 1-1 to 5-6")]
pub struct NoSuchLevel;

impl LevelId {
    /// How many there are.
    pub const COUNT: usize = WORLDS.len() * LEVELS_IN_A_WORLD;

    /// In the order in which they open.
    pub fn all() -> impl DoubleEndedIterator<Item = LevelId> {
        (0..LevelId::COUNT as u8).map(LevelId)
    }

    /// The one that `level` is a revision of.
    pub fn of(level: &Level) -> Option<LevelId> {
        REVISIONS.iter().find(|(_, run)| run.level == *level).map(|&(id, _)| id)
    }

    /// Its place in [`all`](Self::all).
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// Its place in [`WORLDS`](crate::WORLDS).
    pub fn world(self) -> usize {
        self.index() / LEVELS_IN_A_WORLD
    }

    /// The one that finishing it opens.
    pub fn next(self) -> Option<LevelId> {
        LevelId::all().nth(self.index() + 1)
    }

    /// The number of its latest revision, from 1.
    pub fn revision(self) -> usize {
        self.runs().count()
    }

    /// Its latest revision.
    pub fn level(self) -> Level {
        self.three_star_run().level.clone()
    }

    /// On its latest revision.
    pub fn three_star_run(self) -> &'static Replay {
        self.runs().last().expect("each level has been released")
    }

    /// The text of its latest revision.
    pub fn file(self) -> &'static str {
        let file = FILES.get_file(format!("{self}.toml"));
        file.and_then(|file| file.contents_utf8()).expect("each level has a file")
    }

    fn runs(self) -> impl Iterator<Item = &'static Replay> {
        REVISIONS.iter().filter(move |(id, _)| *id == self).map(|(_, run)| run)
    }
}

impl fmt::Display for LevelId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}-{}", self.world() + 1, self.index() % LEVELS_IN_A_WORLD + 1)
    }
}

impl FromStr for LevelId {
    type Err = NoSuchLevel;

    fn from_str(text: &str) -> Result<LevelId, NoSuchLevel> {
        LevelId::all().find(|id| id.to_string() == text).ok_or(NoSuchLevel)
    }
}

impl TryFrom<String> for LevelId {
    type Error = NoSuchLevel;

    fn try_from(text: String) -> Result<LevelId, NoSuchLevel> {
        text.parse()
    }
}

impl From<LevelId> for String {
    fn from(id: LevelId) -> String {
        id.to_string()
    }
}
