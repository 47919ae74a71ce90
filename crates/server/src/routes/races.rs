//! The way into a race.

use super::race_socket::{self, MAX_MESSAGE_BYTES};
use super::{ended_rooms, extract::AppState, refusal::HttpRefusal};
use crate::{addresses::Address, app::App, peer::Peer};
use axum::Extension;
use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::{State, WebSocketUpgrade};
use axum::response::Response;
use std::sync::Arc;
use utoipa_axum::{router::OpenApiRouter, routes};
use wingbeat_protocol::Reason;

pub fn routes() -> OpenApiRouter<Arc<App>> {
    OpenApiRouter::new()
        .routes(routes!(open_race_socket))
        .routes(routes!(ended_rooms::list_ended_rooms))
        .routes(routes!(ended_rooms::get_room_results))
        .routes(routes!(ended_rooms::reopen_room))
}

/// The WebSocket of a live race
///
/// Its messages are `ClientMessage` and `ServerMessage` of the crate `wingbeat-protocol`.
#[utoipa::path(
    get, path = "/api/race",
    responses((status = 101, description = "The socket is open, and waits for `join`."), HttpRefusal),
)]
pub async fn open_race_socket(
    State(app): AppState,
    Extension(peer): Extension<Peer>,
    Extension(address): Extension<Address>,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Result<Response, HttpRefusal> {
    let upgrade = upgrade.map_err(|rejection| Reason::Malformed.because(rejection.body_text()))?;
    let unfinished = app.tasks.token();
    Ok(upgrade
        .max_message_size(MAX_MESSAGE_BYTES)
        .max_frame_size(MAX_MESSAGE_BYTES)
        // The default of 128 KB for each socket would be most of the server's memory.
        .read_buffer_size(MAX_MESSAGE_BYTES)
        .on_upgrade(async move |socket| {
            race_socket::attend(socket, address, app).await;
            drop((peer, unfinished));
        }))
}
