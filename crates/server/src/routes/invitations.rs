//! How phones get in, and what only the person at the server's computer may do.

use super::extract::AppState;
use super::refusal::{HttpRefusal, Reply};
use crate::{app::App, owner, peer::Peer};
use axum::extract::{Path, State};
use axum::http::{HeaderMap, header};
use axum::response::{AppendHeaders, IntoResponse, Redirect};
use axum::routing::get;
use axum::{Extension, Json};
use std::sync::Arc;
use utoipa_axum::{router::OpenApiRouter, routes};
use wingbeat_protocol::{Invitations, OwnersView, Reason};

pub fn routes() -> OpenApiRouter<Arc<App>> {
    OpenApiRouter::new()
        .routes(routes!(get_invitations, let_network_in))
        // These two are for a browser to go to. The cookie is only sent to their folder.
        .route("/api/invitations/host", get(go_to_hosts_page))
        .route("/api/invitations/{code}", get(welcome_owner))
}

/// Where phones can reach the game
///
/// Only a browser on the server's own machine is told, as it may have opened `localhost`.
#[utoipa::path(
    get, path = "/api/invitations",
    responses((status = 200, description = "The addresses, if any.", body = Invitations)),
)]
async fn get_invitations(
    State(app): AppState,
    Extension(peer): Extension<Peer>,
    headers: HeaderMap,
) -> Json<Invitations> {
    let is_owner = key_for_owner(&app, &headers).await.is_ok();
    if !is_owner && (!peer.ip.is_loopback() || headers.contains_key("x-forwarded-for")) {
        return Json(Invitations { addresses: Vec::new(), owner: None });
    }
    let addresses = [(app.invitations)(), app.network.invitations(peer.own_port)].concat();
    let owner = is_owner.then(|| OwnersView {
        is_private: app.network.is_shut_out(),
        has_visitors: app.network.has_visitors(),
    });
    Json(Invitations { addresses, owner })
}

/// Let the local network in, until the server stops
///
/// Only the game's pages may, and only in a browser that the program itself has opened.
#[utoipa::path(
    post, path = "/api/invitations",
    responses((status = 200, description = "The addresses.", body = Invitations), HttpRefusal),
)]
async fn let_network_in(
    State(app): AppState,
    peer: Extension<Peer>,
    headers: HeaderMap,
) -> Reply<Invitations> {
    key_for_owner(&app, &headers).await?;
    app.network.let_in();
    Ok(get_invitations(State(app), peer, headers).await)
}

/// The key isn't in the link itself, which a projector would show to the class.
async fn go_to_hosts_page(State(app): AppState, headers: HeaderMap) -> Redirect {
    match key_for_owner(&app, &headers).await {
        Ok(key) => Redirect::to(&format!("../../host/#key={key}")),
        Err(_) => Redirect::to("../../host/"),
    }
}

/// With any code, the browser ends up in the game.
async fn welcome_owner(State(app): AppState, Path(code): Path<String>) -> impl IntoResponse {
    let key = app.store.host_key().await.ok();
    let cookie = key.and_then(|key| app.owner.redeem(&code, &key, app.clock.wall()));
    (AppendHeaders(cookie.map(|it| (header::SET_COOKIE, it))), Redirect::to("../../"))
}

async fn key_for_owner(app: &App, headers: &HeaderMap) -> Result<String, HttpRefusal> {
    let key = app.store.host_key().await?;
    let message = "Only the browser that Wingbeat opened on its own computer may do that.";
    Ok(owner::is_asking(headers, &key).then_some(key).ok_or(Reason::BadHostKey.because(message))?)
}
