//! Boards as CSV.

use super::ranks::BoardId;
use crate::secret::SecretHash;
use crate::sheet::{Cell, Sheet};
use jiff::tz::TimeZone;
use rusqlite::{Connection, Result};
use wingbeat_protocol::{Event, Separator};
use wingbeat_sim::{LinkKind, Ruleset};

const HEADINGS: [&str; 7] =
    ["rank", "name", "score", "local time", "claim code", "link", "ruleset"];

/// What to export, and for whom.
pub struct Export {
    /// Without one, the all-time board of each ruleset.
    pub event: Option<Event>,
    /// Unless the event has its own.
    pub time_zone: TimeZone,
    /// The game's, for the links.
    pub address: String,
    pub separator: Separator,
}

pub fn to_csv(db: &Connection, export: Export) -> Result<String> {
    let Export { event, time_zone, address, separator } = export;
    let time_zone =
        event.as_ref().and_then(|it| TimeZone::get(&it.plan.time_zone).ok()).unwrap_or(time_zone);
    let boards = match event {
        Some(event) => vec![(BoardId::of_event(event.id), event.plan.ruleset)],
        None => {
            Ruleset::ALL.iter().map(|&ruleset| (BoardId::new(ruleset, None), ruleset)).collect()
        }
    };
    let mut query = db.prepare(
        "SELECT name, score, began, secret_hash, code FROM entries
         JOIN players ON players.id = entries.player JOIN runs ON runs.id = run
         WHERE board = ? ORDER BY place",
    )?;
    let mut sheet = Sheet::new(separator, HEADINGS);
    for (board, ruleset) in boards {
        for (row, rank) in query.query_map([board.0], |row| row.try_into())?.zip(1u32..) {
            let (name, score, began, hash, code): (String, u32, Option<u64>, _, String) = row?;
            let time =
                began.map(|it| crate::plans::in_zone(it, &time_zone).strftime("%F %T").to_string());
            sheet.add([
                Cell::from(rank),
                name.into(),
                score.into(),
                time.into(),
                SecretHash(hash).claim_code().into(),
                format!("{address}#{}{code}", LinkKind::Watch.prefix()).into(),
                ruleset.to_string().into(),
            ]);
        }
    }
    Ok(sheet.finish())
}
