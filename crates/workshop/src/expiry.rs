//! Decides which stored pictures and sounds may be deleted.
//!
//! No tab knows what the others hold, or what their Undo can bring back. So a file goes only when
//! no tab has used it for a week.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const VERSION: u32 = 1;
const DAYS_KEPT: u32 = 7;

/// When each stored file was last used. It is stored beside them, as JSON.
#[derive(Default, Serialize, Deserialize)]
pub struct LastUsed {
    version: u32,
    /// Counted from 1970, by the file's id.
    days: BTreeMap<String, u32>,
}

impl LastUsed {
    /// One that is missing or can't be read starts the week again for every file.
    pub fn parse(json: &str) -> LastUsed {
        serde_json::from_str(json)
            .ok()
            .filter(|it: &Self| it.version == VERSION)
            .unwrap_or_default()
    }

    /// What is stored.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("every key is a string")
    }

    /// Notes which files are in use today, and returns those of the stored ones that may go.
    pub fn update(&mut self, stored: Vec<String>, in_use: Vec<String>, today: u32) -> Vec<String> {
        let last_day = |id: &String| self.days.get(id).map_or(today, |&day| day.min(today));
        let mut days = BTreeMap::from_iter(stored.iter().map(|id| (id.clone(), last_day(id))));
        days.extend(in_use.into_iter().map(|id| (id, today)));
        let expired = days.extract_if(.., |_, day| today - *day > DAYS_KEPT);
        let expired = expired.map(|(id, _)| id).collect();
        *self = LastUsed { version: VERSION, days };
        expired
    }
}
