//! Clears out what is kept only for a time.

use super::{Store, changes, event_boards, players, rooms};

impl Store {
    pub fn delete_expired(&self, now: u64) {
        _ = self.writer.enqueue(move |db| {
            changes::delete_expired(db, now)?;
            rooms::delete_expired(db, now)?;
            event_boards::delete_spare_runs(db, now)?;
            Ok(players::forget_racers(db, now)?)
        });
    }
}
