//! Finding players and dealing with them, for the host's page and the host's commands alike.

use super::ranks::{self, BoardId, Place};
use super::{events, players};
use crate::{names, secret::SecretHash};
use rusqlite::{Connection, OptionalExtension, Result};
use serde::{Deserialize, Serialize};
use wingbeat_sim::AnyRuleset;

/// Which players to list.
#[derive(Clone, Debug)]
pub struct PlayerFilter {
    /// Part of a name, in either case, or a claim code.
    pub name: String,
    /// Whether to list only the banned.
    pub banned_only: bool,
    /// The most to list.
    pub limit: usize,
}

/// A player as the host sees them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlayerSummary {
    /// What the other commands take.
    pub id: u64,
    /// On the boards, or else in their last race. Empty if a banned player's data is deleted.
    pub name: String,
    /// Their name in their last race, if that was another.
    pub raced_as: Option<String>,
    /// What they can show to be recognised.
    pub claim: String,
    /// Whether they are banned.
    pub banned: bool,
    /// Their best score under each of [`AnyRuleset::ALL`].
    pub best: Vec<Option<u32>>,
}

/// What has happened to a player, which their rooms must do too.
#[derive(Clone, Serialize, Deserialize)]
pub enum Verdict {
    Banned,
    Removed,
    Renamed(String),
    /// They have deleted their own data.
    Deleted,
    /// A ban has been lifted, or a removal undone.
    Restored,
}

/// Those last seen come first. On a `board`, the best do.
pub fn find(
    db: &Connection,
    filter: &PlayerFilter,
    board: Option<BoardId>,
) -> Result<Vec<PlayerSummary>> {
    const FIELDS: &str = "id, secret_hash, concat_ws(char(10), name, racer_name)";
    let (query, value) = match board {
        Some(board) => (
            format!(
                "SELECT {FIELDS} FROM entries JOIN players ON id = player WHERE board = ? ORDER BY place"
            ),
            board.0,
        ),
        None => (
            format!("SELECT {FIELDS} FROM players WHERE banned >= ? ORDER BY seen DESC, id DESC"),
            filter.banned_only.into(),
        ),
    };
    let letters = |text: &str| text.to_uppercase().replace(|it: char| !it.is_alphanumeric(), "");
    let (name, claim) = (names::folded(&filter.name), letters(&filter.name));
    let (mut query, mut found) = (db.prepare(&query)?, Vec::new());
    let mut rows = query.query([value])?;
    while found.len() < filter.limit
        && let Some(row) = rows.next()?
    {
        let (id, hash, both_names): (_, _, String) = row.try_into()?;
        if both_names.to_lowercase().contains(&name)
            || letters(&SecretHash(hash).claim_code()) == claim
        {
            found.extend(summary(db, id)?);
        }
    }
    Ok(found)
}

pub fn summary(db: &Connection, id: i64) -> Result<Option<PlayerSummary>> {
    let mut best =
        db.prepare_cached("SELECT max(score) FROM runs WHERE player = ? AND ruleset = ?")?;
    let best = AnyRuleset::ALL
        .iter()
        .map(|&ruleset| best.query_row((id, ruleset as u8), |row| row.get(0)))
        .collect::<Result<_>>()?;
    db.prepare_cached(
        "SELECT coalesce(name, racer_name, ''), iif(name != racer_name, racer_name), secret_hash,
         banned FROM players WHERE id = ?",
    )?
    .query_row([id], |row| {
        let (name, raced_as, hash, banned) = row.try_into()?;
        let claim = SecretHash(hash).claim_code();
        Ok(PlayerSummary { id: id as u64, name, raced_as, claim, banned, best })
    })
    .optional()
}

pub fn rename(db: &Connection, id: i64, name: &str) -> Result<()> {
    pronounce(db, id, &Verdict::Renamed(name.into()))?;
    db.execute(
        "UPDATE players SET name = iif(name IS NOT NULL, ?1),
         racer_name = iif(racer_name IS NOT NULL, ?1) WHERE id = ?2",
        (name, id),
    )
    .map(drop)
}

pub fn remove(db: &Connection, id: i64) -> Result<()> {
    pronounce(db, id, &Verdict::Removed)?;
    players::delete(db, id)
}

pub fn ban(db: &Connection, id: i64) -> Result<()> {
    pronounce(db, id, &Verdict::Banned)?;
    db.execute("UPDATE players SET banned = TRUE WHERE id = ?", [id])?;
    db.execute("DELETE FROM entries WHERE player = ?", [id]).map(drop)
}

pub fn unban(db: &Connection, id: i64) -> Result<()> {
    pronounce(db, id, &Verdict::Restored)?;
    db.execute("DELETE FROM players WHERE id = ? AND coalesce(name, racer_name) IS NULL", [id])?;
    db.execute("UPDATE players SET banned = FALSE WHERE id = ?", [id])?;
    let mut runs = db.prepare("SELECT id, ruleset, day, score FROM runs WHERE player = ?")?;
    for run in runs.query_map([id], |row| row.try_into())? {
        let (run, ruleset, day, score): (i64, u8, Option<u32>, u32) = run?;
        for day in [None, day] {
            ranks::offer(db, BoardId::of_stored(ruleset, day), id, Place::new(score, run))?;
        }
    }
    events::enter_runs(db, "player = ?", id)
}

pub fn has_verdicts(db: &Connection) -> Result<bool> {
    db.prepare_cached("SELECT 1 FROM verdicts")?.exists([])
}

/// Oldest first.
pub fn take_verdicts(db: &Connection) -> Result<Vec<(SecretHash, Verdict)>> {
    let rows: Vec<([u8; 32], String)> = db
        .prepare("SELECT secret_hash, verdict FROM verdicts ORDER BY id")?
        .query_map([], |row| row.try_into())?
        .collect::<Result<_>>()?;
    db.execute("DELETE FROM verdicts", [])?;
    let read =
        |(hash, json): (_, String)| Some((SecretHash(hash), serde_json::from_str(&json).ok()?));
    Ok(rows.into_iter().filter_map(read).collect())
}

pub(super) fn pronounce(db: &Connection, id: i64, verdict: &Verdict) -> Result<()> {
    db.execute(
        "INSERT INTO verdicts (secret_hash, verdict) SELECT secret_hash, ? FROM players WHERE id = ?",
        (serde_json::to_string(verdict).expect("it is plain data"), id),
    )
    .map(drop)
}
