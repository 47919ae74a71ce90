//! Who the player is to a server: no account, only a secret that this browser made up.

use serde::{Deserialize, Serialize};
use wingbeat_protocol::is_secret;
use wingbeat_shell::json;
use wingbeat_shell::storage::{Document, StorageError, read_document};

pub const VERSION: u32 = 1;

/// The document `wingbeat.player`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    pub(super) version: u32,
    /// Made up at the first request.
    pub secret: Option<String>,
    /// The name on the leaderboards. Until there is one, nothing is published.
    pub name: Option<String>,
    /// The name last used in a race, which publishes nothing.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub racer_name: Option<String>,
}

impl Player {
    pub(super) fn is_damaged(&self) -> bool {
        self.secret.as_deref().is_some_and(|secret| !is_secret(secret))
    }

    /// Becomes the player of a backup, unless that would lose the way to a published name.
    /// Returns whether this is now that player.
    pub fn adopt(&mut self, imported: Player) -> bool {
        if self.name.is_none() && imported.name.is_some() {
            *self = imported;
            return true;
        }
        imported.name.is_none() || imported.secret == self.secret
    }
}

impl Default for Player {
    fn default() -> Self {
        Player { version: VERSION, secret: None, name: None, racer_name: None }
    }
}

impl Document for Player {
    const KEY: &'static str = "wingbeat.player";

    fn parse(text: &str) -> Result<Self, StorageError> {
        let player: Player = read_document(text, VERSION)?;
        // No server has taken such a secret, so the name was never published.
        Ok(if player.is_damaged() { Player { secret: None, name: None, ..player } } else { player })
    }

    fn to_text(&self) -> String {
        json::write(self)
    }
}
