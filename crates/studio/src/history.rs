//! The draft as it is stored, and the steps that Undo can take back.

use serde::{Deserialize, Serialize};
use std::rc::Rc;
use wingbeat_client::{Document, Storage, Stored, Trouble, from_json, to_json};
use wingbeat_draft::Draft;

const VERSION: u32 = 1;
const MOST_STEPS: usize = 200;

#[derive(Default, Serialize, Deserialize)]
struct Saved {
    version: u32,
    draft: Draft,
}

impl Document for Saved {
    const KEY: &'static str = "wingbeat.studio";

    fn parse(text: &str) -> Result<Saved, Trouble> {
        from_json(text, VERSION)
    }

    fn to_text(&self) -> String {
        to_json(&Saved { version: VERSION, draft: self.draft.clone() })
    }
}

pub struct History {
    stored: Stored<Saved>,
    past: Vec<Draft>,
    future: Vec<Draft>,
    /// Whether the last step is still being made.
    is_in_gesture: bool,
}

impl History {
    pub fn open(storage: &Rc<dyn Storage>) -> History {
        History {
            stored: Stored::open(storage),
            past: Vec::new(),
            future: Vec::new(),
            is_in_gesture: false,
        }
    }

    pub fn draft(&self) -> &Draft {
        &self.stored.get().draft
    }

    /// Makes one step.
    pub fn edit(&mut self, change: impl FnOnce(&mut Draft)) {
        self.release();
        self.adjust(change);
        self.release();
    }

    /// Makes a part of a step, which lasts until [`History::release`].
    pub fn adjust(&mut self, change: impl FnOnce(&mut Draft)) {
        let before = self.draft().clone();
        self.amend(change);
        if *self.draft() != before && !std::mem::replace(&mut self.is_in_gesture, true) {
            self.past.drain(..self.past.len().saturating_sub(MOST_STEPS - 1));
            self.past.push(before);
            self.future.clear();
        }
    }

    /// Makes a change that is not the maker's own, and so no step.
    pub fn amend(&mut self, change: impl FnOnce(&mut Draft)) {
        let mut draft = self.draft().clone();
        change(&mut draft);
        if draft != *self.draft() {
            self.stored.update(|saved| saved.draft = draft);
        }
    }

    pub fn release(&mut self) {
        self.is_in_gesture = false;
    }

    /// Takes back the step that is still being made, as if it had never begun.
    pub fn abandon(&mut self) {
        if let Some(before) = self.past.pop_if(|_| self.is_in_gesture) {
            self.replace(before);
        }
    }

    pub fn is_in_gesture(&self) -> bool {
        self.is_in_gesture
    }

    pub fn undo(&mut self) {
        let present = self.past.pop().map(|draft| self.replace(draft));
        self.future.extend(present);
    }

    pub fn redo(&mut self) {
        let present = self.future.pop().map(|draft| self.replace(draft));
        self.past.extend(present);
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// Takes in another tab's work. An Undo from before it would wipe that out, so there is none.
    pub fn refresh(&mut self) {
        let before = self.draft().clone();
        self.stored.refresh();
        if *self.draft() != before {
            (self.past, self.future, self.is_in_gesture) = Default::default();
        }
    }

    pub fn take_trouble(&mut self) -> Option<Trouble> {
        self.stored.take_trouble()
    }

    fn replace(&mut self, draft: Draft) -> Draft {
        let present = self.draft().clone();
        self.release();
        self.amend(|it| *it = draft);
        present
    }
}
