//! What a host does that destroys something. Each change is logged with what it takes to undo it,
//! and nothing is really deleted until that entry is a week old.

use super::error::QueryError;
use super::moderation::{self, Names};
use super::{events, players, settings};
use crate::clock::DAY;
use rusqlite::{Connection, OptionalExtension, Result};
use serde::{Deserialize, Serialize};
use wingbeat_protocol::{Change, ChangeKind, Event, Reason, Screening};

const UNDOABLE_FOR: u64 = 7 * DAY;

/// How to undo a change. It is stored as JSON, so its names are part of the database's format.
#[derive(Serialize, Deserialize)]
enum Undo {
    RestorePlayer(i64, Names),
    Unban(i64),
    RestoreEvent(u32),
    ReopenKiosk(u32),
    SetNames(i64, Names),
    SetEvent(Event),
    SetScreening(Screening),
    SetHostKey(String),
}

impl Undo {
    fn kind(&self) -> ChangeKind {
        match self {
            Undo::RestorePlayer(..) => ChangeKind::PlayerRemoved,
            Undo::Unban(_) => ChangeKind::PlayerBanned,
            Undo::RestoreEvent(_) => ChangeKind::EventDeleted,
            Undo::ReopenKiosk(_) => ChangeKind::KioskClosed,
            Undo::SetNames(..) => ChangeKind::PlayerRenamed,
            Undo::SetEvent(_) => ChangeKind::EventEdited,
            Undo::SetScreening(_) => ChangeKind::WordsEdited,
            Undo::SetHostKey(_) => ChangeKind::KeyReplaced,
        }
    }

    fn player(&self) -> Option<i64> {
        match self {
            Undo::RestorePlayer(id, _) | Undo::Unban(id) | Undo::SetNames(id, _) => Some(*id),
            _ => None,
        }
    }
}

pub fn remove_player(db: &Connection, id: i64, now: u64) -> Result<()> {
    let names = moderation::names(db, id)?;
    let change = log(db, now, names.shown(), &Undo::RestorePlayer(id, names.clone()))?;
    moderation::remove(db, id, change)
}

pub fn ban(db: &Connection, id: i64, now: u64) -> Result<()> {
    if moderation::ban(db, id)? {
        log(db, now, moderation::names(db, id)?.shown(), &Undo::Unban(id))?;
    }
    Ok(())
}

pub fn unban(db: &Connection, id: i64) -> Result<()> {
    drop_entry(db, &Undo::Unban(id))?;
    moderation::unban(db, id)
}

pub fn rename_player(db: &Connection, id: i64, name: &str, now: u64) -> Result<()> {
    let old = moderation::names(db, id)?;
    let new = old.both_as(name);
    if new != old {
        log(db, now, &format!("{} → {name}", old.shown()), &Undo::SetNames(id, old))?;
    }
    moderation::rename(db, id, &new)
}

pub fn edit_event(db: &Connection, new: Event, now: u64) -> Result<Event, QueryError> {
    let old = events::numbered(db, new.id)?;
    events::refuse_other_ruleset(db, &old, &new)?;
    let new = events::save(db, Some(new.id), new)?;
    if new != old {
        log(db, now, &new.plan.name, &Undo::SetEvent(old))?;
    }
    Ok(new)
}

/// Doing it again changes nothing.
pub fn delete_event(db: &Connection, id: u32, now: u64) -> Result<()> {
    if let Some(name) = events::delete(db, id)? {
        log(db, now, &name, &Undo::RestoreEvent(id))?;
    }
    Ok(())
}

/// Doing it again changes nothing.
pub fn close_kiosk(db: &Connection, id: u32, now: u64) -> Result<()> {
    if events::close_kiosk(db, id)? {
        log(db, now, &id.to_string(), &Undo::ReopenKiosk(id))?;
    }
    Ok(())
}

pub fn set_screening(db: &Connection, new: &Screening, now: u64) -> Result<()> {
    let old = settings::screening(db)?;
    if old != *new {
        log(db, now, "", &Undo::SetScreening(old))?;
    }
    settings::set_screening(db, new)
}

pub fn replace_host_key(db: &Connection, now: u64) -> Result<()> {
    log(db, now, "", &Undo::SetHostKey(settings::host_key(db)?))?;
    settings::set_host_key(db, &crate::random::key())
}

/// The latest first.
pub fn list(db: &Connection, limit: usize) -> Result<Vec<Change>> {
    db.prepare_cached("SELECT id, made, subject, undo, is_undone FROM changes ORDER BY id DESC")?
        .query_map([], |row| read(row).map(|(change, _)| change))?
        .take(limit)
        .collect()
}

