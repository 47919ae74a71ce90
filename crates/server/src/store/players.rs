//! Who has a name.

use super::verdicts::{Verdict, notify_rooms};
use super::{error::QueryError, settings};
use crate::{clock::DAY, screening, secret::SecretHash};
use rusqlite::{Connection, OptionalExtension};
use wingbeat_protocol::{Player, Reason, Refusal};

const RACER_NAME_KEPT: u64 = 7 * DAY;

/// A player as stored, even if banned.
pub(super) struct PlayerRow {
    pub id: i64,
    name: Option<String>,
    banned: bool,
}

pub(super) fn find(db: &Connection, secret: SecretHash) -> rusqlite::Result<Option<PlayerRow>> {
    db.prepare_cached("SELECT id, name, banned FROM players WHERE secret_hash = ?")?
        .query_row([secret.0], |row| {
            Ok(PlayerRow { id: row.get(0)?, name: row.get(1)?, banned: row.get(2)? })
        })
        .optional()
}

/// The player with this secret, if any, unless they are banned.
pub fn admit(db: &Connection, secret: SecretHash) -> Result<Option<Player>, QueryError> {
    match find(db, secret)? {
        Some(PlayerRow { banned: true, .. }) => Err(banned().into()),
        Some(PlayerRow { id, name: Some(name), .. }) => Ok(Some(Player { id: id as u64, name })),
        _ => Ok(None),
    }
}

pub fn named(db: &Connection, secret: SecretHash) -> Result<Player, QueryError> {
    admit(db, secret)?.ok_or_else(|| Reason::NameNeeded.because("Pick a name first.").into())
}

/// The name that the host has given the player, if that was in place of this one.
pub fn replacement(
    db: &Connection,
    secret: SecretHash,
    name: &str,
) -> rusqlite::Result<Option<String>> {
    db.prepare_cached(
        "SELECT coalesce(racer_name, players.name) FROM players JOIN replaced_names ON player = id
         WHERE secret_hash = ? AND replaced_names.name = ?",
    )?
    .query_row((secret.0, name), |row| row.get(0))
    .optional()
    .map(Option::flatten)
}

/// Refuses a rude name, or one that the host has replaced, unless the player already has it.
pub fn screen_name(db: &Connection, secret: SecretHash, name: &str) -> Result<(), QueryError> {
    match admit(db, secret)? {
        Some(player) if player.name == name => Ok(()),
        _ if replacement(db, secret, name)?.is_some() => {
            Err(Reason::NameRude.because("The host has replaced this name. Pick another.").into())
        }
        _ => Ok(screening::check(name, &settings::screening(db)?)?),
    }
}

/// The name to race under, unless the player or the name is refused.
pub fn admit_racer(
    db: &Connection,
    secret: SecretHash,
    name: String,
) -> Result<String, QueryError> {
    match replacement(db, secret, &name)? {
        Some(given) => admit(db, secret).map(|_| given),
        None => screen_name(db, secret, &name).map(|()| name),
    }
}

pub fn set_name(
    db: &Connection,
    secret: SecretHash,
    name: String,
    now: u64,
) -> Result<Player, QueryError> {
    admit(db, secret)?;
    db.prepare_cached(
        "INSERT INTO players (secret_hash, name, seen) VALUES (?, ?, ?)
         ON CONFLICT DO UPDATE SET name = excluded.name, seen = excluded.seen",
    )?
    .execute((secret.0, name, now))?;
    named(db, secret)
}

pub fn note_racer(
    db: &Connection,
    secret: SecretHash,
    name: String,
    now: u64,
) -> rusqlite::Result<()> {
    let name = replacement(db, secret, &name)?.unwrap_or(name);
    db.prepare_cached(
        "INSERT INTO players (secret_hash, racer_name, seen) VALUES (?, ?, ?)
         ON CONFLICT DO UPDATE SET racer_name = excluded.racer_name, seen = excluded.seen",
    )?
    .execute((secret.0, name, now))
    .map(drop)
}

/// Forgets the names of races that are over a week old, and whoever has no other.
pub fn forget_racers(db: &Connection, now: u64) -> rusqlite::Result<()> {
    let stale = "seen BETWEEN 1 AND ? AND racer_name IS NOT NULL AND NOT banned
                 AND id NOT IN (SELECT player FROM changes WHERE player IS NOT NULL)";
    let before = [now.saturating_sub(RACER_NAME_KEPT)];
    db.execute(&format!("DELETE FROM players WHERE {stale} AND name IS NULL"), before)?;
    db.execute(&format!("UPDATE players SET racer_name = NULL WHERE {stale}"), before).map(drop)
}

pub fn banned() -> Refusal {
    Reason::Banned.because("The host has banned this player.")
}

pub fn delete_own(db: &Connection, secret: SecretHash) -> Result<(), QueryError> {
    if let Some(player) = find(db, secret)? {
        notify_rooms(db, player.id, &Verdict::Deleted)?;
        delete(db, player.id)?;
    }
    Ok(())
}

/// Deletes the names and all runs, past any undoing. Of a banned player the hash stays, or this would lift the ban.
pub(super) fn delete(db: &Connection, id: i64) -> rusqlite::Result<()> {
    db.execute("DELETE FROM players WHERE id = ? AND NOT banned", [id])?;
    db.execute("DELETE FROM runs WHERE player = ?", [id])?;
    db.execute("DELETE FROM changes WHERE player = ?", [id])?;
    db.execute("DELETE FROM replaced_names WHERE player = ?", [id])?;
    db.execute("UPDATE players SET name = NULL, racer_name = NULL WHERE id = ?", [id])?;
    Ok(())
}

/// Deletes a player of whom there is no name, no ban and nothing to undo.
pub(super) fn delete_if_empty(db: &Connection, id: i64) -> rusqlite::Result<()> {
    db.execute(
        "DELETE FROM players WHERE id = ?1 AND coalesce(name, racer_name) IS NULL AND NOT banned
         AND NOT EXISTS (SELECT 1 FROM changes WHERE player = ?1)",
        [id],
    )
    .map(drop)
}
