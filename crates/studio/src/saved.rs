//! What the studio stores: the draft for all tabs, and each tab's own state.
//!
//! The draft's key names no game. A maker finds their draft in the studio of any game on a host,
//! such as each new upload to itch.io.

use serde::{Deserialize, Serialize};
use wingbeat_draft::{CourseId, Draft};
use wingbeat_shell::storage::{Document, Storage, StorageError, from_json, to_json};

/// Version 2 added the ids, the address and `is_par_stale`.
const DRAFT_VERSION: u32 = 2;
const TAB_VERSION: u32 = 1;
const TAB_KEY: &str = "wingbeat.studio.tab";
/// Of the steps that Undo can take after a reload, and of Redo's. The storage holds 5 MiB.
const MOST_STEP_BYTES: usize = 1 << 20;

/// In `localStorage`.
#[derive(Default, Serialize, Deserialize)]
pub struct SavedDraft {
    version: u32,
    pub draft: Draft,
    /// The one that a new tab opens.
    #[serde(default)]
    pub last_course: CourseId,
}

impl Document for SavedDraft {
    const KEY: &'static str = "wingbeat.studio";

    fn parse(text: &str) -> Result<SavedDraft, StorageError> {
        let mut saved: SavedDraft = from_json(text, DRAFT_VERSION)?;
        if saved.version == 1 {
            saved.draft.courses.iter_mut().for_each(|it| it.is_par_stale = !it.has_own_par);
        }
        Ok(saved)
    }

    fn to_text(&self) -> String {
        to_json(&SavedDraft { version: DRAFT_VERSION, draft: self.draft.clone(), ..*self })
    }
}

/// What is open in a tab.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Selection {
    pub course: CourseId,
    pub slot: String,
    pub sound: String,
}

/// In `sessionStorage`, which outlasts a reload, and a phone's discarding of the tab.
#[derive(Default, Serialize, Deserialize)]
pub struct SavedTab {
    version: u32,
    pub selection: Selection,
    /// As this tab last saw it.
    pub draft: Draft,
    pub past: Vec<Draft>,
    pub future: Vec<Draft>,
}

impl SavedTab {
    /// With the nearest steps that fit, and at least one.
    pub fn new(selection: Selection, draft: &Draft, [past, future]: [&[Draft]; 2]) -> SavedTab {
        let most = (MOST_STEP_BYTES / to_json(draft).len()).max(1);
        let [past, future] = [past, future].map(|it| it[it.len().saturating_sub(most)..].to_vec());
        SavedTab { version: TAB_VERSION, selection, draft: draft.clone(), past, future }
    }

    pub fn read(session: &dyn Storage) -> Option<SavedTab> {
        from_json(&session.get(TAB_KEY).ok()??, TAB_VERSION).ok()
    }

    /// A failure costs no work, so nobody is told of it.
    pub fn write(&self, session: &dyn Storage) {
        let _ = session.set(TAB_KEY, &to_json(self));
    }
}
