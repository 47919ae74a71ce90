//! Serves a site's files from memory. Each is compressed once, when it is first asked for.

use std::sync::Arc;

use anyhow::Result;
use async_compression::Level;
use async_compression::tokio::bufread::BrotliEncoder;
use axum::Router;
use axum::body::Bytes;
use axum::http::{HeaderMap, HeaderValue, StatusCode, Uri, header};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use headers::{ETag, HeaderMapExt, IfNoneMatch};
use mime_guess::mime;
use negotiator::Negotiator;
use tokio::io::{AsyncRead, AsyncReadExt};
use tokio::sync::OnceCell;
use wingbeat_site::{File, NOT_FOUND_PAGE, Site};

use crate::gzip::gzip;

/// Of those that a client likes equally, it gets the first.
const ENCODINGS: &[&str] = &["br", "gzip", "identity"];

/// The best, 11, saves another 9% in 40 times as long, and the first visitor would wait for it.
const BROTLI_LEVEL: Level = Level::Precise(6);

pub fn router(site: &Site) -> Result<Router> {
    let mut router = Router::new();
    for file in site.files() {
        let served = Arc::new(ServedFile::new(file, site.content_security_policy())?);
        if file.path == NOT_FOUND_PAGE {
            let page = served.clone();
            router = router.fallback(async move |uri, request| not_found(&page, &uri, &request));
        }
        let handler = get(async move |request: HeaderMap| served.reply_to(&request).await);
        if file.path == "index.html" {
            router = router.route("/", handler.clone());
        }
        if let Some(folder) = file.path.strip_suffix("/index.html") {
            router = router
                .route(&format!("/{folder}/"), handler.clone())
                .route(&format!("/{folder}"), get(Redirect::temporary(&format!("{folder}/"))));
        }
        router = router.route(&format!("/{}", file.path), handler);
    }
    Ok(router)
}

/// A person gets the page that leads to the game. A program, or a missing asset, gets no body.
fn not_found(page: &ServedFile, uri: &Uri, request: &HeaderMap) -> Response {
    let accepted = request.get(header::ACCEPT).and_then(|value| value.to_str().ok());
    let is_person = accepted.is_some_and(|kinds| kinds.contains("text/html"));
    if !is_person || ["/assets/", "/api/"].iter().any(|folder| uri.path().starts_with(folder)) {
        return StatusCode::NOT_FOUND.into_response();
    }
    (StatusCode::NOT_FOUND, page.headers.clone(), page.plain.clone()).into_response()
}

/// A file with its headers, and the encodings of it that have been made so far.
struct ServedFile {
    headers: HeaderMap,
    etag: ETag,
    plain: Bytes,
    /// Pictures and sounds are compressed already.
    is_media: bool,
    brotli: OnceCell<Bytes>,
    gzip: OnceCell<Bytes>,
}

impl ServedFile {
    fn new(file: &File, content_security_policy: &str) -> Result<Self> {
        let kind = mime_guess::from_path(&file.path).first_or_octet_stream();
        let charset = if kind.type_() == mime::TEXT { "; charset=utf-8" } else { "" };
        let caching =
            if file.is_immutable() { "public, max-age=31536000, immutable" } else { "no-cache" };
        // Weak, because it stands for every encoding.
        let etag = format!("W/\"{}\"", file.fingerprint());
        // The game is meant to be embedded. Around the host's page, a frame could steal clicks.
        let framing = if file.path.starts_with("host/") { "; frame-ancestors 'none'" } else { "" };
        let mut headers = HeaderMap::new();
        for (name, value) in [
            (header::CONTENT_TYPE, &*format!("{kind}{charset}")),
            (header::CACHE_CONTROL, caching),
            (header::ETAG, &etag),
            (header::VARY, "accept-encoding"),
            (header::CONTENT_SECURITY_POLICY, &format!("{content_security_policy}{framing}")),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
            // A sandboxed frame has no origin, so to it even the game's own modules are foreign.
            (header::ACCESS_CONTROL_ALLOW_ORIGIN, "*"),
        ] {
            headers.insert(name, HeaderValue::from_str(value)?);
        }
        Ok(Self {
            headers,
            etag: etag.parse()?,
            plain: file.bytes.clone().into(),
            is_media: [mime::IMAGE, mime::AUDIO, mime::VIDEO].contains(&kind.type_()),
            brotli: OnceCell::new(),
            gzip: OnceCell::new(),
        })
    }

    async fn reply_to(&self, request: &HeaderMap) -> Response {
        let headers = self.headers.clone();
        let known = request.typed_get::<IfNoneMatch>();
        if known.is_some_and(|known| !known.precondition_passes(&self.etag)) {
            return (StatusCode::NOT_MODIFIED, headers).into_response();
        }
        let plain = &self.plain[..];
        let (encoding, body) = match preferred_encoding(request).filter(|_| !self.is_media) {
            Some(name) if name == "br" => {
                let encode = || read_all(BrotliEncoder::with_quality(plain, BROTLI_LEVEL));
                (name, self.brotli.get_or_init(encode).await)
            }
            Some(name) if name == "gzip" => {
                (name, self.gzip.get_or_init(async || gzip(plain).into()).await)
            }
            _ => return (headers, self.plain.clone()).into_response(),
        };
        (headers, [(header::CONTENT_ENCODING, encoding)], body.clone()).into_response()
    }
}

fn preferred_encoding(request: &HeaderMap) -> Option<String> {
    let accepted = request.get(header::ACCEPT_ENCODING)?.to_str().ok()?;
    Negotiator::new().accept_encoding(accepted).encoding(Some(ENCODINGS), Some(ENCODINGS))
}

async fn read_all(mut encoder: impl AsyncRead + Unpin) -> Bytes {
    let mut bytes = Vec::new();
    encoder.read_to_end(&mut bytes).await.expect("it reads from memory");
    bytes.into()
}
