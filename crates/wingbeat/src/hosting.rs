//! The online side of `wingbeat serve`: its options and its signals.

use std::io;
use std::net::{IpAddr, SocketAddr};
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::sync::Arc;

use tracing_subscriber::filter::LevelFilter;
use wingbeat_server::{Config, Https, IpNet, Limits, Server, StoreError};

use crate::address;

#[derive(clap::Args)]
#[command(next_help_heading = "Hosting")]
pub struct HostingOptions {
    /// Believe X-Forwarded-For from this proxy, an address or a network; may be repeated
    #[arg(long, value_name = "ADDRESS", value_parser = network, value_delimiter = ',')]
    trust_proxy: Vec<IpNet>,
    /// How many players may share one address; every limit on an address grows with it
    #[arg(long, value_name = "N", default_value_t = Limits::default().players_per_address)]
    players_per_address: NonZeroU32,
    /// How much to log: off, error, warn, info, or debug for each request
    #[arg(long, value_name = "LEVEL", default_value_t = LevelFilter::INFO)]
    pub log: LevelFilter,
}

impl HostingOptions {
    pub fn has_a_proxy(&self) -> bool {
        !self.trust_proxy.is_empty()
    }

    pub fn open_server(
        &self,
        data: PathBuf,
        listening: SocketAddr,
        public: Option<&str>,
        https: Option<Https>,
    ) -> Result<Server, StoreError> {
        let mut config = Config::new(data);
        config.trusted_proxies.clone_from(&self.trust_proxy);
        config.limits.players_per_address = self.players_per_address;
        config.address = Some(public.map_or_else(|| address::own_url(listening), String::from));
        if public.is_none() && listening.ip().is_loopback() {
            config.network = Some(Arc::new(address::on_the_network));
        }
        config.https = https;
        let public = public.map(String::from);
        config.invitations = Arc::new(move || match &public {
            Some(address) => vec![address.clone()],
            None => address::for_others(listening, &address::on_the_network()),
        });
        Server::open(config)
    }
}

fn network(text: &str) -> Result<IpNet, &'static str> {
    let text = text.trim();
    let single = |_| text.parse::<IpAddr>().map(|ip| ip.to_canonical().into());
    text.parse()
        .or_else(single)
        .or(Err("give an address or a network, like 127.0.0.1 or 10.0.0.0/8"))
}

/// Makes a write past the system's limit on file size fail as on a full disk. Left alone, its
/// signal would end the process without a word.
pub fn survive_file_size_limit() -> io::Result<()> {
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default())?;
    Ok(())
}

/// Listens from now on, and completes at Ctrl-C or a service manager's SIGTERM.
#[cfg(unix)]
pub fn stop_signal() -> io::Result<impl Future> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

/// Listens from now on, and completes at Ctrl-C or Ctrl-Break, or when the window is closed.
#[cfg(windows)]
pub fn stop_signal() -> io::Result<impl Future> {
    use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close};
    let (mut interrupt, mut pause, mut close) = (ctrl_c()?, ctrl_break()?, ctrl_close()?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = pause.recv() => {}
            _ = close.recv() => {}
        }
    })
}
