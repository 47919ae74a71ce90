//! The save: best scores and settings.

use super::settings::Settings;
use crate::json;
use crate::per_ruleset::PerRuleset;
use crate::storage::{Document, StorageError, read_plain_document};
use serde::{Deserialize, Serialize};
use wingbeat_sim::Ruleset;

const VERSION: u32 = 2;

/// The document `wingbeat.save`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Save {
    version: u32,
    /// The highest score of a run that counted.
    pub best: PerRuleset<u32>,
    /// The player's choices.
    #[serde(default)]
    pub settings: Settings,
}

impl Save {
    pub fn raise_best(&mut self, ruleset: Ruleset, score: u32) {
        self.best[ruleset] = self.best[ruleset].max(score);
    }
}

impl Default for Save {
    fn default() -> Self {
        Save { version: VERSION, best: PerRuleset::default(), settings: Settings::default() }
    }
}

impl Document for Save {
    const KEY: &'static str = "wingbeat.save";

    fn parse(text: &str) -> Result<Self, StorageError> {
        read_plain_document(text, VERSION)
    }

    fn to_text(&self) -> String {
        json::write(self)
    }

    fn merge(&mut self, stored: Save) {
        for &ruleset in Ruleset::ALL {
            self.raise_best(ruleset, stored.best[ruleset]);
        }
        self.settings = stored.settings;
    }
}