const NO_SUCH_CHANGE: &str = "There is no such change. Each is kept for a week, \
    and only an edit or a renaming is kept once it has been undone.";

/// Undoes a change, or with `is_undone` false makes it again. Asking twice does it once.
///
/// Undoing an edit overwrites what is there now. So its entry stays, and keeps that in turn.
pub fn set_undone(db: &Connection, id: i64, is_undone: bool) -> Result<Change, QueryError> {
    let (change, undo) = db
        .query_row(
            "SELECT id, made, subject, undo, is_undone FROM changes WHERE id = ?",
            [id],
            read,
        )
        .optional()?
        .ok_or(Reason::NotFound.because(NO_SUCH_CHANGE))?;
    if change.is_undone != is_undone {
        match apply(db, id, undo)? {
            Some(redo) => db.execute(
                "UPDATE changes SET undo = ?, is_undone = ? WHERE id = ?",
                (to_json(&redo), is_undone, id),
            ),
            None => db.execute("DELETE FROM changes WHERE id = ?", [id]),
        }?;
    }
    Ok(Change { is_undone, ..change })
}

/// Really deletes what can no longer be brought back. Removed runs go with their entry.
pub fn delete_expired(db: &Connection, now: u64) -> Result<()> {
    let expired: Vec<_> = db
        .prepare("DELETE FROM changes WHERE made < ? RETURNING id, made, subject, undo, is_undone")?
        .query_map([now.saturating_sub(UNDOABLE_FOR)], read)?
        .collect::<Result<_>>()?;
    for (_, undo) in expired {
        match undo {
            Undo::RestoreEvent(id) => _ = db.execute("DELETE FROM events WHERE id = ?", [id])?,
            _ => undo.player().map_or(Ok(()), |id| players::delete_if_empty(db, id))?,
        }
    }
    Ok(())
}

/// Returns how to get back what it has overwritten, if anything.
fn apply(db: &Connection, change: i64, undo: Undo) -> Result<Option<Undo>, QueryError> {
    match undo {
        Undo::RestorePlayer(id, names) => moderation::restore(db, id, &names, change)?,
        Undo::Unban(id) => unban(db, id)?,
        Undo::RestoreEvent(id) => events::restore(db, id)?,
        Undo::ReopenKiosk(id) => events::reopen_kiosk(db, id)?,
        Undo::SetNames(id, names) => {
            moderation::summary(db, id)?
                .ok_or(Reason::UndoBlocked.because("Undo the player's removal first."))?;
            let replaced = moderation::names(db, id)?;
            moderation::rename(db, id, &replaced.changed_to(&names))?;
            return Ok(Some(Undo::SetNames(id, replaced)));
        }
        Undo::SetEvent(event) => {
            let replaced = events::find(db, event.id)?
                .ok_or(Reason::UndoBlocked.because("Undo the event's deletion first."))?;
            events::save(db, Some(event.id), event)?;
            return Ok(Some(Undo::SetEvent(replaced)));
        }
        Undo::SetScreening(screening) => {
            let replaced = settings::screening(db)?;
            settings::set_screening(db, &screening)?;
            return Ok(Some(Undo::SetScreening(replaced)));
        }
        Undo::SetHostKey(key) => {
            let replaced = settings::host_key(db)?;
            settings::set_host_key(db, &key)?;
            return Ok(Some(Undo::SetHostKey(replaced)));
        }
    }
    Ok(None)
}

fn log(db: &Connection, now: u64, subject: &str, undo: &Undo) -> Result<i64> {
    db.execute(
        "INSERT INTO changes (made, player, subject, undo) VALUES (?, ?, ?, ?)",
        (now, undo.player(), subject, to_json(undo)),
    )?;
    Ok(db.last_insert_rowid())
}

fn drop_entry(db: &Connection, undo: &Undo) -> Result<()> {
    db.execute("DELETE FROM changes WHERE undo = ?", [to_json(undo)]).map(drop)
}

fn read(row: &rusqlite::Row) -> Result<(Change, Undo)> {
    let (id, made, subject, json, is_undone): (_, _, _, String, _) = row.try_into()?;
    let undo: Undo = serde_json::from_str(&json).map_err(|error| {
        rusqlite::Error::FromSqlConversionFailure(3, rusqlite::types::Type::Text, error.into())
    })?;
    Ok((Change { id, made, kind: undo.kind(), subject, is_undone }, undo))
}

fn to_json(undo: &Undo) -> String {
    serde_json::to_string(undo).expect("it is plain data")
}
