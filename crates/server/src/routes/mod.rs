//! The HTTP API. Each handler's annotation gives both its route and its OpenAPI description.

mod boards;
mod ended_rooms;
mod excess;
mod extract;
mod guard;
mod host;
mod invitations;
mod players;
mod race_socket;
mod races;
mod refusal;
mod runs;

pub use excess::refusing;

use crate::app::App;
use axum::extract::{DefaultBodyLimit, State};
use axum::http::{StatusCode, Uri, header};
use axum::response::Redirect;
use axum::routing::{any, get};
use axum::{Json, Router, middleware};
use extract::AppState;
use refusal::{HttpRefusal, Reply};
use serde::Serialize;
use std::sync::Arc;
use tower_http::compression::{CompressionLayer, CompressionLevel, predicate::SizeAbove};
use utoipa::openapi::security::{ApiKey, ApiKeyValue, SecurityScheme};
use utoipa::{OpenApi, ToSchema};
use utoipa_axum::{router::OpenApiRouter, routes};
use wingbeat_protocol::{Reason, Refusal, SECRET_HEADER};

/// A smaller reply, such as a board, takes a packet or two as it is.
const COMPRESSED_FROM_BYTES: u64 = 2048;

#[derive(OpenApi)]
#[openapi(
    info(title = "Wingbeat", description = "Leaderboards of checked runs, and live races."),
    // Relative to the description itself, so it holds under any sub-path.
    servers((url = "..")),
    components(schemas(Refusal)),
)]
struct Description;

pub fn router(app: Arc<App>) -> Router {
    let (router, mut description) = OpenApiRouter::with_openapi(Description::openapi())
        .routes(routes!(host::get_overview))
        .routes(routes!(host::replace_key))
        .routes(routes!(host::set_undone))
        .routes(routes!(host::set_screening))
        .routes(routes!(host::create_event))
        .routes(routes!(host::change_event, host::delete_event))
        .routes(routes!(host::open_kiosk))
        .routes(routes!(host::close_kiosk))
        .routes(routes!(host::list_players))
        .routes(routes!(host::change_player, host::remove_player))
        .routes(routes!(host::export))
        .route_layer(middleware::from_fn_with_state(app.clone(), host::require_key))
        .routes(routes!(runs::issue_tickets))
        .routes(routes!(runs::submit_run))
        .routes(routes!(runs::submit_for_visitor))
        .routes(routes!(runs::get_run))
        .routes(routes!(boards::get_board))
        .routes(routes!(boards::get_event))
        .routes(routes!(boards::get_event_board))
        .routes(routes!(boards::get_flock))
        .routes(routes!(players::get_player, players::set_name, players::delete_player))
        .merge(races::routes())
        .merge(invitations::routes())
        .route("/api/{*unknown}", any(no_such_route))
        .route_layer(middleware::from_fn_with_state(app.clone(), guard::limit))
        .routes(routes!(health))
        .split_for_parts();

    description.components.get_or_insert_default().add_security_scheme(
        "secret_header",
        SecurityScheme::ApiKey(ApiKey::Header(ApiKeyValue::new(SECRET_HEADER))),
    );
    let description = axum::body::Bytes::from(description.to_json().expect("it is plain data"));

    // Replies are made afresh for each request, on the threads that also serve races.
    let compression = CompressionLayer::new()
        .quality(CompressionLevel::Fastest)
        .compress_when(SizeAbove::new(COMPRESSED_FROM_BYTES));

    router
        .route(
            "/api/openapi.json",
            get(([(header::CONTENT_TYPE, "application/json")], description)),
        )
        .method_not_allowed_fallback(async || {
            (StatusCode::METHOD_NOT_ALLOWED, no_such_route().await)
        })
        .layer(DefaultBodyLimit::max(extract::MAX_BODY_BYTES))
        .route_layer(compression)
        .route_layer(middleware::from_fn_with_state(app.clone(), guard::label_and_log))
        .with_state(app)
}

/// Sends all but a health check on to `address`, whatever host the request names.
pub fn redirecting(app: Arc<App>, address: &str) -> Router {
    let origin = address.trim_end_matches('/').to_owned();
    let send_on = async move |uri: Uri| {
        let path = uri.path_and_query().map(|it| it.as_str()).filter(|it| it.starts_with('/'));
        Redirect::permanent(&format!("{origin}{}", path.unwrap_or("/")))
    };
    Router::new().route("/healthz", get(health)).fallback(send_on).with_state(app)
}

#[derive(Serialize, ToSchema)]
struct Health {
    /// False from a failed write until the next one that succeeds. Reading and races go on.
    writable: bool,
}

/// Whether the server is up and can read its boards
#[utoipa::path(
    get, path = "/healthz",
    responses((status = 200, description = "It can.", body = Health), HttpRefusal),
)]
async fn health(State(app): AppState) -> Reply<Health> {
    app.store.check_health().await?;
    Ok(Json(Health { writable: app.store.is_writable() }))
}

async fn no_such_route() -> HttpRefusal {
    Reason::NotFound.because("There is no such route. See api/openapi.json.").into()
}
