//! A player's own data.

use super::extract::{AppState, JsonBody};
use super::refusal::{HttpRefusal, Reply};
use crate::{addresses::Address, names, secret::SecretHash};
use axum::{Extension, Json, extract::State, http::StatusCode};
use wingbeat_protocol::{NameChange, Player};

/// The caller's name
#[utoipa::path(
    get, path = "/api/player", security(("secret_header" = [])),
    responses((status = 200, description = "The caller.", body = Player), HttpRefusal),
)]
pub async fn get_player(State(app): AppState, secret: SecretHash) -> Reply<Player> {
    Ok(Json(app.store.player(secret).await?))
}

/// Pick a name, or change it
#[utoipa::path(
    put, path = "/api/player", security(("secret_header" = [])),
    request_body = NameChange,
    responses((status = 200, description = "The name as it is shown.", body = Player), HttpRefusal),
)]
pub async fn set_name(
    State(app): AppState,
    Extension(address): Extension<Address>,
    secret: SecretHash,
    JsonBody(change): JsonBody<NameChange>,
) -> Reply<Player> {
    let name = names::tidy(&change.name)?;
    app.addresses.allow_arrival(address)?;
    Ok(Json(app.store.set_name(secret, name, app.clock.wall()).await?))
}

/// Delete the caller's name and runs
#[utoipa::path(
    delete, path = "/api/player", security(("secret_header" = [])),
    responses((status = 204, description = "They are gone, or there were none."), HttpRefusal),
)]
pub async fn delete_player(
    State(app): AppState,
    secret: SecretHash,
) -> Result<StatusCode, HttpRefusal> {
    app.store.delete_player(secret).await?;
    Ok(StatusCode::NO_CONTENT)
}
