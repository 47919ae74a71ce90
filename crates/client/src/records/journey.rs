//! How far the player has come on the Journey. Every figure only grows, so two copies merge in any
//! order.

use super::number_keys;
use crate::journey_levels::{JourneyLevels, RecordKey};
use litemap::LiteMap;
use serde::{Deserialize, Serialize};
use wingbeat_game::percent_flown;
use wingbeat_journey::LevelId;
use wingbeat_shell::playfield::RunProgress;

/// After this many, the player may watch how it is done, and then skip the level.
const FAILURES_BEFORE_HINT: u8 = 3;
const FAILURES_BEFORE_SKIP: u8 = 10;

/// A part of the [`History`](super::History).
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Journey {
    /// From the first level, as far as any has been flown.
    pub(super) levels: Vec<LevelRecord>,
    /// Those of a theme's own levels, by the fingerprints of their flights.
    #[serde(default, with = "number_keys", skip_serializing_if = "LiteMap::is_empty")]
    pub(super) own: LiteMap<u32, LevelRecord>,
    /// Those from version 2 whose level has yet to be found: see [`Route::old_keys`].
    #[serde(
        default,
        rename = "others",
        with = "number_keys",
        skip_serializing_if = "LiteMap::is_empty"
    )]
    pub(super) unmatched: LiteMap<u32, LevelRecord>,
    /// The pipes passed on levels, by each browser.
    #[serde(with = "number_keys")]
    pub(super) pipes: LiteMap<u64, u64>,
}

/// What the runs on one level add up to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LevelRecord {
    /// For the finish, the berries and the par. They needn't come from one run.
    pub stars: [bool; 3],
    /// In percent.
    pub furthest: u8,
    failures: u8,
    skipped: bool,
}

impl Journey {
    pub(crate) fn level(&self, key: RecordKey) -> LevelRecord {
        let record = match key {
            RecordKey::Ours(id) => self.levels.get(id.index()),
            RecordKey::Own(fingerprint) => self.own.get(&fingerprint),
        };
        record.copied().unwrap_or_default()
    }

    /// Whether the map lets the player fly it. A link opens any level, and that one stays open.
    pub(crate) fn is_open(&self, id: LevelId, levels: &JourneyLevels) -> bool {
        let record = |id| self.level(levels.key(id));
        let before = levels.ids().find(|before| before.next() == Some(id));
        before.is_none_or(|before| record(before).is_behind()) || record(id).furthest > 0
    }

    /// The first level that is yet to be finished or skipped, or else the first that lacks a star.
    pub(crate) fn current(&self, levels: &JourneyLevels) -> LevelId {
        let record = |id| self.level(levels.key(id));
        let ahead = levels.ids().find(|&id| !record(id).is_behind());
        let unmastered = || levels.ids().find(|&id| record(id).stars.contains(&false));
        ahead.or_else(unmastered).unwrap_or_default()
    }

    /// Of all levels, also those that a theme no longer has.
    pub fn stars(&self) -> u32 {
        self.records().map(|level| level.star_count()).sum()
    }

    pub(crate) fn stars_on(&self, levels: &JourneyLevels) -> u32 {
        levels.ids().map(|id| self.level(levels.key(id)).star_count()).sum()
    }

    pub(super) fn records(&self) -> impl Iterator<Item = &LevelRecord> {
        self.levels.iter().chain(self.own.values()).chain(self.unmatched.values())
    }

    pub(super) fn total_pipes(&self) -> u64 {
        self.pipes.values().fold(0, |total, &pipes| total.saturating_add(pipes))
    }

    pub(super) fn record(&mut self, key: RecordKey, progress: &RunProgress, device: u64) {
        let (world, stars) = (&progress.world, progress.world.stars());
        let failures = self.level(key).failures.saturating_add(world.crash().is_some().into());
        let stars = [stars.finish, stars.berries, stars.par];
        let furthest = percent_flown(world);
        self.raise(key, LevelRecord { stars, furthest, failures, skipped: false });
        let pipes = self.pipes.entry(device).or_default();
        *pipes = pipes.saturating_add(progress.new_pipes.into());
    }

    pub(crate) fn skip(&mut self, key: RecordKey) {
        self.raise(key, LevelRecord { skipped: true, ..LevelRecord::default() });
    }

    pub(crate) fn has_unmatched_records(&self) -> bool {
        !self.unmatched.is_empty()
    }

    /// Moves the records of version 2 to the levels of `route` that they were earned on.
    pub(crate) fn match_old_records(&mut self, levels: &JourneyLevels) {
        let mut keys = levels.old_keys();
        while self.has_unmatched_records()
            && let Some((old_key, key)) = keys.next()
        {
            if let Some(record) = self.unmatched.remove(&old_key) {
                self.raise(key, record);
            }
        }
    }

    pub(super) fn merge(&mut self, other: Journey) {
        for (id, record) in LevelId::all().zip(other.levels) {
            self.raise(RecordKey::Ours(id), record);
        }
        for (old_key, record) in other.unmatched {
            self.unmatched.entry(old_key).or_default().raise(record);
        }
        for (fingerprint, record) in other.own {
            self.raise(RecordKey::Own(fingerprint), record);
        }
        for (device, pipes) in other.pipes {
            let known = self.pipes.entry(device).or_default();
            *known = pipes.max(*known);
        }
    }

    fn raise(&mut self, key: RecordKey, other: LevelRecord) {
        let known = match key {
            RecordKey::Ours(id) => {
                self.levels.resize(self.levels.len().max(id.index() + 1), LevelRecord::default());
                &mut self.levels[id.index()]
            }
            RecordKey::Own(fingerprint) => self.own.entry(fingerprint).or_default(),
        };
        known.raise(other);
    }
}

impl LevelRecord {
    /// From 0 to 3.
    pub fn star_count(self) -> u32 {
        self.stars.into_iter().map(u32::from).sum()
    }

    pub(crate) fn may_watch_hint(self) -> bool {
        self.star_count() < 3 && (self.is_finished() || self.failures >= FAILURES_BEFORE_HINT)
    }

    pub(crate) fn may_skip(self) -> bool {
        !self.is_behind() && self.failures >= FAILURES_BEFORE_SKIP
    }

    /// Whether play could have led to it.
    pub(super) fn is_possible(self) -> bool {
        match self.is_finished() {
            true => self.furthest == 100,
            false => self.furthest < 100 && self.star_count() == 0,
        }
    }

    fn raise(&mut self, other: LevelRecord) {
        *self = LevelRecord {
            stars: std::array::from_fn(|star| self.stars[star] || other.stars[star]),
            furthest: self.furthest.max(other.furthest),
            failures: self.failures.max(other.failures),
            skipped: self.skipped || other.skipped,
        };
    }

    fn is_finished(self) -> bool {
        self.stars[0]
    }

    fn is_behind(self) -> bool {
        self.is_finished() || self.skipped
    }
}
