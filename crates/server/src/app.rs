//! Puts the server's parts together.

use crate::addresses::AddressRules;
use crate::limit_log::{ADD_A_SERVER, RAISE_OPEN_FILES};
use crate::network::Network;
use crate::owner::Owner;
use crate::quota::Quota;
use crate::rooms::Rooms;
use crate::store::Store;
use crate::tickets::TicketKey;
use crate::{Clock, Config, StoreError};
use std::sync::Arc;
use tokio::net::TcpListener;
use tokio::sync::{Semaphore, mpsc::UnboundedReceiver};
use tokio_util::{sync::CancellationToken, task::TaskTracker};

/// How many runs are flown at a time, so that long ones can't crowd out the races.
const REFEREES: usize = 2;

/// How many connections past a limit are told so at a time. Further ones are closed.
const EXCESS_CONNECTIONS: usize = 128;

/// For those, the database, the listener and the standard streams.
const SPARE_FILES: u64 = EXCESS_CONNECTIONS as u64 + 64;

/// What every request shares.
pub struct App {
    pub store: Arc<Store>,
    pub ticket_key: TicketKey,
    pub clock: Clock,
    pub course_seeds: Arc<dyn Fn() -> u64 + Send + Sync>,
    pub addresses: AddressRules,
    pub invitations: Arc<dyn Fn() -> Vec<String> + Send + Sync>,
    pub network: Network,
    pub owner: Owner,
    pub connections: Arc<Quota>,
    pub excess_connections: Arc<Semaphore>,
    pub racers: Arc<Quota>,
    pub rooms: Arc<Rooms>,
    pub referees: Arc<Semaphore>,
    pub stopping: CancellationToken,
    /// Connections, sockets and rooms, which get to finish before the server stops.
    pub tasks: TaskTracker,
}

impl App {
    /// With the listeners that are opened later, for the local network.
    pub fn open(config: Config) -> Result<(App, UnboundedReceiver<TcpListener>), StoreError> {
        let Config {
            data, trusted_proxies, limits, clock, course_seeds, address, invitations, ..
        } = config;
        let (network, listeners) = Network::new(config.network);
        let (store, ticket_key) = Store::open(&data, limits.database_bytes, address.as_deref())?;
        tracing::info!(data = %data.display(), "database opened");
        let players = limits.players_per_address.get() as usize;
        let (store, tasks, stopping) =
            (Arc::new(store), TaskTracker::new(), CancellationToken::new());
        let connections = affordable(limits.connections);
        let remedy = if connections < limits.connections { RAISE_OPEN_FILES } else { ADD_A_SERVER };
        let rooms = Quota::new("rooms", limits.rooms, 2 * players, ADD_A_SERVER);
        let app = App {
            network,
            owner: Owner::new(clock.wall()),
            ticket_key,
            addresses: AddressRules::new(trusted_proxies, limits.players_per_address),
            invitations,
            // A browser opens up to six connections for a page, and one for a race.
            connections: Quota::new("connections", connections, 8 * players, remedy),
            excess_connections: Arc::new(Semaphore::new(EXCESS_CONNECTIONS)),
            racers: Quota::new("racers", limits.racers, 2 * players, ADD_A_SERVER),
            rooms: Rooms::new(rooms, store.clone(), clock.clone(), tasks.clone(), stopping.clone()),
            referees: Arc::new(Semaphore::new(REFEREES)),
            store,
            clock,
            course_seeds,
            stopping,
            tasks,
        };
        Ok((app, listeners))
    }
}

/// How many of the `wanted` connections the system's limit on open files leaves room for.
fn affordable(wanted: usize) -> usize {
    // Windows has no such limit.
    let files = rlimit::increase_nofile_limit(wanted as u64 + SPARE_FILES).unwrap_or(u64::MAX);
    let connections = files.saturating_sub(SPARE_FILES).min(wanted as u64) as usize;
    if connections < wanted {
        tracing::warn!(connections, "Connections are capped. {RAISE_OPEN_FILES}");
    }
    connections
}
