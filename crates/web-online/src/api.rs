//! The server's HTTP routes.

use crate::player;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{AbortSignal, Headers, RequestInit, Response};
use wingbeat_game::online::Failure;
use wingbeat_game::records::to_json;
use wingbeat_protocol::{
    Board, Flock, NameChange, Player, Receipt, Run, Submission, TicketRequest, Tickets,
};
use wingbeat_sim::Ruleset;
use wingbeat_web_kit::{page, words};

const PATIENCE_MILLIS: u32 = 20_000;

pub async fn tickets(request: TicketRequest) -> Result<Tickets, Failure> {
    call("POST", "tickets", Some(to_json(&request))).await
}

pub async fn submit(submission: &Submission) -> Result<Receipt, Failure> {
    call("POST", "runs", Some(to_json(submission))).await
}

pub async fn own_player() -> Result<Player, Failure> {
    call("GET", "player", None).await
}

pub async fn set_name(name: String) -> Result<Player, Failure> {
    call("PUT", "player", Some(to_json(&NameChange { name }))).await
}

pub async fn delete_player() -> Result<(), Failure> {
    call("DELETE", "player", None).await
}

pub async fn board(ruleset: Ruleset, day: Option<u32>) -> Result<Board, Failure> {
    let query = day.map(|day| format!("?day={day}")).unwrap_or_default();
    call("GET", &format!("boards/{ruleset}{query}"), None).await
}

pub async fn flock(ruleset: Ruleset, day: u32) -> Result<Flock, Failure> {
    call("GET", &format!("flocks/{ruleset}?day={day}"), None).await
}

pub async fn run(number: u64) -> Result<Run, Failure> {
    call("GET", &format!("runs/{number}"), None).await
}

/// In the player's language, or else in the server's own words.
pub fn explain(failure: &Failure) -> String {
    let key = failure.message_key();
    match (words::text(&key), failure) {
        (missing, Failure::Refused(refusal)) if missing == key => refusal.message.clone(),
        (text, _) => text,
    }
}

async fn call<T: DeserializeOwned>(
    method: &str,
    route: &str,
    body: Option<String>,
) -> Result<T, Failure> {
    let (succeeded, text) = fetch(method, route, body).await.or(Err(Failure::Unreachable))?;
    Failure::or_reply(succeeded, &text)
}

async fn fetch(method: &str, route: &str, body: Option<String>) -> Result<(bool, String), JsValue> {
    let (request, headers) = (RequestInit::new(), Headers::new()?);
    headers.set("authorization", &format!("Bearer {}", player::secret()))?;
    if let Some(body) = body {
        headers.set("content-type", "application/json")?;
        request.set_body(&body.into());
    }
    request.set_method(method);
    request.set_headers(&headers);
    request.set_signal(Some(&AbortSignal::timeout_with_u32(PATIENCE_MILLIS)));
    let reply = page::window().fetch_with_str_and_init(&format!("api/{route}"), &request);
    let reply: Response = JsFuture::from(reply).await?.unchecked_into();
    let text = JsFuture::from(reply.text()?).await?;
    Ok((reply.ok(), text.as_string().unwrap_or_default()))
}
