//! Finds a room by its code, opens new ones, and brings stored ones back.

use super::room::{Room, RoomEvent};
use super::task::RoomTask;
use crate::quota::{Quota, QuotaSlot};
use crate::secret::SecretHash;
use crate::store::{Store, Verdict};
use crate::{Clock, addresses::Address, random};
use parking_lot::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::{collections::HashMap, sync::Arc};
use tokio::{sync::mpsc, time::Instant};
use tokio_util::{sync::CancellationToken, task::TaskTracker};
use wingbeat_protocol::{Reason, Refusal, RoomChoice, RoomCode, Separator};

const INBOX: usize = 256;

/// The queue from sockets to a room.
pub type Inbox = mpsc::Sender<RoomEvent>;

type OpenRooms = HashMap<RoomCode, OpenRoom>;

/// The open rooms, by code.
pub struct Rooms {
    open: Mutex<OpenRooms>,
    quota: Arc<Quota>,
    store: Arc<Store>,
    clock: Clock,
    tasks: TaskTracker,
    stopping: CancellationToken,
}

/// What keeps a room's task running, and its place in the quota.
struct OpenRoom {
    id: u64,
    inbox: Inbox,
    /// Addresses aren't stored, so a room has none after a restart.
    creator: Option<Address>,
    last_occupied: Arc<AtomicU64>,
    _slot: QuotaSlot,
}

impl OpenRoom {
    /// Each socket in the room holds a copy of its inbox.
    fn is_empty(&self) -> bool {
        self.inbox.strong_count() == 1
    }
}

impl Rooms {
    pub fn new(
        quota: Arc<Quota>,
        store: Arc<Store>,
        clock: Clock,
        tasks: TaskTracker,
        stopping: CancellationToken,
    ) -> Arc<Self> {
        Arc::new(Rooms { open: Mutex::default(), quota, store, clock, tasks, stopping })
    }

    /// Opens the rooms that were open when the server last stopped.
    pub async fn restore(self: &Arc<Self>) -> Result<(), Refusal> {
        for (id, state) in self.store.open_rooms().await? {
            if let Some(room) = Room::from_json(&state) {
                self.start(&mut self.open.lock(), id, room.restore(self.clock.steady()), None)?;
            }
        }
        Ok(())
    }

    /// A new room has a host if there is a `host_key`.
    pub fn enter(
        self: &Arc<Self>,
        choice: RoomChoice,
        host_key: Option<SecretHash>,
        address: Address,
    ) -> Result<Inbox, Refusal> {
        let mut open = self.open.lock();
        let code = match choice {
            RoomChoice::Code(code) => code,
            RoomChoice::New(ruleset) => {
                let room = Room::new(random_code(), ruleset, host_key, self.clock.steady());
                // An id must be exact as a JSON number, as a seed is.
                self.start(&mut open, random::seed(), room, Some(address))?
            }
        };
        open.get(&code).map(|room| room.inbox.clone()).ok_or_else(no_such_room)
    }

    /// Opens an ended room again, and returns its code: the old one, unless that has been taken.
    pub async fn reopen(
        self: &Arc<Self>,
        id: u64,
        host_key: SecretHash,
        address: Address,
    ) -> Result<RoomCode, Refusal> {
        let room = self.stored(id, host_key).await?.restore(self.clock.steady());
        let mut open = self.open.lock();
        open.retain(|_, room| !room.inbox.is_closed());
        match open.iter().find(|(_, room)| room.id == id) {
            Some((&code, _)) => Ok(code),
            None => self.start(&mut open, id, room, Some(address)),
        }
    }

    pub async fn results(
        &self,
        id: u64,
        host_key: SecretHash,
        separator: Separator,
    ) -> Result<String, Refusal> {
        Ok(self.stored(id, host_key).await?.results(separator))
    }

    /// Tells every room, since the player may be in any.
    pub async fn enforce(&self, player: SecretHash, verdict: Verdict) {
        let inboxes: Vec<_> = self.open.lock().values().map(|room| room.inbox.clone()).collect();
        for inbox in inboxes {
            _ = inbox.send(RoomEvent::Verdict { player, verdict: verdict.clone() }).await;
        }
        let enforce = move |state: &str| {
            let mut room = Room::from_json(state)?;
            room.enforce(player, &verdict);
            Some(room.to_json())
        };
        self.store.change_ended_rooms(player, enforce);
    }

    async fn stored(&self, id: u64, host_key: SecretHash) -> Result<Room, Refusal> {
        let state = self.store.room(id, host_key).await?;
        let gone =
            || Reason::NotFound.because("This key has no such room. One is kept for a week.");
        state.as_deref().and_then(Room::from_json).ok_or_else(gone)
    }

    fn start(
        self: &Arc<Self>,
        open: &mut OpenRooms,
        id: u64,
        mut room: Room,
        creator: Option<Address>,
    ) -> Result<RoomCode, Refusal> {
        self.make_way(open, creator);
        let slot = self.quota.take(creator)?;
        while open.contains_key(&room.code) {
            room.code = random_code();
        }
        let (code, (inbox, events)) = (room.code, mpsc::channel(INBOX));
        let last_occupied = Arc::new(AtomicU64::new(room.last_occupied()));
        let (store, clock, next_save) = (self.store.clone(), self.clock.clone(), Instant::now());
        let task =
            RoomTask { id, room, store, clock, last_occupied: last_occupied.clone(), next_save };
        open.insert(code, OpenRoom { id, inbox, creator, last_occupied, _slot: slot });
        tracing::debug!(rooms = open.len(), "room opened");

        let rooms = self.clone();
        self.tasks.spawn(async move {
            task.run(events, rooms.stopping.clone()).await;
            // Not by code: if this room gave way, its code may be another's by now.
            rooms.open.lock().retain(|_, room| !room.inbox.is_closed());
        });
        Ok(code)
    }

    /// An empty room is kept in case its link was sent out, but not at the cost of a new room.
    fn make_way(&self, open: &mut OpenRooms, newcomer: Option<Address>) {
        let must_be_own = newcomer.is_some_and(|address| self.quota.is_spent_by(address));
        if !must_be_own && !self.quota.is_spent() {
            return;
        }
        let longest_empty = (open.iter())
            .filter(|(_, room)| room.is_empty() && (room.creator == newcomer || !must_be_own))
            .min_by_key(|(_, room)| room.last_occupied.load(Ordering::Relaxed));
        if let Some((&code, _)) = longest_empty {
            open.remove(&code);
        }
    }
}

fn random_code() -> RoomCode {
    RoomCode::from_random(random::number())
}

pub fn no_such_room() -> Refusal {
    Reason::NoSuchRoom.because("No room has this code. It may have ended.")
}
