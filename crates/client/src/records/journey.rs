//! How far the player has come on the Journey, and on the days' levels. Every figure only grows, so two copies merge in any
//! order.

use super::level::{LevelRecord, NO_RECORD};
use super::number_keys;
use crate::journey_levels::{JourneyLevels, RecordKey};
use litemap::LiteMap;
use serde::{Deserialize, Serialize};
use wingbeat_journey::{KnownLevel, LevelId};
use wingbeat_shell::playfield::RunProgress;

/// Only the latest days keep their best run and their tries, and only so many days their stars.
const MOST_DAYS_IN_FULL: usize = 400;
pub const MOST_DAYS: usize = 4000;

/// A part of the [`History`](super::History).
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Journey {
    /// From the first level, as far as any has been flown.
    pub(super) levels: Vec<LevelRecord>,
    /// Those of a theme's own levels, by the fingerprints of their flights.
    #[serde(default, with = "number_keys", skip_serializing_if = "LiteMap::is_empty")]
    pub(super) own: LiteMap<u32, LevelRecord>,
    /// Those from version 2 whose level has yet to be found: see [`JourneyLevels::old_keys`].
    #[serde(
        default,
        rename = "others",
        with = "number_keys",
        skip_serializing_if = "LiteMap::is_empty"
    )]
    pub(super) unmatched: LiteMap<u32, LevelRecord>,
    /// Those of the days' levels, by their numbers.
    #[serde(default, with = "number_keys", skip_serializing_if = "LiteMap::is_empty")]
    pub(super) daily: LiteMap<u32, LevelRecord>,
    /// The pipes passed on levels, by each browser.
    #[serde(with = "number_keys")]
    pub(super) pipes: LiteMap<u64, u64>,
}

impl Journey {
    pub(crate) fn level(&self, key: RecordKey) -> &LevelRecord {
        let record = match key {
            RecordKey::Ours(id) => self.levels.get(id.index()),
            RecordKey::Own(fingerprint) => self.own.get(&fingerprint),
            RecordKey::Daily(number) => self.daily.get(&number),
        };
        record.unwrap_or(&NO_RECORD)
    }

    /// Whether the map lets the player fly it. A link opens any level, and that one stays open.
    pub(crate) fn is_open(&self, id: LevelId, levels: &JourneyLevels) -> bool {
        let record = |id| self.level(levels.key(KnownLevel::Journey(id)));
        let before = levels.ids().find(|before| before.next() == Some(id));
        before.is_none_or(|before| record(before).is_behind()) || record(id).furthest > 0
    }

    /// The first level that is yet to be finished or skipped, or else the first that lacks a star.
    pub(crate) fn current(&self, levels: &JourneyLevels) -> LevelId {
        let record = |id| self.level(levels.key(KnownLevel::Journey(id)));
        let ahead = levels.ids().find(|&id| !record(id).is_behind());
        let unmastered = || levels.ids().find(|&id| record(id).stars.contains(&false));
        ahead.or_else(unmastered).unwrap_or_default()
    }

    /// Of all levels, also those that a theme no longer has.
    pub fn stars(&self) -> u32 {
        self.records().map(|level| level.star_count()).sum()
    }

    pub(crate) fn stars_on(&self, levels: &JourneyLevels) -> u32 {
        levels.ids().map(|id| self.level(levels.key(KnownLevel::Journey(id))).star_count()).sum()
    }

    pub(crate) fn has_every_star(&self, levels: &JourneyLevels) -> bool {
        self.stars_on(levels) as usize == 3 * levels.ids().count()
    }

    /// Those of the Journey.
    pub(super) fn records(&self) -> impl Iterator<Item = &LevelRecord> {
        self.levels.iter().chain(self.own.values()).chain(self.unmatched.values())
    }

    pub(super) fn total_pipes(&self) -> u64 {
        self.pipes.values().fold(0, |total, &pipes| total.saturating_add(pipes))
    }

    pub(super) fn record(
        &mut self,
        id: KnownLevel,
        levels: &JourneyLevels,
        progress: &RunProgress,
        device: u64,
    ) {
        let is_on_latest = *progress.world.level() == levels.level(id);
        self.entry(levels.key(id)).add_run(
            progress,
            is_on_latest,
            matches!(id, KnownLevel::Daily(_)),
        );
        self.forget_old_days();
        let dropped = self.own.iter_mut().filter(|(fingerprint, _)| !levels.has_own(**fingerprint));
        dropped.for_each(|(_, record)| record.forget_runs());
        let pipes = self.pipes.entry(device).or_default();
        *pipes = pipes.saturating_add(progress.new_pipes.into());
    }

    pub(crate) fn skip(&mut self, key: RecordKey) {
        self.entry(key).skipped = true;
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
                self.entry(key).raise(record);
            }
        }
    }

    pub(super) fn merge(&mut self, other: Journey) {
        for (id, record) in LevelId::all().zip(other.levels) {
            self.entry(RecordKey::Ours(id)).raise(record);
        }
        for (known, new) in [
            (&mut self.unmatched, other.unmatched),
            (&mut self.own, other.own),
            (&mut self.daily, other.daily),
        ] {
            for (key, record) in new {
                known.entry(key).or_default().raise(record);
            }
        }
        self.forget_old_days();
        for (device, pipes) in other.pipes {
            let known = self.pipes.entry(device).or_default();
            *known = pipes.max(*known);
        }
    }

    fn forget_old_days(&mut self) {
        let mut left = self.daily.len();
        self.daily.retain(|_, _| {
            left -= 1;
            left < MOST_DAYS
        });
        self.daily.iter_mut().rev().skip(MOST_DAYS_IN_FULL).for_each(|(_, old)| old.forget_runs());
    }

    fn entry(&mut self, key: RecordKey) -> &mut LevelRecord {
        match key {
            RecordKey::Ours(id) => {
                self.levels.resize(self.levels.len().max(id.index() + 1), LevelRecord::default());
                &mut self.levels[id.index()]
            }
            RecordKey::Own(fingerprint) => self.own.entry(fingerprint).or_default(),
            RecordKey::Daily(number) => self.daily.entry(number).or_default(),
        }
    }
}
