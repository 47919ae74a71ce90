//! The routes behind the host's page. [`require_key`] stands before all of them.

use super::extract::{AppState, JsonBody};
use super::refusal::{HttpRefusal, Reply};
use crate::{names, plans, screening, secret::SecretHash};
use axum::Json;
use axum::extract::rejection::{PathRejection, QueryRejection};
use axum::extract::{Path, Query, Request, State};
use axum::http::{StatusCode, header};
use axum::middleware::Next;
use axum::response::IntoResponse;
use serde::Deserialize;
use utoipa::IntoParams;
use wingbeat_protocol::{
    Event, EventPlan, HostKey, KioskKey, Overview, PlayerChange, PlayerLine, Reason, Screening,
    Separator, UndoRequest,
};

type Id<T> = Result<Path<T>, PathRejection>;
type Done = Result<StatusCode, HttpRefusal>;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct PlayerQuery {
    /// Part of a name, or a claim code.
    find: Option<String>,
    /// Lists this event's board, and then those who are banned from it.
    event: Option<u32>,
    /// Lists only the banned.
    #[serde(default)]
    banned: bool,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct SaveQuery {
    /// Refuses with `event_runs_missing` if the board would need runs that are no longer stored.
    #[serde(default)]
    exact: bool,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct ExportQuery {
    /// Without it, the all-time boards.
    event: Option<u32>,
    /// For the times of the all-time boards. UTC if left out.
    time_zone: Option<String>,
    /// The game's address, for the links.
    address: Option<String>,
    /// A comma if left out.
    #[serde(default)]
    #[param(inline)]
    separator: Separator,
}

/// It is read for each request, so a key that a command has replaced is dead at once. Wrong
/// keys lock nobody out: 128 bits can't be guessed, and the host may share a pupil's address.
pub async fn require_key(
    State(app): AppState,
    key: SecretHash,
    request: Request,
    next: Next,
) -> Result<impl IntoResponse, HttpRefusal> {
    // Comparing hashes takes no longer for a guess that begins right.
    if key != SecretHash::of(&app.store.host_key().await?)? {
        let message = "That is not the host's key. `wingbeat admin link` prints it.";
        return Err(Reason::BadHostKey.because(message).into());
    }
    Ok(next.run(request).await)
}

/// The events, how names are screened, and what can be undone
#[utoipa::path(
    get, path = "/api/host", security(("secret_header" = [])),
    responses((status = 200, description = "The overview.", body = Overview), HttpRefusal),
)]
pub async fn get_overview(State(app): AppState) -> Reply<Overview> {
    Ok(Json(app.store.overview(app.clock.wall()).await?))
}

/// Replace the host's key
#[utoipa::path(
    post, path = "/api/host/key", security(("secret_header" = [])),
    responses((status = 200, description = "The new key.", body = HostKey), HttpRefusal),
)]
pub async fn replace_key(State(app): AppState) -> Reply<HostKey> {
    Ok(Json(HostKey { key: app.store.replace_host_key(app.clock.wall()).await? }))
}

/// Undo a change, or make an undone edit again
#[utoipa::path(
    patch, path = "/api/host/changes/{id}", security(("secret_header" = [])),
    params(("id" = i64, Path)),
    request_body = UndoRequest,
    responses((status = 200, description = "The host's key as it now is.", body = HostKey), HttpRefusal),
)]
pub async fn set_undone(
    State(app): AppState,
    id: Id<i64>,
    JsonBody(request): JsonBody<UndoRequest>,
) -> Reply<HostKey> {
    Ok(Json(HostKey { key: app.store.set_undone(*id?, request.is_undone).await? }))
}

/// Set which new names are refused
#[utoipa::path(
    put, path = "/api/host/screening", security(("secret_header" = [])),
    request_body = Screening,
    responses((status = 204, description = "It is done."), HttpRefusal),
)]
pub async fn set_screening(State(app): AppState, JsonBody(new): JsonBody<Screening>) -> Done {
    screening::check_size(&new)?;
    app.store.set_screening(new, app.clock.wall()).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Create an event
#[utoipa::path(
    post, path = "/api/host/events", security(("secret_header" = [])),
    params(SaveQuery),
    request_body = EventPlan,
    responses((status = 200, description = "The event.", body = Event), HttpRefusal),
)]
pub async fn create_event(
    State(app): AppState,
    query: Result<Query<SaveQuery>, QueryRejection>,
    JsonBody(plan): JsonBody<EventPlan>,
) -> Reply<Event> {
    Ok(Json(app.store.save_event(None, plans::check(plan)?, query?.exact, app.clock.wall()).await?))
}

