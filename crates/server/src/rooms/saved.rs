//! A room with a host, as the database keeps it.

use super::room::Room;
use crate::store::RoomRow;
use wingbeat_protocol::Separator;

impl Room {
    /// A room without a host is not kept. `ended` is the time of day.
    pub fn to_row(&self, id: u64, ended: Option<u64>) -> Option<RoomRow> {
        let host = self.host.as_ref()?;
        Some(RoomRow {
            id,
            host_key: host.key,
            code: self.code,
            rounds: host.scorebook.rounds_flown() as u32,
            ended,
            state: self.to_json(),
        })
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("it is plain data")
    }

    pub fn from_json(state: &str) -> Option<Room> {
        let unreadable = |error: &serde_json::Error| {
            // The message itself could quote a name.
            tracing::error!(column = error.column(), "a stored room can't be read");
        };
        serde_json::from_str(state).inspect_err(unreadable).ok()
    }

    /// Whether anyone has ever had a seat in it.
    pub fn has_been_used(&self) -> bool {
        self.seats.all().next().is_some()
    }

    /// Every series, as CSV.
    pub fn results(&self, separator: Separator) -> String {
        self.host.as_ref().map(|host| host.scorebook.to_csv(separator)).unwrap_or_default()
    }
}
