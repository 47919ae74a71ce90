//! What happens around every API request.

use super::extract::{AppState, MAX_BODY_BYTES, too_large};
use super::refusal::HttpRefusal;
use crate::addresses::Address;
use crate::peer::Peer;
use axum::Extension;
use axum::body::HttpBody;
use axum::extract::{MatchedPath, Request, State};
use axum::http::header;
use axum::middleware::Next;
use axum::response::IntoResponse;
use std::{num::NonZeroU32, time::Instant};
use wingbeat_protocol::Reason;

/// A long run takes long to check, so a body counts as one more request for each of these.
const BYTES_PER_REQUEST: u64 = 2000;

/// Refuses an oversized or too frequent request before reading its body.
pub async fn limit(
    State(app): AppState,
    Extension(address): Extension<Address>,
    request: Request,
    next: Next,
) -> Result<impl IntoResponse, HttpRefusal> {
    let size = request.body().size_hint().upper().unwrap_or(MAX_BODY_BYTES as u64);
    if size > MAX_BODY_BYTES as u64 {
        return Err(too_large().into());
    }
    let weight = NonZeroU32::MIN.saturating_add((size / BYTES_PER_REQUEST) as u32);
    app.addresses.allow_request(address, weight)?;
    Ok(next.run(request).await)
}

/// Finds the client's address, keeps the reply out of caches, and logs it. The log has the route's
/// pattern and never the client's own text.
pub async fn label_and_log(
    State(app): AppState,
    Extension(peer): Extension<Peer>,
    route: MatchedPath,
    mut request: Request,
    next: Next,
) -> impl IntoResponse {
    let address = app.addresses.of_request(peer.ip, request.headers());
    request.extensions_mut().insert(address);
    let (method, started) = (request.method().clone(), Instant::now());
    let response = next.run(request).await;
    tracing::debug!(
        address = %address.0,
        %method,
        route = route.as_str(),
        status = response.status().as_u16(),
        reason = response.extensions().get::<Reason>().map(tracing::field::debug),
        micros = started.elapsed().as_micros() as u64,
        "request"
    );
    let headers = [
        (header::CACHE_CONTROL, "no-store"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CONTENT_SECURITY_POLICY, "default-src 'none'"),
    ];
    (headers, response)
}
