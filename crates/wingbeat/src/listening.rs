//! Where `wingbeat serve` listens, and whether with HTTPS.

use std::io::ErrorKind;
use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use rustls_pki_types::{CertificateDer, DnsName, pem::PemObject};
use tokio::net::TcpListener;
use wingbeat_server::Https;

const USUAL_PORT: u16 = 4747;
const HTTPS_PORT: u16 = 443;
const LETS_ENCRYPT: &str = "https://acme-v02.api.letsencrypt.org/directory";

#[derive(clap::Args)]
pub struct ListeningOptions {
    /// The address to listen on; 0.0.0.0 lets others join [default: 127.0.0.1, or all with --domain]
    #[arg(long, value_name = "H")]
    host: Option<String>,
    /// The port; 0 takes any free one [default: 4747 or the next free one, or 443 with --domain]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Serve HTTPS for this name, with a certificate from Let's Encrypt, whose terms you thereby accept
    #[arg(long, value_name = "NAME", value_parser = domain)]
    domain: Option<String>,
    /// With --domain, the port from which plain HTTP is sent on to HTTPS
    #[arg(long, value_name = "N", default_value_t = 80)]
    http_port: u16,
    /// With --domain, the directory of the ACME authority to ask
    #[arg(long, value_name = "URL", default_value = LETS_ENCRYPT)]
    acme_directory: String,
    /// With --domain, the PEM certificate to trust when calling a private authority
    #[arg(long, value_name = "FILE")]
    acme_root: Option<PathBuf>,
}

impl ListeningOptions {
    pub fn are_default(&self) -> bool {
        self.host.is_none() && self.port.is_none() && self.domain.is_none()
    }

    /// A proxy wouldn't find it on another port.
    pub async fn listen(&self, is_behind_a_proxy: bool) -> Result<TcpListener> {
        let port = match (self.port, &self.domain) {
            (Some(port), _) => port,
            (None, Some(_)) => HTTPS_PORT,
            (None, None) if is_behind_a_proxy => USUAL_PORT,
            (None, None) => return self.listen_from(USUAL_PORT).await,
        };
        self.listen_on(port, "--port").await
    }

    /// With a domain, the listener for plain HTTP.
    pub async fn listen_to_redirect(&self) -> Result<Option<TcpListener>> {
        match self.domain {
            Some(_) => self.listen_on(self.http_port, "--http-port").await.map(Some),
            None => Ok(None),
        }
    }

    /// With a domain, where players find the game.
    pub fn secure_address(&self, listening: SocketAddr) -> Option<String> {
        self.domain.as_ref().map(|domain| match listening.port() {
            HTTPS_PORT => format!("https://{domain}/"),
            port => format!("https://{domain}:{port}/"),
        })
    }

    pub fn https(&self) -> Result<Option<Https>> {
        let Some(domain) = self.domain.clone() else { return Ok(None) };
        let mut roots = Vec::new();
        if let Some(path) = &self.acme_root {
            roots = CertificateDer::pem_file_iter(path)
                .and_then(Iterator::collect)
                .with_context(|| format!("can't read {}", path.display()))?;
            ensure!(!roots.is_empty(), "{} holds no PEM certificate", path.display());
        }
        Ok(Some(Https { domain, directory: self.acme_directory.clone(), roots }))
    }

    async fn listen_from(&self, first: u16) -> Result<TcpListener> {
        for port in first..first + 100 {
            if let Ok(listener) = self.bind(port).await {
                return Ok(listener);
            }
        }
        self.listen_on(first, "--port").await
    }

    async fn listen_on(&self, port: u16, option: &str) -> Result<TcpListener> {
        match self.bind(port).await {
            Err(error) if error.kind() == ErrorKind::AddrInUse => bail!(
                "port {port} is in use, perhaps by another Wingbeat. \
                 Stop that program, or choose another port with {option} (0 takes any free one)."
            ),
            Err(error) if error.kind() == ErrorKind::PermissionDenied && port < 1024 => bail!(
                "this user may not listen on port {port}. On Linux, use the systemd unit, or run \
                 `sudo setcap cap_net_bind_service=+ep` on this program."
            ),
            result => result.with_context(|| {
                let host = self.host.as_ref().map(|host| format!("{host:?}, "));
                format!("can't listen on {}port {port}", host.unwrap_or_default())
            }),
        }
    }

    async fn bind(&self, port: u16) -> std::io::Result<TcpListener> {
        let [all_v6, all_v4] = [IpAddr::from([0; 16]), [0; 4].into()].map(|ip| (ip, port).into());
        match (&self.host, &self.domain) {
            // URLs put an IPv6 address in brackets, and so do people.
            (Some(host), _) => TcpListener::bind((host.trim_matches(['[', ']']), port)).await,
            (None, None) => TcpListener::bind(("127.0.0.1", port)).await,
            // On Windows, an IPv6 socket doesn't take IPv4 as well.
            (None, Some(_)) if cfg!(windows) => TcpListener::bind(all_v4).await,
            (None, Some(_)) => TcpListener::bind(&[all_v6, all_v4] as &[SocketAddr]).await,
        }
    }
}

/// People paste a domain as an address.
fn domain(text: &str) -> Result<String, &'static str> {
    let text = text.trim().to_ascii_lowercase();
    let name = text.trim_start_matches("https://").trim_start_matches("http://");
    let name = name.trim_end_matches(['/', '.']);
    DnsName::try_from(name).or(Err("give a name such as example.org, with no port or path"))?;
    Ok(name.into())
}

#[test]
fn a_domain_may_be_pasted_as_an_address() {
    for text in ["example.org", " Example.ORG. ", "https://example.org/"] {
        assert_eq!(domain(text).unwrap(), "example.org");
    }
    for text in ["", "example.org/bird", "example.org:8443", "192.0.2.1", "*.example.org"] {
        assert!(domain(text).is_err(), "{text}");
    }
}
