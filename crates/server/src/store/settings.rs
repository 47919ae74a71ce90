//! The one row of what a host has set for the whole server.

use rusqlite::{Connection, Result};
use wingbeat_protocol::Screening;

/// Where `wingbeat serve` is, until it has said otherwise.
const USUAL_ADDRESS: &str = "http://127.0.0.1:4747/";

pub(super) fn create(db: &Connection) -> Result<()> {
    db.execute(
        "INSERT INTO settings (host_key, address, screening) VALUES (?, ?, '')",
        (crate::random::key(), USUAL_ADDRESS),
    )?;
    set_screening(db, &Screening::default())
}

pub fn host_key(db: &Connection) -> Result<String> {
    db.prepare_cached("SELECT host_key FROM settings")?.query_row([], |row| row.get(0))
}

pub fn set_host_key(db: &Connection, key: &str) -> Result<()> {
    db.execute("UPDATE settings SET host_key = ?", [key]).map(drop)
}

pub fn address(db: &Connection) -> Result<String> {
    db.query_row("SELECT address FROM settings", [], |row| row.get(0))
}

pub fn set_address(db: &Connection, address: &str) -> Result<()> {
    db.execute("UPDATE settings SET address = ?1 WHERE address != ?1", [address]).map(drop)
}

pub fn screening(db: &Connection) -> Result<Screening> {
    let json: String =
        db.prepare_cached("SELECT screening FROM settings")?.query_row([], |row| row.get(0))?;
    Ok(serde_json::from_str(&json).unwrap_or_default())
}

pub fn set_screening(db: &Connection, screening: &Screening) -> Result<()> {
    let json = serde_json::to_string(screening).expect("it is plain data");
    db.execute("UPDATE settings SET screening = ?", [json]).map(drop)
}

/// The key is in the fragment, which a browser sends to no server and no proxy.
pub fn host_link(db: &Connection) -> Result<String> {
    Ok(format!("{}host/#key={}", address(db)?, host_key(db)?))
}

/// Of the runs that began before this time, some may not be stored.
pub fn all_runs_since(db: &Connection) -> Result<u64> {
    db.query_row("SELECT all_runs_since FROM settings", [], |row| row.get(0))
}

pub fn note_missing_runs(db: &Connection, before: u64) -> Result<()> {
    db.execute("UPDATE settings SET all_runs_since = ?1 WHERE all_runs_since < ?1", [before])
        .map(drop)
}
