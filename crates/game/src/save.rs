//! The save: best scores and settings. It is all that the first flap needs from storage.

use crate::settings::Settings;
use crate::storage::{Document, Trouble, Versioned};
use serde::{Deserialize, Serialize};
use wingbeat_sim::Ruleset;

const VERSION: u32 = 1;

/// Room for the fixed fields. Only the language tag has no fixed length.
const FIXED_TEXT_BYTES: usize = 512;
const MOST_BYTES_PER_ESCAPE: usize = 6;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Save {
    pub version: u32,
    pub best: PerRuleset<u32>,
    #[serde(default)]
    pub settings: Settings,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PerRuleset<T> {
    pub classic: T,
    pub drift: T,
}

impl<T> std::ops::Index<Ruleset> for PerRuleset<T> {
    type Output = T;

    fn index(&self, ruleset: Ruleset) -> &T {
        match ruleset {
            Ruleset::Classic => &self.classic,
            Ruleset::Drift => &self.drift,
        }
    }
}

impl<T> std::ops::IndexMut<Ruleset> for PerRuleset<T> {
    fn index_mut(&mut self, ruleset: Ruleset) -> &mut T {
        match ruleset {
            Ruleset::Classic => &mut self.classic,
            Ruleset::Drift => &mut self.drift,
        }
    }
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

// serde_json would add a third to the first download; serde-json-core reads the same text.
impl Document for Save {
    const KEY: &'static str = "wingbeat.save";

    fn parse(text: &str) -> Result<Self, Trouble> {
        serde_json_core::from_str::<Versioned>(text).or(Err(Trouble::Damaged))?.0.check(VERSION)?;
        Ok(serde_json_core::from_str(text).or(Err(Trouble::Damaged))?.0)
    }

    fn to_text(&self) -> String {
        let language_bytes = self.settings.language.as_ref().map_or(0, String::len);
        let mut text = vec![0; FIXED_TEXT_BYTES + language_bytes * MOST_BYTES_PER_ESCAPE];
        // `expect` would put the code that prints these errors into the first download.
        let Ok(length) = serde_json_core::to_slice(self, &mut text) else { panic!("a save fits") };
        let Ok(text) = str::from_utf8(&text[..length]) else { panic!("JSON is UTF-8") };
        text.into()
    }

    fn merge(&mut self, stored: Save) {
        for ruleset in Ruleset::ALL {
            self.raise_best(ruleset, stored.best[ruleset]);
        }
        self.settings = stored.settings;
    }
}
