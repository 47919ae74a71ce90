//! The views of a board: its top, the rows around a player, a page of rows, and the daily flock.

use super::ranks::{self, BoardId, Place};
use super::{error::QueryError, players, runs};
use crate::secret::SecretHash;
use rusqlite::{Connection, Result, params};
use std::collections::BTreeMap;
use wingbeat_protocol::{Board, Flock, FlockRun, PAGE_ROWS, Row};

const TOP_ROWS: usize = 10;
const ROWS_ON_EACH_SIDE: usize = 3;

const FLOCK_SIZE: usize = 100;
const FLOCK_LEADERS: usize = 20;
const FLOCK_CODE_BYTES: usize = 256 * 1024;

/// A place on a board with its rank, which gives the ranks of its neighbours too.
#[derive(Clone, Copy)]
struct RankedPlace {
    place: Place,
    rank: u32,
}

const TOP: RankedPlace = RankedPlace { place: Place(0), rank: 1 };

pub fn board(
    db: &Connection,
    board: BoardId,
    caller: Option<SecretHash>,
) -> Result<Board, QueryError> {
    let own = own_place(db, board, caller)?;
    let mut near_caller = Vec::new();
    if let Some(own) = own {
        near_caller.extend(above(db, board, own, ROWS_ON_EACH_SIDE)?.into_iter().rev());
        near_caller.extend(down_from(db, board, own, 1 + ROWS_ON_EACH_SIDE)?);
        near_caller.retain(|ranked| ranked.rank as usize > TOP_ROWS);
    }
    let top = down_from(db, board, TOP, TOP_ROWS)?;
    let tied_below = match top.get(TOP_ROWS - 1) {
        Some(last) => {
            ranks::rank(db, board, Place::new(last.place.score() - 1, 0))? - 1 - last.rank
        }
        None => 0,
    };
    Ok(Board {
        players: ranks::players(db, board)?,
        top: rows(db, board, top, own)?,
        near_caller: rows(db, board, near_caller, own)?,
        tied_below,
        claim: caller.filter(|_| own.is_some() && board.is_of_event()).map(SecretHash::claim_code),
    })
}

/// The rows that follow the rank `after`.
pub fn page(
    db: &Connection,
    board: BoardId,
    after: u32,
    caller: Option<SecretHash>,
) -> Result<Board, QueryError> {
    let places = match ranks::place_after(db, board, after)? {
        Some(place) => down_from(db, board, RankedPlace { place, rank: after + 1 }, PAGE_ROWS)?,
        None => Vec::new(),
    };
    Ok(Board {
        players: ranks::players(db, board)?,
        top: rows(db, board, places, own_place(db, board, caller)?)?,
        near_caller: Vec::new(),
        tied_below: 0,
        claim: None,
    })
}

/// The leaders, and the runs nearest to the caller's, which are the ones that they can overtake.
/// A caller with no row yet is at the bottom.
pub fn flock(
    db: &Connection,
    board: BoardId,
    caller: Option<SecretHash>,
) -> Result<Flock, QueryError> {
    let players = ranks::players(db, board)?;
    let bottom = RankedPlace { place: Place(i64::MAX), rank: players + 1 };
    let own = own_place(db, board, caller)?.unwrap_or(bottom);

    let mut nearest = above(db, board, own, FLOCK_SIZE)?;
    nearest.extend(down_from(db, board, own, 1 + FLOCK_SIZE)?);
    nearest.sort_by_key(|ranked| ranked.rank.abs_diff(own.rank));
    let mut chosen = BTreeMap::new();
    for ranked in down_from(db, board, TOP, FLOCK_LEADERS)?.into_iter().chain(nearest) {
        if chosen.len() < FLOCK_SIZE && ranked.place != own.place {
            chosen.insert(ranked.rank, ranked.place);
        }
    }

    // From the worst up, so that it is the longest runs that don't fit.
    let (mut runs, mut bytes) = (Vec::new(), 0);
    for (rank, place) in chosen.into_iter().rev() {
        let replay = runs::code_of(db, place.run())?;
        bytes += replay.len();
        if bytes > FLOCK_CODE_BYTES {
            break;
        }
        runs.push(FlockRun {
            rank,
            name: name_at(db, board, place)?,
            score: place.score(),
            replay,
        });
    }
    runs.reverse();
    Ok(Flock { players, runs })
}

fn rows(
    db: &Connection,
    board: BoardId,
    places: Vec<RankedPlace>,
    own: Option<RankedPlace>,
) -> Result<Vec<Row>> {
    let row = |RankedPlace { place, rank }| {
        Ok(Row {
            rank,
            name: name_at(db, board, place)?,
            score: place.score(),
            run: place.run() as u64,
            you: own.is_some_and(|own| own.place == place),
        })
    };
    places.into_iter().map(row).collect()
}

fn own_place(
    db: &Connection,
    board: BoardId,
    caller: Option<SecretHash>,
) -> Result<Option<RankedPlace>> {
    if let Some(secret) = caller
        && let Some(player) = players::find(db, secret)?
        && let Some(place) = ranks::place_of(db, board, player.id)?
    {
        return Ok(Some(RankedPlace { place, rank: ranks::rank(db, board, place)? }));
    }
    Ok(None)
}

/// Starts with the entry at `start`, if there is one.
fn down_from(
    db: &Connection,
    board: BoardId,
    start: RankedPlace,
    count: usize,
) -> Result<Vec<RankedPlace>> {
    db.prepare_cached("SELECT place FROM entries WHERE board = ? AND place >= ? ORDER BY place")?
        .query_map(params![board.0, start.place.0], |row| row.get(0).map(Place))?
        .take(count)
        .zip(start.rank..)
        .map(|(place, rank)| Ok(RankedPlace { place: place?, rank }))
        .collect()
}

/// Nearest first.
fn above(
    db: &Connection,
    board: BoardId,
    start: RankedPlace,
    count: usize,
) -> Result<Vec<RankedPlace>> {
    db.prepare_cached(
        "SELECT place FROM entries WHERE board = ? AND place < ? ORDER BY place DESC",
    )?
    .query_map(params![board.0, start.place.0], |row| row.get(0).map(Place))?
    .take(count)
    .zip((1..start.rank).rev())
    .map(|(place, rank)| Ok(RankedPlace { place: place?, rank }))
    .collect()
}

fn name_at(db: &Connection, board: BoardId, place: Place) -> Result<String> {
    db.prepare_cached(
        "SELECT name FROM entries JOIN players ON id = player WHERE board = ? AND place = ?",
    )?
    .query_row((board.0, place.0), |row| row.get(0))
}
