//! Why a request came to nothing, and when to try it again.

use serde::de::DeserializeOwned;
use wingbeat_protocol::{Reason, Refusal};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    /// No reply came, or one that isn't the server's, such as a proxy's error page.
    Unreachable,
    Refused(Refusal),
}

impl Failure {
    /// Reads the body of an HTTP reply. An empty one is `()`.
    pub fn or_reply<T: DeserializeOwned>(succeeded: bool, body: &str) -> Result<T, Failure> {
        if !succeeded {
            return Err(serde_json::from_str(body).map_or(Failure::Unreachable, Failure::Refused));
        }
        let body = if body.is_empty() { "null" } else { body };
        serde_json::from_str(body).or(Err(Failure::Unreachable))
    }

    pub fn is_temporary(&self) -> bool {
        self.reason().is_none_or(Reason::is_temporary)
    }

    pub fn reason(&self) -> Option<Reason> {
        match self {
            Failure::Unreachable => None,
            Failure::Refused(refusal) => Some(refusal.reason),
        }
    }

    /// The key of its message in the language files. A newer server's reason has none there.
    pub fn message_key(&self) -> String {
        let name = serde_json::to_value(self.reason()).unwrap_or_default();
        ["refusal.", name.as_str().unwrap_or("unreachable")].concat()
    }
}

/// Milliseconds to wait after this many `failures` in a row: it doubles from a quarter of a second.
pub fn retry_delay(failures: u32, longest: u32) -> u32 {
    (125 << failures.clamp(1, 16)).min(longest)
}
