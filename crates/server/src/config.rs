//! What a host can set.

use crate::{Clock, Https, network::OwnAddresses, random};
use ipnet::IpNet;
use std::{num::NonZeroU32, path::PathBuf, sync::Arc};

/// How to run a [`Server`](crate::Server).
#[derive(Clone)]
#[non_exhaustive]
pub struct Config {
    /// The folder of the database. It is created if need be.
    pub data: PathBuf,
    /// The proxies whose `X-Forwarded-For` is believed.
    pub trusted_proxies: Vec<IpNet>,
    /// How much the server takes on.
    pub limits: Limits,
    /// Where the time comes from.
    pub clock: Clock,
    /// Gives the seed of each random course that a ticket is for. Only a test may foresee them.
    pub course_seeds: Arc<dyn Fn() -> u64 + Send + Sync>,
    /// The game's address, with its last slash, for the links that a host's commands print.
    pub address: Option<String>,
    /// Gives the addresses at which others on the network find the game just now.
    pub invitations: Arc<dyn Fn() -> Vec<String> + Send + Sync>,
    /// For a server that listens only to its own computer: where it also listens once its owner lets
    /// the local network in.
    pub network: Option<OwnAddresses>,
    /// With this, it speaks TLS.
    pub https: Option<Https>,
}

impl Config {
    /// The default limits, the system's clock and no trusted proxy.
    pub fn new(data: impl Into<PathBuf>) -> Self {
        Config {
            data: data.into(),
            trusted_proxies: Vec::new(),
            limits: Limits::default(),
            clock: Clock::system(),
            course_seeds: Arc::new(random::seed),
            address: None,
            invitations: Arc::new(Vec::new),
            network: None,
            https: None,
        }
    }
}

/// Beyond these, the server refuses at once.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// How many people may share an address, as a school does. Every limit on one address is a
    /// multiple of this.
    pub players_per_address: NonZeroU32,
    /// Open TCP connections, race sockets included.
    pub connections: usize,
    /// Open race sockets.
    pub racers: usize,
    /// Rooms, empty ones included.
    pub rooms: usize,
    /// The size at which the database counts as full.
    pub database_bytes: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Limits {
            players_per_address: const { NonZeroU32::new(500).unwrap() },
            connections: 8000,
            racers: 4000,
            rooms: 2000,
            database_bytes: 16 << 30,
        }
    }
}
