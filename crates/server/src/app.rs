//! Puts the server's parts together.

use crate::addresses::AddressRules;
use crate::quota::Quota;
use crate::rooms::Rooms;
use crate::store::Store;
use crate::tickets::TicketKey;
use crate::{Clock, Config, StoreError};
use std::sync::Arc;
use tokio::sync::Semaphore;
use tokio_util::{sync::CancellationToken, task::TaskTracker};

/// How many runs are flown at a time, so that long ones can't crowd out the races.
const REFEREES: usize = 2;

/// For the database, the listener and the standard streams.
const SPARE_FILES: u64 = 64;

/// What every request shares.
pub struct App {
    pub store: Store,
    pub ticket_key: TicketKey,
    pub clock: Clock,
    pub addresses: AddressRules,
    pub invitations: Arc<dyn Fn() -> Vec<String> + Send + Sync>,
    pub connections: Arc<Quota>,
    pub racers: Arc<Quota>,
    pub rooms: Arc<Rooms>,
    pub referees: Arc<Semaphore>,
    pub stopping: CancellationToken,
    /// Connections and sockets, which get to finish before the server stops.
    pub tasks: TaskTracker,
}

impl App {
    pub fn open(config: Config) -> Result<App, StoreError> {
        let Config { data, trusted_proxies, limits, clock, address, invitations } = config;
        let (store, ticket_key) = Store::open(&data, limits.database_bytes, address.as_deref())?;
        tracing::info!(data = %data.display(), "database opened");
        let players = limits.players_per_address.get() as usize;
        Ok(App {
            store,
            ticket_key,
            addresses: AddressRules::new(trusted_proxies, limits.players_per_address),
            invitations,
            // A browser opens up to six connections for a page, and one for a race.
            connections: Quota::new("connections", affordable(limits.connections), 8 * players),
            racers: Quota::new("racers", limits.racers, 2 * players),
            rooms: Rooms::new(Quota::new("rooms", limits.rooms, 2 * players), clock.clone()),
            referees: Arc::new(Semaphore::new(REFEREES)),
            clock,
            stopping: CancellationToken::new(),
            tasks: TaskTracker::new(),
        })
    }
}

/// How many of the `wanted` connections the system's limit on open files leaves room for.
fn affordable(wanted: usize) -> usize {
    // Windows has no such limit.
    let files = rlimit::increase_nofile_limit(wanted as u64 + SPARE_FILES).unwrap_or(u64::MAX);
    let connections = files.saturating_sub(SPARE_FILES).min(wanted as u64) as usize;
    if connections < wanted {
        tracing::warn!(connections, "the system's limit on open files caps connections");
    }
    connections
}
