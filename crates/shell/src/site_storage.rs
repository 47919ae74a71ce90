//! Keeps apart what the games and servers of one host store. A browser gives them all one storage,
//! and on itch.io every game has the same host. docs/SAVES.md lists the keys.

use crate::storage::{Storage, StorageError};

/// These and their damaged copies belong to a game. What is not named here belongs to a server.
const GAME_KEYS: [&str; 4] =
    ["wingbeat.save", "wingbeat.history", "wingbeat.uncounted", "wingbeat.paused"];
/// A maker's draft opens in any studio of the host.
const STUDIO_KEY: &str = "wingbeat.studio";
/// Names the server that has the plain keys.
const FIRST_SERVER_KEY: &str = "wingbeat.server";

/// One site's share of a browser's storage.
pub struct SiteStorage<S> {
    /// All that the host has.
    pub storage: S,
    /// The theme's id, which outlasts edits and moves. The built-in theme's is empty.
    pub game: String,
    /// The path of the folder that holds the server's API. A static site has none.
    pub server: Option<String>,
}

impl<S: Storage> SiteStorage<S> {
    fn own_key(&self, key: &str) -> Result<String, StorageError> {
        Ok(match &self.server {
            _ if key.starts_with(STUDIO_KEY) => key.into(),
            Some(server) if !belongs_to_game(key) => match self.claim_plain_keys(server)? {
                true => key.into(),
                false => key.to_owned() + "@" + server,
            },
            _ => key.to_owned() + "@" + &self.game,
        })
    }

    /// A secret may go to one server only, so the first that asks has the plain keys for good.
    fn claim_plain_keys(&self, server: &str) -> Result<bool, StorageError> {
        let claim = r#"{"version":1,"path":""#.to_owned() + server + r#""}"#;
        let Some(first) = self.storage.get(FIRST_SERVER_KEY)? else {
            // A full storage can still be read.
            let _ = self.storage.set(FIRST_SERVER_KEY, &claim);
            return Ok(true);
        };
        Ok(first == claim)
    }
}

impl<S: Storage> Storage for SiteStorage<S> {
    /// Early releases kept all games' records together under the plain keys. Any game may have been
    /// among them, so each starts from those, and none changes them.
    fn get(&self, key: &str) -> Result<Option<String>, StorageError> {
        match self.storage.get(&self.own_key(key)?)? {
            None if belongs_to_game(key) || self.storage.get(FIRST_SERVER_KEY)?.is_none() => {
                self.storage.get(key)
            }
            text => Ok(text),
        }
    }

    fn set(&self, key: &str, text: &str) -> Result<(), StorageError> {
        self.storage.set(&self.own_key(key)?, text)
    }
}

fn belongs_to_game(key: &str) -> bool {
    GAME_KEYS.iter().any(|own| key.starts_with(own))
}
