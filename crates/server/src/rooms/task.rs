//! Runs one room: it passes on events and the time, and stores what a restart must not lose.

use super::room::{Room, RoomEvent};
use crate::Clock;
use crate::store::Store;
use std::sync::atomic::{AtomicU64, Ordering};
use std::{pin::pin, sync::Arc, time::Duration};
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until, timeout};
use tokio_util::sync::CancellationToken;

/// A flap waits this long for others to share its message, as each send is a system call.
const RELAY_DELAY: Duration = Duration::from_millis(15);

/// How often a room looks at the clock when no flaps come.
const TICK: Duration = Duration::from_millis(200);

/// If the disk takes longer or fails, the room goes on from memory, and tries again later.
const DISK_PATIENCE: Duration = Duration::from_secs(1);
const SAVE_RETRY_DELAY: Duration = Duration::from_secs(5);

pub struct RoomTask {
    pub id: u64,
    pub room: Room,
    pub store: Arc<Store>,
    pub clock: Clock,
    pub last_occupied: Arc<AtomicU64>,
    pub next_save: Instant,
}

impl RoomTask {
    pub async fn run(mut self, mut events: mpsc::Receiver<RoomEvent>, stopping: CancellationToken) {
        let mut tick = pin!(sleep_until(Instant::now() + TICK));
        loop {
            tokio::select! {
                event = events.recv() => {
                    // With no inbox left, the room has given way to a new one.
                    let Some(event) = event else { break };
                    self.room.handle(event, self.clock.steady());
                    let soon = Instant::now() + RELAY_DELAY;
                    if self.room.has_flaps_to_relay() && soon < tick.deadline() {
                        tick.as_mut().reset(soon);
                    }
                }
                () = &mut tick => {
                    if self.room.tick(self.clock.steady()).is_break() {
                        break;
                    }
                    self.last_occupied.store(self.room.last_occupied(), Ordering::Relaxed);
                    tick.as_mut().reset(Instant::now() + TICK);
                }
                () = stopping.cancelled() => {
                    self.write(None).await;
                    return;
                }
            }
            self.save_changes().await;
            self.room.announce_standings();
        }
        if self.room.has_been_used() {
            self.write(Some(self.clock.wall())).await;
        } else if self.room.host.is_some() {
            self.store.delete_room(self.id);
        }
        self.room.announce_ending();
    }

    async fn save_changes(&mut self) {
        if !self.room.is_unsaved || Instant::now() < self.next_save {
            return;
        }
        if self.room.race.is_some() {
            // Flaps must not wait for the disk, and the round's end stores everything again.
            self.room.to_row(self.id, None).into_iter().for_each(|row| self.store.queue_room(row));
        } else if !self.write(None).await {
            return self.next_save = Instant::now() + SAVE_RETRY_DELAY;
        }
        self.room.is_unsaved = false;
    }

    /// Says whether all that needs keeping is on the disk.
    async fn write(&self, ended: Option<u64>) -> bool {
        let Some(row) = self.room.to_row(self.id, ended) else { return true };
        matches!(timeout(DISK_PATIENCE, self.store.save_room(row)).await, Ok(Ok(())))
    }
}
