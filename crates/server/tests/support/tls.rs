//! TLS with a certificate of our own, which the server finds stored as if it had got it earlier.

use rustls_acme::{CertCache, caches::DirCache};
use std::{path::Path, sync::Arc};
use tokio_rustls::TlsConnector;
use tokio_rustls::rustls::client::Resumption;
use tokio_rustls::rustls::{ClientConfig, RootCertStore};
use wingbeat_server::Https;

/// Returns the certificate with its key, and a client that trusts it.
pub fn new_certificate() -> (String, TlsConnector) {
    let made = rcgen::generate_simple_self_signed(["localhost".into()]).unwrap();
    let mut roots = RootCertStore::empty();
    roots.add(made.cert.der().clone()).unwrap();
    #[expect(deprecated, reason = "it must use the same provider as the server")]
    let mut config = ClientConfig::builder().with_root_certificates(roots).with_no_client_auth();
    // Each connection stands for another phone.
    config.resumption = Resumption::disabled();
    (made.key_pair.serialize_pem() + &made.cert.pem(), Arc::new(config).into())
}

/// The certificate lasts for centuries, so no authority is called.
pub async fn store(certificate: &str, data: &Path) -> Https {
    let (domains, directory) = ([String::from("localhost")], String::from("https://localhost:0/"));
    let cache = DirCache::new(data.join("certificates"));
    cache.store_cert(&domains, &directory, certificate.as_bytes()).await.unwrap();
    let [domain] = domains;
    Https { domain, directory, roots: Vec::new() }
}
