//! What a room's host can still do when it has ended. Their secret is the key that made it.

use super::extract::AppState;
use super::refusal::{HttpRefusal, Reply};
use crate::{addresses::Address, secret::SecretHash};
use axum::extract::rejection::{PathRejection, QueryRejection};
use axum::extract::{Path, Query, State};
use axum::http::header;
use axum::response::IntoResponse;
use axum::{Extension, Json};
use serde::Deserialize;
use utoipa::IntoParams;
use wingbeat_protocol::{EndedRoom, RoomCode, Separator};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct ResultsQuery {
    /// `comma`, unless it is `semicolon`.
    #[serde(default)]
    #[param(value_type = Option<String>)]
    separator: Separator,
}

/// The rooms of this key that have ended in the last week
#[utoipa::path(
    get, path = "/api/rooms", security(("secret_header" = [])),
    responses((status = 200, description = "The latest first.", body = [EndedRoom]), HttpRefusal),
)]
pub async fn list_ended_rooms(State(app): AppState, key: SecretHash) -> Reply<Vec<EndedRoom>> {
    Ok(Json(app.store.ended_rooms(key).await?))
}

/// A room's results, as CSV
#[utoipa::path(
    get, path = "/api/rooms/{id}/results", security(("secret_header" = [])),
    params(("id" = u64, Path), ResultsQuery),
    responses((status = 200, description = "Every series.", content_type = "text/csv"), HttpRefusal),
)]
pub async fn get_room_results(
    State(app): AppState,
    key: SecretHash,
    id: Result<Path<u64>, PathRejection>,
    query: Result<Query<ResultsQuery>, QueryRejection>,
) -> Result<impl IntoResponse, HttpRefusal> {
    let csv = app.rooms.results(*id?, key, query?.separator).await?;
    Ok(([(header::CONTENT_TYPE, "text/csv; charset=utf-8")], csv))
}

/// Opens an ended room again, with its seats and results
#[utoipa::path(
    post, path = "/api/rooms/{id}/reopen", security(("secret_header" = [])),
    params(("id" = u64, Path)),
    responses((status = 200, description = "Its code.", body = String), HttpRefusal),
)]
pub async fn reopen_room(
    State(app): AppState,
    Extension(address): Extension<Address>,
    key: SecretHash,
    id: Result<Path<u64>, PathRejection>,
) -> Reply<RoomCode> {
    app.addresses.allow_arrival(address)?;
    Ok(Json(app.rooms.reopen(*id?, key, address).await?))
}
