//! Reading the boards.

use super::extract::AppState;
use super::refusal::{HttpRefusal, Reply};
use crate::app::App;
use crate::clock::DAY;
use crate::secret::SecretHash;
use crate::store::BoardId;
use axum::Json;
use axum::extract::rejection::{PathRejection, QueryRejection};
use axum::extract::{Path, Query, State};
use serde::Deserialize;
use wingbeat_protocol::{Board, EventInView, Flock};
use wingbeat_sim::Ruleset;

/// The `?day=` of an address.
#[derive(Deserialize)]
pub struct DayQuery {
    day: Option<u32>,
}

/// The `?event=` of an address.
#[derive(Deserialize)]
pub struct EventQuery {
    event: Option<String>,
}

/// The `?after=` of an address.
#[derive(Deserialize)]
pub struct PageQuery {
    after: Option<u32>,
}

/// A leaderboard's top and the rows around the caller, or a page of its rows
#[utoipa::path(
    get, path = "/api/boards/{ruleset}", security((), ("secret_header" = [])),
    params(
        ("ruleset" = String, Path, pattern = "^(classic|drift|breeze)$"),
        ("day" = Option<u32>, Query, description = "UTC days since 1970. All time if left out."),
        ("after" = Option<u32>, Query, description = "A rank. Gives up to 50 rows after it in `top`."),
    ),
    responses((status = 200, description = "The board.", body = Board), HttpRefusal),
)]
pub async fn get_board(
    State(app): AppState,
    caller: Option<SecretHash>,
    ruleset: Result<Path<Ruleset>, PathRejection>,
    query: Result<Query<DayQuery>, QueryRejection>,
    page: Result<Query<PageQuery>, QueryRejection>,
) -> Reply<Board> {
    read_board(&app, BoardId::new(*ruleset?, query?.day), page?.after, caller).await
}

/// The event that is on, or one by its number or name
#[utoipa::path(
    get, path = "/api/event", security((), ("secret_header" = [])),
    params(("event" = Option<String>, Query, description = "Its number or its name.")),
    responses((status = 200, description = "The event, if any.", body = EventInView), HttpRefusal),
)]
pub async fn get_event(
    State(app): AppState,
    caller: Option<SecretHash>,
    query: Result<Query<EventQuery>, QueryRejection>,
) -> Reply<EventInView> {
    Ok(Json(app.store.event_in_view(caller, query?.0.event, app.clock.wall()).await?))
}

/// An event's board, in the form of any other
#[utoipa::path(
    get, path = "/api/events/{event}/board", security((), ("secret_header" = [])),
    params(
        ("event" = u32, Path, description = "Its number."),
        ("after" = Option<u32>, Query, description = "A rank. Gives up to 50 rows after it in `top`."),
    ),
    responses((status = 200, description = "The board.", body = Board), HttpRefusal),
)]
pub async fn get_event_board(
    State(app): AppState,
    caller: Option<SecretHash>,
    event: Result<Path<u32>, PathRejection>,
    page: Result<Query<PageQuery>, QueryRejection>,
) -> Reply<Board> {
    read_board(&app, BoardId::of_event(*event?), page?.after, caller).await
}

async fn read_board(
    app: &App,
    board: BoardId,
    after: Option<u32>,
    caller: Option<SecretHash>,
) -> Reply<Board> {
    Ok(Json(match after {
        Some(rank) => app.store.board_page(board, rank, caller).await?,
        None => app.store.board(board, caller).await?,
    }))
}

/// Up to 100 other players' runs of a daily course
#[utoipa::path(
    get, path = "/api/flocks/{ruleset}", security((), ("secret_header" = [])),
    params(
        ("ruleset" = String, Path, pattern = "^(classic|drift|breeze)$"),
        ("day" = Option<u32>, Query, description = "UTC days since 1970. Today if left out."),
    ),
    responses((status = 200, description = "The flock.", body = Flock), HttpRefusal),
)]
pub async fn get_flock(
    State(app): AppState,
    caller: Option<SecretHash>,
    ruleset: Result<Path<Ruleset>, PathRejection>,
    query: Result<Query<DayQuery>, QueryRejection>,
) -> Reply<Flock> {
    let day = query?.day.unwrap_or((app.clock.wall() / DAY) as u32);
    let board = BoardId::new(*ruleset?, Some(day));
    Ok(Json(app.store.flock(board, caller).await?))
}
