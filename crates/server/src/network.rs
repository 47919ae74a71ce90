//! Lets the local network into a server that began by listening only to its own computer.

use parking_lot::Mutex;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use tokio::net::TcpListener;
use tokio::sync::mpsc;

/// Gives this computer's addresses on its networks just now, the likeliest first.
pub type OwnAddresses = Arc<dyn Fn() -> Vec<Ipv4Addr> + Send + Sync>;

pub struct Network {
    /// None if it was open to others from the start.
    own_addresses: Option<OwnAddresses>,
    /// Where it listens, once it has been let in.
    listening: Mutex<Option<Vec<SocketAddr>>>,
    new_listeners: mpsc::UnboundedSender<TcpListener>,
    has_visitors: AtomicBool,
}

impl Network {
    pub fn new(
        own_addresses: Option<OwnAddresses>,
    ) -> (Network, mpsc::UnboundedReceiver<TcpListener>) {
        let (new_listeners, listeners) = mpsc::unbounded_channel();
        let (listening, has_visitors) = Default::default();
        (Network { own_addresses, listening, new_listeners, has_visitors }, listeners)
    }

    pub fn let_in(&self) {
        self.listening.lock().get_or_insert_default();
    }

    pub fn is_shut_out(&self) -> bool {
        self.own_addresses.is_some() && self.listening.lock().is_none()
    }

    /// Where others find the game. A computer can join a network at any time, so it first listens
    /// on any address that is new.
    pub fn invitations(&self, port: u16) -> Vec<String> {
        let Some(listening) = &mut *self.listening.lock() else { return Vec::new() };
        let own = self.own_addresses.iter().flat_map(|find| find());
        let own = own.map(|ip| SocketAddr::from((ip, port)));
        let reachable = own.filter(|&address| {
            if !listening.contains(&address) && self.listen(address).is_ok() {
                listening.push(address);
            }
            listening.contains(&address)
        });
        reachable.map(|address| format!("http://{address}/")).collect()
    }

    /// A computer that calls itself does so from the address that it calls.
    pub fn note_connection(&self, own: SocketAddr, peer: SocketAddr) {
        self.has_visitors.fetch_or(own.ip() != peer.ip(), Ordering::Relaxed);
    }

    pub fn has_visitors(&self) -> bool {
        self.has_visitors.load(Ordering::Relaxed)
    }

    fn listen(&self, address: SocketAddr) -> std::io::Result<()> {
        let listener = std::net::TcpListener::bind(address)?;
        listener.set_nonblocking(true)?;
        _ = self.new_listeners.send(TcpListener::from_std(listener)?);
        tracing::info!("the local network is let in");
        Ok(())
    }
}
