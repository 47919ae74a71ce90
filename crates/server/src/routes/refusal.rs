//! A refusal as an HTTP response.

use axum::Json;
use axum::extract::rejection::{PathRejection, QueryRejection};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use utoipa::IntoResponses;
use wingbeat_protocol::{Reason, Refusal, SECRET_HEADER};

/// What most handlers return.
pub type Reply<T> = Result<Json<T>, HttpRefusal>;

/// A refusal that takes its status and headers from its reason.
#[derive(IntoResponses)]
#[response(status = "default", description = "Refused, with the reason.")]
pub struct HttpRefusal(Refusal);

impl From<Refusal> for HttpRefusal {
    fn from(refusal: Refusal) -> Self {
        HttpRefusal(refusal)
    }
}

impl From<PathRejection> for HttpRefusal {
    fn from(rejection: PathRejection) -> Self {
        HttpRefusal(Reason::Malformed.because(rejection.body_text()))
    }
}

impl From<QueryRejection> for HttpRefusal {
    fn from(rejection: QueryRejection) -> Self {
        HttpRefusal(Reason::Malformed.because(rejection.body_text()))
    }
}

impl IntoResponse for HttpRefusal {
    fn into_response(self) -> Response {
        let reason = self.0.reason;
        let status = match reason {
            Reason::Malformed => StatusCode::BAD_REQUEST,
            Reason::BadSecret => StatusCode::UNAUTHORIZED,
            Reason::Banned | Reason::NameNeeded | Reason::BadHostKey => StatusCode::FORBIDDEN,
            Reason::NotFound => StatusCode::NOT_FOUND,
            Reason::TimedOut => StatusCode::REQUEST_TIMEOUT,
            Reason::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Reason::RateLimited => StatusCode::TOO_MANY_REQUESTS,
            _ if reason.is_temporary() => StatusCode::SERVICE_UNAVAILABLE,
            _ => StatusCode::UNPROCESSABLE_ENTITY,
        };
        let retry = reason.is_temporary().then_some([(header::RETRY_AFTER, "2")]);
        let challenge =
            (reason == Reason::BadSecret).then_some([(header::WWW_AUTHENTICATE, SECRET_HEADER)]);
        // The extension is for the log.
        (status, retry, challenge, axum::Extension(reason), Json(self.0)).into_response()
    }
}
