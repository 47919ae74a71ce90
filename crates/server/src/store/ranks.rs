//! The order of a board, and how a rank is found without counting the rows above it.
//!
//! An entry's [`Place`] is one number that sorts best first. Triggers keep tallies of how many
//! places share their leading bits, at four lengths. A rank is then four short sums and a count of
//! at most 512 entries, however large the board and its ties are. The same steps find the place at
//! a rank.

use rusqlite::{Connection, OptionalExtension, Result};
use wingbeat_sim::Ruleset;

/// The bits of a place that each level of tallies drops, as in the schema's triggers.
const SHIFTS: [u32; 4] = [47, 40, 18, 9];

const RUN_BITS: u32 = 40;
/// Far above what the longest replay can score.
const SCORE_CEILING: u32 = (1 << 22) - 1;

/// A ruleset with a day or all time, or else an event, as one number.
#[derive(Clone, Copy)]
pub struct BoardId(pub(super) i64);

impl BoardId {
    /// A day's board, or else the all-time one.
    pub fn new(ruleset: Ruleset, day: Option<u32>) -> Self {
        BoardId::of_stored(ruleset as u8, day)
    }

    pub fn of_event(id: u32) -> Self {
        BoardId(-1 - i64::from(id))
    }

    pub(super) fn is_of_event(self) -> bool {
        self.0 < 0
    }

    pub(super) fn of_stored(ruleset: u8, day: Option<u32>) -> Self {
        BoardId(day.map_or(0, |day| i64::from(day) + 1) << 8 | i64::from(ruleset))
    }
}

/// The score, inverted, and then the run's number, so that a tie goes to the earlier run.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place(pub i64);

impl Place {
    pub fn new(score: u32, run: i64) -> Self {
        Place(i64::from(SCORE_CEILING - score) << RUN_BITS | run)
    }

    pub fn score(self) -> u32 {
        SCORE_CEILING - (self.0 >> RUN_BITS) as u32
    }

    pub fn run(self) -> i64 {
        self.0 & ((1 << RUN_BITS) - 1)
    }
}

pub fn place_of(db: &Connection, board: BoardId, player: i64) -> Result<Option<Place>> {
    db.prepare_cached("SELECT place FROM entries WHERE player = ? AND board = ?")?
        .query_row((player, board.0), |row| row.get(0).map(Place))
        .optional()
}

/// Makes `place` the player's one row on the board, unless they have a better one.
pub fn offer(db: &Connection, board: BoardId, player: i64, place: Place) -> Result<()> {
    if place_of(db, board, player)?.is_some_and(|held| held <= place) {
        return Ok(());
    }
    db.prepare_cached("DELETE FROM entries WHERE player = ? AND board = ?")?
        .execute((player, board.0))?;
    db.prepare_cached("INSERT INTO entries (board, place, player, run) VALUES (?, ?, ?, ?)")?
        .execute((board.0, place.0, player, place.run()))?;
    Ok(())
}

pub fn rank(db: &Connection, board: BoardId, Place(place): Place) -> Result<u32> {
    let mut ahead = 0;
    // Every place below this is in `ahead`.
    let mut counted_to = 0;
    for shift in SHIFTS {
        ahead += tally(db, board, shift, counted_to >> shift, place >> shift)?;
        counted_to = place >> shift << shift;
    }
    let nearby: u32 = db
        .prepare_cached(
            "SELECT count(*) FROM entries WHERE board = ? AND place >= ? AND place < ?",
        )?
        .query_row((board.0, counted_to, place), |row| row.get(0))?;
    Ok(ahead + nearby + 1)
}

/// The place of the entry that has `ahead` entries above it, if the board is that long.
pub fn place_after(db: &Connection, board: BoardId, mut ahead: u32) -> Result<Option<Place>> {
    let mut buckets = db.prepare_cached(
        "SELECT bucket, count FROM tallies WHERE board = ? AND shift = ? AND bucket >= ?
         ORDER BY bucket",
    )?;
    // Every place below this has been taken off `ahead`.
    let mut skipped_to = 0;
    for shift in SHIFTS {
        let mut rows = buckets.query((board.0, shift, skipped_to >> shift))?;
        skipped_to = loop {
            let Some(row) = rows.next()? else { return Ok(None) };
            let (bucket, count): (i64, u32) = row.try_into()?;
            match ahead.checked_sub(count) {
                Some(rest) => ahead = rest,
                None => break bucket << shift,
            }
        };
    }
    db.prepare_cached(
        "SELECT place FROM entries WHERE board = ? AND place >= ? ORDER BY place LIMIT 1 OFFSET ?",
    )?
    .query_row((board.0, skipped_to, ahead), |row| row.get(0).map(Place))
    .optional()
}

pub fn players(db: &Connection, board: BoardId) -> Result<u32> {
    tally(db, board, SHIFTS[0], 0, i64::MAX)
}

fn tally(db: &Connection, board: BoardId, shift: u32, from: i64, before: i64) -> Result<u32> {
    db.prepare_cached(
        "SELECT coalesce(sum(count), 0) FROM tallies
         WHERE board = ? AND shift = ? AND bucket >= ? AND bucket < ?",
    )?
    .query_row((board.0, shift, from, before), |row| row.get(0))
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand_xoshiro::SplitMix64;
    use rand_xoshiro::rand_core::{Rng, SeedableRng};
    use std::collections::BTreeMap;

    #[test]
    fn ranks_agree_with_sorting_through_ties_improvements_and_removals() {
        let db = Connection::open_in_memory().unwrap();
        db.execute_batch(concat!("PRAGMA foreign_keys = OFF;", include_str!("v1.sql"))).unwrap();
        let board = BoardId::new(Ruleset::Drift, None);
        let other_board = BoardId::new(Ruleset::Drift, Some(0));
        let mut random = SplitMix64::seed_from_u64(1);
        let mut below = |bound: u64| random.next_u64() % bound;
        let (mut best, mut run) = (BTreeMap::new(), 0);

        for _ in 0..5000 {
            let player = below(2000) as i64;
            // Gaps of all sizes, in scores and runs, reach every level of the tallies.
            run += 1 + below([2, 200, 3000][run as usize % 3]) as i64;
            let score = [1, 1, 2, 127, 128, below(400), below(40_000)][below(7) as usize] as u32;
            if below(10) == 0 {
                db.execute("DELETE FROM entries WHERE player = ?", [player]).unwrap();
                best.remove(&player);
            } else {
                offer(&db, board, player, Place::new(score, run)).unwrap();
                offer(&db, other_board, player, Place::new(score + 1, run)).unwrap();
                let held = best.entry(player).or_insert((score, run));
                *held = if score > held.0 { (score, run) } else { *held };
            }
        }

        let mut sorted: Vec<_> = best.into_iter().collect();
        sorted.sort_by_key(|&(_, (score, run))| (u32::MAX - score, run));
        assert_eq!(players(&db, board).unwrap() as usize, sorted.len());
        assert!(place_after(&db, board, sorted.len() as u32).unwrap().is_none());
        for (expected, (player, (score, run))) in (1..).zip(sorted) {
            let place = place_of(&db, board, player).unwrap().unwrap();
            assert_eq!((place.score(), place.run()), (score, run));
            assert_eq!(rank(&db, board, place).unwrap(), expected);
            assert!(place_after(&db, board, expected - 1).unwrap() == Some(place));
        }
    }
}
