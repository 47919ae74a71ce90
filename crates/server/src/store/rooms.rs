//! Rooms with a host, while they are open and for a week after.

use super::Store;
use crate::{clock::DAY, secret::SecretHash};
use rusqlite::{Connection, OptionalExtension};
use wingbeat_protocol::{EndedRoom, Refusal, RoomCode};

const ENDED_ROOM_KEPT: u64 = 7 * DAY;

/// Of one host's, the latest first.
const ROOMS_LISTED: u32 = 200;

pub struct RoomRow {
    pub id: u64,
    pub host_key: SecretHash,
    pub code: RoomCode,
    pub rounds: u32,
    pub ended: Option<u64>,
    /// JSON, which only `rooms` reads.
    pub state: String,
}

impl Store {
    pub async fn save_room(&self, row: RoomRow) -> Result<(), Refusal> {
        self.writer.write(move |db| Ok(save(db, row)?)).await
    }

    /// The same for a caller that can't wait.
    pub fn queue_room(&self, row: RoomRow) {
        _ = self.writer.enqueue(move |db| Ok(save(db, row)?));
    }

    pub fn delete_room(&self, id: u64) {
        _ = self.writer.enqueue(move |db| Ok(db.execute("DELETE FROM rooms WHERE id = ?", [id])?));
    }

    /// The id and state of each.
    pub async fn open_rooms(&self) -> Result<Vec<(u64, String)>, Refusal> {
        let read = |db: &Connection| {
            let mut query = db.prepare("SELECT id, state FROM rooms WHERE ended IS NULL")?;
            Ok(query.query_map([], |row| row.try_into())?.collect::<Result<_, _>>()?)
        };
        self.readers.read(read).await
    }

    pub async fn ended_rooms(&self, host_key: SecretHash) -> Result<Vec<EndedRoom>, Refusal> {
        let read = move |db: &Connection| {
            let mut query = db.prepare(
                "SELECT id, code, ended, rounds FROM rooms
                 WHERE host_key = ? AND ended IS NOT NULL ORDER BY ended DESC LIMIT ?",
            )?;
            let rows = query.query_map((host_key.0, ROOMS_LISTED), |row| {
                let (id, code, ended, rounds): (_, String, _, _) = row.try_into()?;
                Ok(code.parse().ok().map(|code| EndedRoom { id, code, ended, rounds }))
            })?;
            Ok(rows.filter_map(Result::transpose).collect::<Result<_, _>>()?)
        };
        self.readers.read(read).await
    }

    /// Its state, if it is that host's.
    pub async fn room(&self, id: u64, host_key: SecretHash) -> Result<Option<String>, Refusal> {
        let Ok(id) = i64::try_from(id) else { return Ok(None) };
        let query = "SELECT state FROM rooms WHERE id = ? AND host_key = ?";
        let read = move |db: &Connection| {
            Ok(db.query_row(query, (id, host_key.0), |row| row.get(0)).optional()?)
        };
        self.readers.read(read).await
    }

    /// Gives `change` the state of each ended room in which `player` had a seat.
    pub fn change_ended_rooms(
        &self,
        player: SecretHash,
        change: impl Fn(&str) -> Option<String> + Send + 'static,
    ) {
        _ = self.writer.enqueue(move |db| {
            let rooms: Vec<(u64, String)> = db
                .prepare("SELECT id, state FROM rooms WHERE ended IS NOT NULL AND instr(state, ?)")?
                .query_map([hex::encode(player.0)], |row| row.try_into())?
                .collect::<Result<_, _>>()?;
            for (id, state) in rooms {
                let update = "UPDATE rooms SET state = coalesce(?, state) WHERE id = ?";
                db.execute(update, (change(&state), id))?;
            }
            Ok(())
        });
    }
}

pub fn delete_expired(db: &Connection, now: u64) -> rusqlite::Result<()> {
    db.execute("DELETE FROM rooms WHERE ended < ?", [now.saturating_sub(ENDED_ROOM_KEPT)]).map(drop)
}

fn save(db: &Connection, row: RoomRow) -> rusqlite::Result<()> {
    let RoomRow { id, host_key, code, rounds, ended, state } = row;
    db.prepare_cached("REPLACE INTO rooms VALUES (?, ?, ?, ?, ?, ?)")?
        .execute((id, host_key.0, code.to_string(), rounds, ended, state))
        .map(drop)
}
