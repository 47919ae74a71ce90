//! Which runs count for an event. Its board is made from the stored runs, and made again whenever
//! the answer changes.

use super::ranks::{self, BoardId, Place};
use super::settings;
use crate::clock::DAY;
use rusqlite::{Connection, Result};
use wingbeat_protocol::Event;

/// How long a run is kept for an event that may yet be given its hours.
const SPARE_RUNS_KEPT: u64 = 30 * DAY;

/// Each event with each run that counts for it. Only its own kiosks' word on when a run began is
/// believed. Any other run must have arrived within a minute of the end.
pub const COUNTED_RUNS: &str = "
    events JOIN runs ON runs.ruleset = events.ruleset AND starts <= began AND began < ends
    WHERE NOT is_deleted AND removed_by IS NULL AND (
        NOT kiosks_only AND coalesce(began_by, began) < ends + 60000
        OR EXISTS (
            SELECT 1 FROM kiosks WHERE kiosks.id = kiosk AND kiosks.event = events.id
            AND runs.id <= coalesce(last_run, runs.id)
        )
    )";

/// Offers a run to the events that count it, and returns those.
pub fn enter_run(db: &Connection, run: i64) -> Result<Vec<u32>> {
    enter(db, "runs.id = ?", run)
}

pub fn enter_player(db: &Connection, player: i64) -> Result<()> {
    enter(db, "player = ?", player).map(drop)
}

pub fn rebuild(db: &Connection, event: u32) -> Result<()> {
    db.execute("DELETE FROM entries WHERE board = ?", [BoardId::of_event(event).0])?;
    db.execute("DELETE FROM tallies WHERE board = ?", [BoardId::of_event(event).0])?;
    enter(db, "events.id = ?", event.into()).map(drop)
}

/// A player's best score in an event, even if they are banned.
pub fn best_score(db: &Connection, event: u32, player: i64) -> Result<Option<u32>> {
    db.prepare_cached(&format!(
        "SELECT max(score) FROM {COUNTED_RUNS} AND events.id = ? AND player = ?"
    ))?
    .query_row((event, player), |row| row.get(0))
}

/// Whether making `new`, or changing `old` into it, needs runs that may no longer be stored.
pub fn may_miss_runs(db: &Connection, old: Option<&Event>, new: &Event) -> Result<bool> {
    let needed_from = match old {
        Some(old) if counts_alike(old, new) => return Ok(false),
        Some(old) if counts_alike(&Event { ends: new.ends, ..old.clone() }, new) => {
            old.ends.min(new.ends)
        }
        _ => new.starts,
    };
    Ok(needed_from < settings::all_runs_since(db)?)
}

pub fn counts_alike(one: &Event, other: &Event) -> bool {
    let rules = |it: &Event| (it.starts, it.ends, it.plan.ruleset, it.plan.kiosks_only);
    rules(one) == rules(other)
}

/// Deletes the old runs that are on no daily or all-time board, and within no event's hours.
pub fn delete_spare_runs(db: &Connection, now: u64) -> Result<()> {
    let mut delete = db.prepare(
        "DELETE FROM runs WHERE began < ? AND is_spare
         AND NOT EXISTS (SELECT 1 FROM events WHERE starts <= began AND began < ends)
         RETURNING began",
    )?;
    let mut deleted = delete.query_map([now.saturating_sub(SPARE_RUNS_KEPT)], |row| row.get(0))?;
    let before =
        deleted.try_fold(0, |latest: u64, began| began.map(|it: u64| latest.max(it + 1)))?;
    settings::note_missing_runs(db, before)
}

/// Returns the event of each run that met `condition`.
fn enter(db: &Connection, condition: &str, value: i64) -> Result<Vec<u32>> {
    let mut runs = db.prepare_cached(&format!(
        "SELECT events.id, player, runs.id, score FROM {COUNTED_RUNS} AND {condition}
         AND NOT (SELECT banned FROM players WHERE players.id = player)"
    ))?;
    let offer = |run: Result<_>| {
        let (event, player, run, score) = run?;
        ranks::offer(db, BoardId::of_event(event), player, Place::new(score, run)).map(|()| event)
    };
    runs.query_map([value], |row| row.try_into())?.map(offer).collect()
}
