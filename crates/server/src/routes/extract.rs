//! Reads the secret and the body of a request, refusing in the API's own form.

use super::refusal::HttpRefusal;
use crate::{app::App, secret::SecretHash};
use axum::body::Bytes;
use axum::extract::{FromRequest, FromRequestParts, OptionalFromRequestParts, Request, State};
use axum::http::{StatusCode, request::Parts};
use serde::de::DeserializeOwned;
use std::{sync::Arc, time::Duration};
use wingbeat_protocol::{Reason, Refusal, SECRET_HEADER};

/// Room for the longest replay code and its ticket.
pub const MAX_BODY_BYTES: usize = wingbeat_sim::MAX_CODE_LEN + 1000;
const BODY_TIME: Duration = Duration::from_secs(30);

/// How a handler asks for the [`App`].
pub type AppState = State<Arc<App>>;

impl<S: Sync> OptionalFromRequestParts<S> for SecretHash {
    type Rejection = HttpRefusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Option<Self>, HttpRefusal> {
        let secret = parts.headers.get(SECRET_HEADER);
        Ok(secret.map(|secret| SecretHash::of(secret.to_str().unwrap_or_default())).transpose()?)
    }
}

impl<S: Send + Sync> FromRequestParts<S> for SecretHash {
    type Rejection = HttpRefusal;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, HttpRefusal> {
        let missing =
            || Reason::BadSecret.because(format!("Send `{SECRET_HEADER}: SECRET`.")).into();
        Option::<SecretHash>::from_request_parts(parts, state).await?.ok_or_else(missing)
    }
}

/// A JSON body, whatever type the request gives it.
pub struct JsonBody<T>(pub T);

impl<S: Send + Sync, T: DeserializeOwned> FromRequest<S> for JsonBody<T> {
    type Rejection = HttpRefusal;

    async fn from_request(request: Request, state: &S) -> Result<Self, HttpRefusal> {
        let bytes = tokio::time::timeout(BODY_TIME, Bytes::from_request(request, state))
            .await
            .map_err(|_| Reason::TimedOut.because("The body took too long to arrive."))?
            .map_err(|rejection| match rejection.status() {
                StatusCode::PAYLOAD_TOO_LARGE => too_large(),
                _ => Reason::Malformed.because(rejection.body_text()),
            })?;
        let value = serde_json::from_slice(&bytes)
            .map_err(|error| Reason::Malformed.because(format!("The body is wrong: {error}.")))?;
        Ok(JsonBody(value))
    }
}

pub fn too_large() -> Refusal {
    Reason::TooLarge.because(format!("A body has at most {MAX_BODY_BYTES} bytes."))
}
