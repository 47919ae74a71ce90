//! Puts checked runs on the boards, and fetches them.

use super::ranks::{self, BoardId, Place};
use super::{error::QueryError, event_boards, players};
use crate::copies;
use crate::referee::CheckedRun;
use crate::secret::SecretHash;
use rusqlite::{Connection, OptionalExtension, params};
use std::collections::BTreeSet;
use wingbeat_protocol::{EventPlacing, Placing, Reason, Receipt, Run};
use wingbeat_sim::Replay;

/// Bounds the work when many runs happen to share a mark.
const RUNS_COMPARED_PER_MARK: usize = 4;

/// Refuses a daily run that follows another player's. It only reads, and can be slow.
pub fn refuse_near_copy(
    db: &Connection,
    secret: SecretHash,
    run: &CheckedRun,
) -> Result<(), QueryError> {
    let player = players::named(db, secret)?.id as i64;
    let board = BoardId::new(run.ruleset(), run.day);
    let mut suspects = BTreeSet::new();
    for mark in copies::marks_of_originals(&run.replay.flaps) {
        suspects.extend(others_with_mark(db, board, mark, player)?);
    }
    let players = ranks::players(db, board)?;
    for suspect in suspects {
        let original = Replay::from_trusted_code(&code_of(db, suspect)?);
        if original
            .is_ok_and(|original| copies::resembles(&run.replay.flaps, &original.flaps, players))
        {
            return Err(copied());
        }
    }
    Ok(())
}

/// Stores the run, unless it is a repeat, and offers it to its boards. `kiosk` is the id of the kiosk
/// that sent it, if the host has opened that.
pub fn submit(
    db: &Connection,
    secret: SecretHash,
    run: &CheckedRun,
    kiosk: Option<u32>,
) -> Result<Receipt, QueryError> {
    let player = players::named(db, secret)?.id as i64;
    let all_time = BoardId::new(run.ruleset(), None);
    let daily = run.day.map(|day| BoardId::new(run.ruleset(), Some(day)));

    if let (Some(daily), Some(mark)) = (daily, copies::exact_mark(&run.replay.flaps))
        && !others_with_mark(db, daily, mark, player)?.is_empty()
        && copies::is_unique(&run.replay.flaps, ranks::players(db, daily)?)
    {
        return Err(copied());
    }

    // A player's all-time best is at least their best of the day.
    let held = ranks::place_of(db, daily.unwrap_or(all_time), player)?;
    let improves = held.is_none_or(|held| run.score > held.score());
    let id = match stored_before(db, player, run)? {
        Some(id) => id,
        None => insert(db, player, run, kiosk, !improves)?,
    };
    if improves {
        let place = Place::new(run.score, id);
        ranks::offer(db, all_time, player, place)?;
        if let Some(daily) = daily {
            ranks::offer(db, daily, player, place)?;
            let mut add = db.prepare_cached("INSERT OR IGNORE INTO marks VALUES (?, ?, ?)")?;
            for mark in copies::marks(&run.replay.flaps) {
                add.execute((daily.0, mark, id))?;
            }
        }
    }
    let events = event_boards::enter_run(db, id)?;

    let in_event = |event| {
        Ok(EventPlacing { event, placing: placing(db, BoardId::of_event(event), player, run)? })
    };
    Ok(Receipt {
        events: events.into_iter().map(in_event).collect::<rusqlite::Result<_>>()?,
        score: run.score,
        all_time: placing(db, all_time, player, run)?,
        daily: daily.map(|daily| placing(db, daily, player, run)).transpose()?,
    })
}

pub fn fetch(db: &Connection, run: i64) -> Result<Run, QueryError> {
    db.prepare_cached(
        "SELECT name, score, code FROM runs JOIN players ON players.id = player
         WHERE runs.id = ? AND NOT banned AND removed_by IS NULL",
    )?
    .query_row([run], |row| Ok(Run { name: row.get(0)?, score: row.get(1)?, replay: row.get(2)? }))
    .optional()?
    .ok_or_else(|| Reason::NotFound.because("There is no such run.").into())
}

pub(super) fn code_of(db: &Connection, run: i64) -> rusqlite::Result<String> {
    db.prepare_cached("SELECT code FROM runs WHERE id = ?")?.query_row([run], |row| row.get(0))
}

fn stored_before(db: &Connection, player: i64, run: &CheckedRun) -> rusqlite::Result<Option<i64>> {
    db.prepare_cached(
        "SELECT id FROM runs WHERE player = ? AND ruleset = ? AND score = ? AND code = ?
         AND removed_by IS NULL",
    )?
    .query_row((player, run.ruleset() as u8, run.score, &run.code), |row| row.get(0))
    .optional()
}

fn insert(
    db: &Connection,
    player: i64,
    run: &CheckedRun,
    kiosk: Option<u32>,
    is_spare: bool,
) -> rusqlite::Result<i64> {
    let CheckedRun { day, score, code, began, began_by, .. } = run;
    db.prepare_cached(
        "INSERT INTO runs (player, ruleset, day, score, code, began, began_by, kiosk, is_spare)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
    )?
    .insert(params![
        player,
        run.ruleset() as u8,
        day,
        score,
        code,
        began,
        began_by,
        kiosk,
        is_spare
    ])
}

fn placing(
    db: &Connection,
    board: BoardId,
    player: i64,
    run: &CheckedRun,
) -> rusqlite::Result<Placing> {
    let place = ranks::place_of(db, board, player)?.ok_or(rusqlite::Error::QueryReturnedNoRows)?;
    Ok(Placing {
        rank: ranks::rank(db, board, place)?,
        players: ranks::players(db, board)?,
        best: place.score(),
        this_run: place.score() == run.score && code_of(db, place.run())? == run.code,
    })
}

fn others_with_mark(
    db: &Connection,
    board: BoardId,
    mark: i64,
    player: i64,
) -> rusqlite::Result<Vec<i64>> {
    db.prepare_cached(
        "SELECT run FROM marks JOIN runs ON runs.id = run
         WHERE board = ? AND mark = ? AND player != ?",
    )?
    .query_map((board.0, mark, player), |row| row.get(0))?
    .take(RUNS_COMPARED_PER_MARK)
    .collect()
}

fn copied() -> QueryError {
    Reason::AnotherPlayersRun.because("Another player has already sent in this run.").into()
}
