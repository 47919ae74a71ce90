//! TLS with a certificate that is got and renewed by ACME. The authority's check comes to the TLS port.

use crate::{StoreError, private};
use futures_util::StreamExt;
use rustls_acme::rustls::pki_types::CertificateDer;
use rustls_acme::rustls::{ClientConfig, RootCertStore, ServerConfig, crypto::ring};
use rustls_acme::{AcmeConfig, AcmeState, CertCache, EventError, EventOk, OrderError};
use rustls_acme::{acme::AcmeError, caches::DirCache};
use std::{io, path::Path, path::PathBuf, sync::Arc};
use tokio::net::TcpStream;
use tokio_rustls::{LazyConfigAcceptor, server::TlsStream};

/// How to get a certificate.
#[derive(Clone)]
pub struct Https {
    /// The name that it is for.
    pub domain: String,
    /// The address of the authority's ACME directory.
    pub directory: String,
    /// What to trust when calling that, in place of the public roots.
    pub roots: Vec<CertificateDer<'static>>,
}

#[derive(Clone)]
pub struct Tls {
    for_players: Arc<ServerConfig>,
    for_the_check: Arc<ServerConfig>,
}

pub struct Renewal {
    domain: String,
    directory: String,
    folder: PathBuf,
    state: AcmeState<io::Error>,
}

impl Https {
    pub(crate) fn set_up(self, data: &Path) -> Result<(Tls, Renewal), StoreError> {
        let Https { domain, directory, roots: trusted } = self;
        let folder = data.join("certificates");
        private::create_folder(&folder)
            .map_err(|cause| StoreError::Unwritable { path: folder.clone(), cause })?;
        let mut config = AcmeConfig::new([&domain]).directory(&directory);
        if !trusted.is_empty() {
            let mut roots = RootCertStore::empty();
            roots.add_parsable_certificates(trusted);
            #[expect(deprecated, reason = "its successor is far harder to build for other systems")]
            let client = ClientConfig::builder_with_provider(ring::default_provider().into())
                .with_safe_default_protocol_versions()
                .expect("ring has them")
                .with_root_certificates(roots);
            config = config.client_tls_config(client.with_no_client_auth().into());
        }
        let state = config.cache(DirCache::new(folder.clone())).state();
        let (for_players, for_the_check) =
            (state.default_rustls_config(), state.challenge_rustls_config());
        Ok((Tls { for_players, for_the_check }, Renewal { domain, directory, folder, state }))
    }
}

impl Tls {
    /// Gives nothing for a handshake that fails, or that was the authority's check.
    pub async fn accept(&self, stream: TcpStream) -> Option<TlsStream<TcpStream>> {
        let start = LazyConfigAcceptor::new(Default::default(), stream).await.ok()?;
        if rustls_acme::is_tls_alpn_challenge(&start.client_hello()) {
            _ = start.into_stream(self.for_the_check.clone()).await;
            return None;
        }
        start.into_stream(self.for_players.clone()).await.ok()
    }
}

impl Renewal {
    /// Puts the stored certificate in use. With none it doesn't wait, since the authority's check
    /// needs an answer from the port.
    pub async fn load_stored(&mut self) {
        let (cache, domains) = (DirCache::new(self.folder.clone()), [self.domain.clone()]);
        if let Ok(Some(_)) = cache.load_cert(&domains, &self.directory).await {
            self.step().await;
        }
    }

    /// After a failure it tries again, ever more slowly, and the certificate in use stays.
    pub async fn run(mut self) {
        loop {
            self.step().await;
        }
    }

    async fn step(&mut self) {
        match self.state.next().await.expect("its events never end") {
            Ok(EventOk::DeployedCachedCert) => tracing::info!("using the stored certificate"),
            Ok(EventOk::CertCacheStore) => tracing::info!("got and stored a new certificate"),
            Ok(_) => {}
            Err(error) => tracing::error!(%error, "{}", likely_cause(&error, &self.domain)),
        }
    }
}

fn likely_cause(error: &EventError<io::Error, io::Error>, domain: &str) -> String {
    let cause = match error {
        EventError::Order(OrderError::BadAuth(_) | OrderError::TooManyAttemptsAuth(_)) => &format!(
            "the authority couldn't reach this server. Check that the DNS records of {domain} \
             point here, and that port 443 is open to the internet, with no proxy in front"
        ),
        EventError::Order(_) if error.to_string().contains("urn:ietf:params:acme:error") => {
            "the authority refused. Check the domain's spelling, or wait if it names a rate limit"
        }
        EventError::Order(OrderError::Acme(AcmeError::HttpRequest(_))) => {
            "the authority can't be reached. Check this server's way to the internet, and its clock"
        }
        EventError::Order(_) | EventError::NewCertParse(_) => "the authority's answer was no good",
        _ => return "The folder certificates/ in the data folder can't be used.".into(),
    };
    format!("No new certificate for {domain}: {cause}. It will try again.")
}
