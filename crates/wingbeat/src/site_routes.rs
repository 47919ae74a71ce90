//! Serves a site's files from memory. Each is compressed once, at the start.

use std::io::Write;
use std::sync::Arc;

use anyhow::Result;
use axum::Router;
use axum::body::Bytes;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use flate2::Compression;
use flate2::write::GzEncoder;
use headers::{ETag, HeaderMapExt, IfNoneMatch};
use mime_guess::mime;
use wingbeat_site::{File, Site};

pub fn router(site: &Site) -> Result<Router> {
    let mut router = Router::new();
    for file in site.files() {
        let reply = Arc::new(Reply::new(file, site.content_security_policy())?);
        let handler = get(async move |request: HeaderMap| reply.to(&request));
        if file.path == "index.html" {
            router = router.route("/", handler.clone());
        }
        router = router.route(&format!("/{}", file.path), handler);
    }
    Ok(router)
}

struct Reply {
    headers: HeaderMap,
    etag: ETag,
    plain: Bytes,
    gzipped: Option<Bytes>,
}

impl Reply {
    fn new(file: &File, content_security_policy: &str) -> Result<Self> {
        let kind = mime_guess::from_path(&file.path).first_or_octet_stream();
        let charset = if kind.type_() == mime::TEXT { "; charset=utf-8" } else { "" };
        let caching =
            if file.is_immutable() { "public, max-age=31536000, immutable" } else { "no-cache" };
        // Weak, because it stands for both encodings.
        let etag = format!("W/\"{}\"", file.fingerprint());
        let mut headers = HeaderMap::new();
        for (name, value) in [
            (header::CONTENT_TYPE, &*format!("{kind}{charset}")),
            (header::CACHE_CONTROL, caching),
            (header::ETAG, &etag),
            (header::VARY, "accept-encoding"),
            (header::CONTENT_SECURITY_POLICY, content_security_policy),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
            // A sandboxed frame has no origin, so to it even the game's own modules are foreign.
            (header::ACCESS_CONTROL_ALLOW_ORIGIN, "*"),
        ] {
            headers.insert(name, HeaderValue::from_str(value)?);
        }
        let is_media = [mime::IMAGE, mime::AUDIO, mime::VIDEO].contains(&kind.type_());
        let gzipped = (!is_media).then(|| gzip(&file.bytes)).transpose()?;
        Ok(Self { headers, etag: etag.parse()?, plain: file.bytes.clone().into(), gzipped })
    }

    fn to(&self, request: &HeaderMap) -> Response {
        let headers = self.headers.clone();
        let known = request.typed_get::<IfNoneMatch>();
        if known.is_some_and(|known| !known.precondition_passes(&self.etag)) {
            return (StatusCode::NOT_MODIFIED, headers).into_response();
        }
        match &self.gzipped {
            Some(gzipped) if accepts_gzip(request) => {
                (headers, [(header::CONTENT_ENCODING, "gzip")], gzipped.clone()).into_response()
            }
            _ => (headers, self.plain.clone()).into_response(),
        }
    }
}

fn gzip(bytes: &[u8]) -> Result<Bytes> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(bytes)?;
    Ok(encoder.finish()?.into())
}

fn accepts_gzip(request: &HeaderMap) -> bool {
    fly_accept_encoding::encodings_iter(request).flatten().any(|(encoding, weight)| {
        encoding == Some(fly_accept_encoding::Encoding::Gzip) && weight > 0.0
    })
}
