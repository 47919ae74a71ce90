//! What a connection past a limit is told, in whichever form its client can read.

use super::{race_socket, refusal::HttpRefusal};
use axum::Router;
use axum::extract::WebSocketUpgrade;
use axum::http::{StatusCode, header};
use axum::routing::any;
use std::sync::Arc;
use tokio::sync::OwnedSemaphorePermit;
use wingbeat_protocol::Refusal;

/// The `permit` is held for as long as the connection lives.
pub fn refusing(refusal: Refusal, permit: OwnedSemaphorePermit) -> Router {
    let close = [(header::CONNECTION, "close")];
    let text = format!("The game is full. {} Try again in a minute.", refusal.message);
    let page = (StatusCode::SERVICE_UNAVAILABLE, close.clone(), text);
    let (for_api, permit) = (refusal.clone(), Arc::new(permit));
    let socket = async move |upgrade: WebSocketUpgrade| {
        let upgrade = upgrade.max_frame_size(race_socket::MAX_MESSAGE_BYTES);
        upgrade.max_message_size(race_socket::MAX_MESSAGE_BYTES).on_upgrade(async move |socket| {
            race_socket::close(socket, Some(refusal)).await;
            drop(permit);
        })
    };
    Router::new()
        .route("/api/race", any(socket))
        .route("/api/{*route}", any(async move || (close, HttpRefusal::from(for_api))))
        .fallback(page)
}
