//! Who is on a connection.

use crate::quota::QuotaSlot;
use std::{net::IpAddr, sync::Arc};

/// The other end of a request's connection. The connection counts for as long as this lives.
#[derive(Clone)]
pub struct Peer {
    pub ip: IpAddr,
    /// The port that it called.
    pub own_port: u16,
    pub _slot: Arc<QuotaSlot>,
}
