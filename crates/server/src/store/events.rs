//! Events and their kiosks.

use super::ranks::{self, BoardId};
use super::{error::QueryError, event_boards, players};
use crate::clock::{DAY, HOUR};
use crate::secret::SecretHash;
use crate::{names, plans};
use rusqlite::{Connection, OptionalExtension, Result, params};
use wingbeat_protocol::{
    Event, EventInView, EventOnShow, EventPlan, EventSummary, Kiosk, KioskKey, Reason,
};
use wingbeat_sim::Ruleset;

const MOST_EVENTS: usize = 200;
const MOST_KIOSKS: usize = 50;

/// How long before its start and after its end an event is on show by itself.
const ON_SHOW: u64 = 12 * HOUR;

/// How long after its end a player is still shown an event that they flew in, with their claim code.
const SHOWN_TO_ENTRANTS: u64 = 30 * DAY;

const COLUMNS: &str = "id, name, ruleset, starts, ends, time_zone, prize, link, kiosks_only, tries";

/// The latest first.
fn select(db: &Connection, condition: &str, values: impl rusqlite::Params) -> Result<Vec<Event>> {
    let query = format!(
        "SELECT {COLUMNS} FROM events WHERE NOT is_deleted AND {condition} ORDER BY starts DESC, id DESC"
    );
    let read = |row: &rusqlite::Row| {
        let (id, name, ruleset, starts, ends, time_zone, prize, link, kiosks_only, tries) =
            row.try_into()?;
        let (ruleset, time_zone): (usize, String) = (ruleset, time_zone);
        let [start, end] = [starts, ends].map(|time| plans::on_clock(time, &time_zone));
        let ruleset = Ruleset::ALL.get(ruleset).copied().unwrap_or_default();
        let plan =
            EventPlan { name, ruleset, start, end, time_zone, prize, link, kiosks_only, tries };
        Ok(Event { id, plan, starts, ends })
    };
    db.prepare_cached(&query)?.query_map(values, read)?.collect()
}

pub fn all(db: &Connection) -> Result<Vec<Event>> {
    select(db, "TRUE", [])
}

pub fn find(db: &Connection, id: u32) -> Result<Option<Event>> {
    Ok(select(db, "id = ?", [id])?.pop())
}

pub fn numbered(db: &Connection, id: u32) -> Result<Event, QueryError> {
    find(db, id)?.ok_or_else(no_such_event)
}

/// In either case.
pub fn named(db: &Connection, name: &str) -> Result<Option<Event>> {
    Ok(all(db)?.into_iter().find(|event| names::folded(&event.plan.name) == names::folded(name)))
}

/// `wanted` is a number or a name. Of several that are on, the one that began last is in view.
pub fn in_view(
    db: &Connection,
    caller: Option<SecretHash>,
    wanted: Option<&str>,
    now: u64,
) -> Result<EventInView, QueryError> {
    let own = caller.map_or(Ok(None), |key| of_kiosk(db, key))?;
    let event = match (own, wanted) {
        (Some(id), _) => Some(numbered(db, id)?),
        (None, Some(wanted)) => Some(match wanted.parse().map(|id| numbered(db, id)) {
            Ok(Ok(event)) => event,
            _ => named(db, wanted)?.ok_or_else(no_such_event)?,
        }),
        (None, None) => nearest_first(db, now, ON_SHOW)?.into_iter().next(),
    };
    Ok(EventInView { now, event, is_kiosk: own.is_some(), on_show: on_show(db, caller, now)? })
}

/// The events that are near, and those that the caller has lately flown in.
fn on_show(db: &Connection, caller: Option<SecretHash>, now: u64) -> Result<Vec<EventOnShow>> {
    let player = caller.map_or(Ok(None), |secret| players::find(db, secret))?;
    let mut shown = Vec::new();
    for event in nearest_first(db, now, SHOWN_TO_ENTRANTS)? {
        let has_row = match &player {
            Some(player) => ranks::place_of(db, BoardId::of_event(event.id), player.id)?.is_some(),
            None => false,
        };
        if has_row || event.ends + ON_SHOW > now {
            shown.push(EventOnShow { event, has_row });
        }
    }
    Ok(shown)
}

/// Those that are on, are about to be, or have `ended_within` so long.
fn nearest_first(db: &Connection, now: u64, ended_within: u64) -> Result<Vec<Event>> {
    let mut near =
        select(db, "ends > ? AND starts < ?", [now.saturating_sub(ended_within), now + ON_SHOW])?;
    near.sort_by_key(|event| now.abs_diff(now.clamp(event.starts, event.ends - 1)));
    Ok(near)
}

pub fn summaries(db: &Connection) -> Result<Vec<EventSummary>> {
    let summary = |event: Event| {
        let players = ranks::players(db, BoardId::of_event(event.id))?;
        Ok(EventSummary { players, kiosks: kiosks(db, event.id)?, event })
    };
    all(db)?.into_iter().map(summary).collect()
}

