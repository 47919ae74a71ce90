//! The queue by which the rooms hear of what has been done to a player, perhaps in another process.

use crate::secret::SecretHash;
use rusqlite::{Connection, Result};
use serde::{Deserialize, Serialize};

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

pub fn notify_rooms(db: &Connection, id: i64, verdict: &Verdict) -> Result<()> {
    db.execute(
        "INSERT INTO verdicts (secret_hash, verdict) SELECT secret_hash, ? FROM players WHERE id = ?",
        (serde_json::to_string(verdict).expect("it is plain data"), id),
    )
    .map(drop)
}