/// Change an event
#[utoipa::path(
    put, path = "/api/host/events/{id}", security(("secret_header" = [])),
    params(("id" = u32, Path), SaveQuery),
    request_body = EventPlan,
    responses((status = 200, description = "The event.", body = Event), HttpRefusal),
)]
pub async fn change_event(
    State(app): AppState,
    id: Id<u32>,
    query: Result<Query<SaveQuery>, QueryRejection>,
    JsonBody(plan): JsonBody<EventPlan>,
) -> Reply<Event> {
    Ok(Json(
        app.store
            .save_event(Some(*id?), plans::check(plan)?, query?.exact, app.clock.wall())
            .await?,
    ))
}

/// Delete an event, with its board and its kiosks
#[utoipa::path(
    delete, path = "/api/host/events/{id}", security(("secret_header" = [])),
    params(("id" = u32, Path)),
    responses((status = 204, description = "It is done."), HttpRefusal),
)]
pub async fn delete_event(State(app): AppState, id: Id<u32>) -> Done {
    app.store.delete_event(*id?, app.clock.wall()).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Open a kiosk for an event
#[utoipa::path(
    post, path = "/api/host/events/{id}/kiosks", security(("secret_header" = [])),
    params(("id" = u32, Path)),
    responses((status = 200, description = "Its key.", body = KioskKey), HttpRefusal),
)]
pub async fn open_kiosk(State(app): AppState, id: Id<u32>) -> Reply<KioskKey> {
    Ok(Json(app.store.open_kiosk(*id?).await?))
}

/// Close a kiosk
#[utoipa::path(
    delete, path = "/api/host/kiosks/{id}", security(("secret_header" = [])),
    params(("id" = u32, Path)),
    responses((status = 204, description = "It is done."), HttpRefusal),
)]
pub async fn close_kiosk(State(app): AppState, id: Id<u32>) -> Done {
    app.store.close_kiosk(*id?, app.clock.wall()).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// The 100 players last seen, or an event's best
#[utoipa::path(
    get, path = "/api/host/players", security(("secret_header" = [])),
    params(PlayerQuery),
    responses((status = 200, description = "The players.", body = Vec<PlayerLine>), HttpRefusal),
)]
pub async fn list_players(
    State(app): AppState,
    query: Result<Query<PlayerQuery>, QueryRejection>,
) -> Reply<Vec<PlayerLine>> {
    let Query(PlayerQuery { find, event, banned }) = query?;
    Ok(Json(app.store.players(find.unwrap_or_default(), event, banned).await?))
}

/// Rename, ban or unban a player
#[utoipa::path(
    patch, path = "/api/host/players/{id}", security(("secret_header" = [])),
    params(("id" = i64, Path)),
    request_body = PlayerChange,
    responses((status = 204, description = "It is done."), HttpRefusal),
)]
pub async fn change_player(
    State(app): AppState,
    id: Id<i64>,
    JsonBody(mut change): JsonBody<PlayerChange>,
) -> Done {
    if let PlayerChange::Name(name) = &mut change {
        *name = names::tidy(name)?;
    }
    app.store.moderate(*id?, Some(change), app.clock.wall()).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Remove a player's name and runs
#[utoipa::path(
    delete, path = "/api/host/players/{id}", security(("secret_header" = [])),
    params(("id" = i64, Path)),
    responses((status = 204, description = "It is done."), HttpRefusal),
)]
pub async fn remove_player(State(app): AppState, id: Id<i64>) -> Done {
    app.store.moderate(*id?, None, app.clock.wall()).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// An event's board, or the all-time ones, as CSV
#[utoipa::path(
    get, path = "/api/host/export", security(("secret_header" = [])),
    params(ExportQuery),
    responses((status = 200, description = "Every row.", content_type = "text/csv"), HttpRefusal),
)]
pub async fn export(
    State(app): AppState,
    query: Result<Query<ExportQuery>, QueryRejection>,
) -> Result<impl IntoResponse, HttpRefusal> {
    let Query(ExportQuery { event, time_zone, address, separator }) = query?;
    let time_zone = plans::time_zone(time_zone.as_deref().unwrap_or("UTC"))?;
    let address = address.as_deref().map(plans::web_address).transpose()?;
    let csv = app.store.export(event, time_zone, address, separator).await?;
    Ok(([(header::CONTENT_TYPE, "text/csv; charset=utf-8")], csv))
}
