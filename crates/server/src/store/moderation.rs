//! Finding players and dealing with them, for the host's page and the host's commands alike.

use super::ranks::{self, BoardId, Place};
use super::verdicts::{Verdict, notify_rooms};
use super::{event_boards, players};
use crate::{names, secret::SecretHash};
use rusqlite::{Connection, OptionalExtension, Result};
use serde::{Deserialize, Serialize};
use wingbeat_sim::Ruleset;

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
    /// Their best score under each of [`Ruleset::ALL`].
    pub best: Vec<Option<u32>>,
}

/// What a player is called on the boards, and in races. A removed player has neither.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Names {
    board: Option<String>,
    race: Option<String>,
}

impl Names {
    pub fn shown(&self) -> &str {
        self.board.as_deref().or(self.race.as_deref()).unwrap_or_default()
    }

    pub fn both_as(&self, name: &str) -> Names {
        self.changed_to(&Names { board: Some(name.into()), race: None })
    }

    /// It neither gives nor takes a name on the boards, as having one is the player's choice.
    pub fn changed_to(&self, new: &Names) -> Names {
        let change = |old: &Option<String>, own: &Option<String>| {
            old.as_ref().map(|_| own.as_deref().unwrap_or(new.shown()).into())
        };
        Names { board: change(&self.board, &new.board), race: change(&self.race, &new.race) }
    }

    fn all(&self) -> impl Iterator<Item = &String> {
        self.board.iter().chain(&self.race)
    }
}

/// Those last seen come first. In an `event`, the best do. The banned have no rank there, so
/// `banned_only` lists those who would.
pub fn find(
    db: &Connection,
    filter: &PlayerFilter,
    event: Option<u32>,
) -> Result<Vec<PlayerSummary>> {
    const FIELDS: &str = "id, secret_hash, concat_ws(char(10), name, racer_name)";
    let (query, value) = match event {
        Some(event) if filter.banned_only => (
            format!(
                "SELECT {FIELDS} FROM players WHERE banned
                 AND id IN (SELECT player FROM {} AND events.id = ?)",
                event_boards::COUNTED_RUNS
            ),
            event.into(),
        ),
        Some(event) => (
            format!(
                "SELECT {FIELDS} FROM entries JOIN players ON id = player WHERE board = ? ORDER BY place"
            ),
            BoardId::of_event(event).0,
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
    let mut best = db.prepare_cached(
        "SELECT max(score) FROM runs WHERE player = ? AND ruleset = ? AND removed_by IS NULL",
    )?;
    let best = Ruleset::ALL
        .iter()
        .map(|&ruleset| best.query_row((id, ruleset as u8), |row| row.get(0)))
        .collect::<Result<_>>()?;
    db.prepare_cached(
        "SELECT coalesce(name, racer_name, ''), iif(name != racer_name, racer_name), secret_hash,
         banned FROM players WHERE id = ? AND (banned OR coalesce(name, racer_name) IS NOT NULL)",
    )?
    .query_row([id], |row| {
        let (name, raced_as, hash, banned) = row.try_into()?;
        let claim = SecretHash(hash).claim_code();
        Ok(PlayerSummary { id: id as u64, name, raced_as, claim, banned, best })
    })
    .optional()
}

pub fn names(db: &Connection, id: i64) -> Result<Names> {
    db.query_row("SELECT name, racer_name FROM players WHERE id = ?", [id], |row| {
        Ok(Names { board: row.get(0)?, race: row.get(1)? })
    })
}

/// The old names are noted, so that the player's browser can't bring them back.
pub fn rename(db: &Connection, id: i64, new: &Names) -> Result<()> {
    for old in names(db, id)?.all() {
        db.execute("INSERT OR IGNORE INTO replaced_names VALUES (?, ?)", (id, old))?;
    }
    for name in new.all() {
        db.execute("DELETE FROM replaced_names WHERE player = ? AND name = ?", (id, name))?;
    }
    db.execute(
        "UPDATE players SET name = ?, racer_name = ? WHERE id = ?",
        (&new.board, &new.race, id),
    )?;
    match new.all().last() {
        Some(name) => notify_rooms(db, id, &Verdict::Renamed(name.clone())),
        None => Ok(()),
    }
}

/// Takes away the names, and hides the runs for as long as the `change` can be undone.
pub fn remove(db: &Connection, id: i64, change: i64) -> Result<()> {
    notify_rooms(db, id, &Verdict::Removed)?;
    db.execute("UPDATE players SET name = NULL, racer_name = NULL WHERE id = ?", [id])?;
    db.execute(
        "UPDATE runs SET removed_by = ? WHERE player = ? AND removed_by IS NULL",
        [change, id],
    )?;
    db.execute("DELETE FROM entries WHERE player = ?", [id]).map(drop)
}

/// Undoes [`remove`]. A name that they have picked since then stays.
pub fn restore(db: &Connection, id: i64, old: &Names, change: i64) -> Result<()> {
    db.execute(
        "UPDATE players SET name = coalesce(name, ?), racer_name = coalesce(racer_name, ?)
         WHERE id = ?",
        (&old.board, &old.race, id),
    )?;
    db.execute("UPDATE runs SET removed_by = NULL WHERE removed_by = ?", [change])?;
    put_back(db, id)
}

pub fn remove_for_good(db: &Connection, id: i64) -> Result<()> {
    notify_rooms(db, id, &Verdict::Removed)?;
    players::delete(db, id)
}

/// Returns whether that was a change.
pub fn ban(db: &Connection, id: i64) -> Result<bool> {
    notify_rooms(db, id, &Verdict::Banned)?;
    db.execute("DELETE FROM entries WHERE player = ?", [id])?;
    Ok(db.execute("UPDATE players SET banned = TRUE WHERE id = ? AND NOT banned", [id])? > 0)
}

pub fn unban(db: &Connection, id: i64) -> Result<()> {
    db.execute("UPDATE players SET banned = FALSE WHERE id = ?", [id])?;
    put_back(db, id)?;
    players::delete_if_empty(db, id)
}

/// Gives a player their rows and their seats again, unless they are banned.
fn put_back(db: &Connection, id: i64) -> Result<()> {
    if db.prepare("SELECT 1 FROM players WHERE id = ? AND banned")?.exists([id])? {
        return Ok(());
    }
    notify_rooms(db, id, &Verdict::Restored)?;
    let mut runs = db.prepare(
        "SELECT id, ruleset, day, score FROM runs WHERE player = ? AND removed_by IS NULL",
    )?;
    for run in runs.query_map([id], |row| row.try_into())? {
        let (run, ruleset, day, score): (i64, u8, Option<u32>, u32) = run?;
        for day in [None, day] {
            ranks::offer(db, BoardId::of_stored(ruleset, day), id, Place::new(score, run))?;
        }
    }
    event_boards::enter_player(db, id)
}