/// Adds the event, or with an `id` changes that one.
pub fn save(db: &Connection, id: Option<u32>, event: Event) -> Result<Event, QueryError> {
    refuse_taken_name(db, id, &event.plan.name)?;
    let old = id.map(|id| numbered(db, id)).transpose()?;
    if old.is_none() && all(db)?.len() >= MOST_EVENTS {
        return Err(Reason::TooMany.because(format!("There are {MOST_EVENTS} events.")).into());
    }
    let keeps_its_board = old.is_some_and(|old| event_boards::counts_alike(&old, &event));
    let Event { plan, starts, ends, .. } = event;
    let EventPlan { name, ruleset, time_zone, prize, link, kiosks_only, tries, .. } = plan;
    let id = db.query_row(
        &format!(
            "INSERT INTO events ({COLUMNS}) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10)
             ON CONFLICT DO UPDATE SET ({COLUMNS}) = (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10)
             RETURNING id"
        ),
        params![id, name, ruleset as u8, starts, ends, time_zone, prize, link, kiosks_only, tries],
        |row| row.get(0),
    )?;
    if !keeps_its_board {
        event_boards::rebuild(db, id)?;
    }
    numbered(db, id)
}

/// A slip in the form must not empty a board.
pub fn refuse_other_ruleset(db: &Connection, old: &Event, new: &Event) -> Result<(), QueryError> {
    if old.plan.ruleset != new.plan.ruleset && ranks::players(db, BoardId::of_event(old.id))? > 0 {
        return Err(Reason::EventRuleset.because("An event with runs keeps its ruleset.").into());
    }
    Ok(())
}

/// Hides the event, and returns its name unless it was gone. Its runs stay on the other boards.
pub fn delete(db: &Connection, id: u32) -> Result<Option<String>> {
    let event = find(db, id)?;
    db.execute("UPDATE events SET is_deleted = TRUE WHERE id = ?", [id])?;
    event_boards::rebuild(db, id)?;
    Ok(event.map(|event| event.plan.name))
}

/// Undoes [`delete`]. The runs that were flown in the meantime count too.
pub fn restore(db: &Connection, id: u32) -> Result<(), QueryError> {
    let name: String =
        db.query_row("SELECT name FROM events WHERE id = ?", [id], |row| row.get(0))?;
    refuse_taken_name(db, Some(id), &name)?;
    db.execute("UPDATE events SET is_deleted = FALSE WHERE id = ?", [id])?;
    Ok(event_boards::rebuild(db, id)?)
}

pub fn open_kiosk(db: &Connection, event: u32) -> Result<KioskKey, QueryError> {
    if kiosks(db, numbered(db, event)?.id)?.len() >= MOST_KIOSKS {
        return Err(Reason::TooMany.because(format!("The event has {MOST_KIOSKS} kiosks.")).into());
    }
    let key = crate::random::key();
    db.execute(
        "INSERT INTO kiosks (event, key_hash) VALUES (?, ?)",
        (event, SecretHash::of(&key)?.0),
    )?;
    Ok(KioskKey { id: db.last_insert_rowid() as u32, key })
}

/// The runs that it has sent stay. Returns whether it was open.
pub fn close_kiosk(db: &Connection, id: u32) -> Result<bool> {
    let closed = db.execute(
        "UPDATE kiosks SET last_run = (SELECT coalesce(max(id), 0) FROM runs)
         WHERE id = ? AND last_run IS NULL",
        [id],
    )?;
    Ok(closed > 0)
}

/// The runs that it sent while it was closed count too.
pub fn reopen_kiosk(db: &Connection, id: u32) -> Result<()> {
    db.query_row("UPDATE kiosks SET last_run = NULL WHERE id = ? RETURNING event", [id], |row| {
        row.get(0)
    })
    .optional()?
    .map_or(Ok(()), |event| event_boards::rebuild(db, event))
}

/// The id of the kiosk with this key, open or closed.
pub fn kiosk_with(db: &Connection, key: SecretHash) -> Result<Option<u32>> {
    db.prepare_cached("SELECT id FROM kiosks WHERE key_hash = ?")?
        .query_row([key.0], |row| row.get(0))
        .optional()
}

/// The event that this key is an open kiosk of.
fn of_kiosk(db: &Connection, key: SecretHash) -> Result<Option<u32>> {
    db.prepare_cached(
        "SELECT event FROM kiosks JOIN events ON events.id = event
         WHERE key_hash = ? AND last_run IS NULL AND NOT is_deleted",
    )?
    .query_row([key.0], |row| row.get(0))
    .optional()
}

fn refuse_taken_name(db: &Connection, id: Option<u32>, name: &str) -> Result<(), QueryError> {
    if named(db, name)?.is_some_and(|other| Some(other.id) != id) {
        return Err(Reason::EventNameTaken.because("Another event has this name.").into());
    }
    Ok(())
}

fn kiosks(db: &Connection, event: u32) -> Result<Vec<Kiosk>> {
    db.prepare_cached("SELECT id FROM kiosks WHERE event = ? AND last_run IS NULL ORDER BY id")?
        .query_map([event], |row| Ok(Kiosk { id: row.get(0)? }))?
        .collect()
}

fn no_such_event() -> QueryError {
    Reason::NotFound.because("There is no such event.").into()
}
