//! A run's way from its ticket to the boards.

use super::extract::{AppState, JsonBody};
use super::refusal::{HttpRefusal, Reply};
use crate::referee::{self, CheckedRun, Sender};
use crate::{addresses::Address, app::App, names, secret::SecretHash};
use axum::extract::{Path, State, rejection::PathRejection};
use axum::{Extension, Json};
use wingbeat_protocol::{
    Reason, Receipt, Refusal, Run, Submission, TicketRequest, Tickets, VisitorRun,
};

/// Get courses to fly
///
/// It needs no name, and stores nothing.
#[utoipa::path(
    post, path = "/api/tickets", security(("secret_header" = [])),
    request_body = TicketRequest,
    responses((status = 200, description = "The courses.", body = Tickets), HttpRefusal),
)]
pub async fn issue_tickets(
    State(app): AppState,
    secret: SecretHash,
    JsonBody(request): JsonBody<TicketRequest>,
) -> Reply<Tickets> {
    // So that a banned player hears of it before flying.
    app.store.refuse_if_banned(secret).await?;
    let now = app.clock.wall();
    let tickets = app.ticket_key.issue(request, secret, now, &*app.course_seeds)?;
    Ok(Json(Tickets { now, tickets }))
}

/// Submit a run
///
/// The server flies the replay to find its score. Sending it again changes nothing.
#[utoipa::path(
    post, path = "/api/runs", security(("secret_header" = [])),
    request_body = Submission,
    responses((status = 200, description = "The run is checked.", body = Receipt), HttpRefusal),
)]
pub async fn submit_run(
    State(app): AppState,
    secret: SecretHash,
    JsonBody(submission): JsonBody<Submission>,
) -> Reply<Receipt> {
    let run = check(&app, secret, submission, Sender::Player).await?;
    Ok(Json(app.store.submit(secret, run).await?))
}

/// Submit a visitor's run from a kiosk
///
/// The secret is the kiosk's: a key that the host has opened it with, or any other.
#[utoipa::path(
    post, path = "/api/visitors", security(("secret_header" = [])),
    request_body = VisitorRun,
    responses((status = 200, description = "The run is checked.", body = Receipt), HttpRefusal),
)]
pub async fn submit_for_visitor(
    State(app): AppState,
    Extension(address): Extension<Address>,
    kiosk: SecretHash,
    JsonBody(VisitorRun { visitor, name, run, ended }): JsonBody<VisitorRun>,
) -> Reply<Receipt> {
    let (visitor, name) = (SecretHash::of(&visitor)?, names::tidy(&name)?);
    app.addresses.allow_arrival(address)?;
    let run = check(&app, kiosk, run, Sender::Kiosk(ended)).await?;
    if run.day.is_some() {
        return Err(Reason::CourseNotIssued.because("A kiosk flies random courses.").into());
    }
    Ok(Json(app.store.submit_for_visitor(kiosk, visitor, name, run).await?))
}

async fn check(
    app: &App,
    holder: SecretHash,
    run: Submission,
    sender: Sender,
) -> Result<CheckedRun, Refusal> {
    let ticket = app.ticket_key.read(&run.ticket, holder)?;
    let now = app.clock.wall();
    let permit = app.referees.clone().acquire_owned().await.expect("never closed");
    let check = tokio::task::spawn_blocking(move || {
        let _permit = permit;
        referee::check(run, ticket, sender, now)
    });
    check.await.expect("the referee doesn't panic")
}

/// A run to watch or race
#[utoipa::path(
    get, path = "/api/runs/{run}",
    params(("run" = i64, Path, description = "The number in a board's row.")),
    responses((status = 200, description = "The run.", body = Run), HttpRefusal),
)]
pub async fn get_run(State(app): AppState, run: Result<Path<i64>, PathRejection>) -> Reply<Run> {
    let Path(run) = run?;
    Ok(Json(app.store.run(run).await?))
}
