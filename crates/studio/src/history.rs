//! The stored draft, and the steps that Undo can take back.

use crate::rebase::rebase;
use crate::saved::{SavedDraft, SavedTab, Selection};
use std::collections::BTreeSet;
use std::rc::Rc;
use wingbeat_draft::{CourseId, Draft, DraftCourse};
use wingbeat_shell::storage::{Document, Storage, StorageError, Stored};

const MOST_STEPS: usize = 200;

pub struct History {
    storage: Rc<dyn Storage>,
    stored: Stored<SavedDraft>,
    /// Gives 40 bits, for ids.
    random: Box<dyn FnMut() -> u64>,
    past: Vec<Draft>,
    future: Vec<Draft>,
    /// Whether the last step is still being made.
    is_in_gesture: bool,
}

impl History {
    /// `tab` is what this tab had before it was reloaded.
    pub fn open(
        storage: Rc<dyn Storage>,
        random: Box<dyn FnMut() -> u64>,
        tab: Option<SavedTab>,
    ) -> History {
        let SavedTab { draft, past, future, .. } = tab.unwrap_or_default();
        let stored = Stored::open(&storage);
        let mut history = History { storage, stored, random, past, future, is_in_gesture: false };
        if history.is_wiped() {
            history.amend(|wiped| wiped.clone_from(&draft));
        }
        history.take_in_changes_since(&draft);
        history
    }

    pub fn random(&mut self) -> u64 {
        (self.random)()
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
        }
    }

    /// Makes a change that is not the maker's own, and so no step. A new game or course gets its
    /// id here.
    pub fn amend(&mut self, change: impl FnOnce(&mut Draft)) {
        let mut draft = self.draft().clone();
        change(&mut draft);
        self.give_ids(&mut draft);
        if draft != *self.draft() {
            self.stored.update(|saved| saved.draft = draft);
        }
    }

    /// Gives a draft with no course this one. So that Undo doesn't take it away, with the finish
    /// that it may have by then, the steps with no course get it too.
    pub fn start_courses_with(&mut self, course: DraftCourse) {
        self.amend(|draft| draft.courses.push(course));
        let courses = self.draft().courses.clone();
        for step in self.past.iter_mut().chain(&mut self.future) {
            if step.courses.is_empty() {
                step.courses.clone_from(&courses);
            }
        }
    }

    /// Ends the step that is being made.
    pub fn release(&mut self) {
        if std::mem::take(&mut self.is_in_gesture) {
            self.future.clear();
        }
    }

    /// Takes back the step that is being made, as if it had never begun.
    pub fn abandon(&mut self) {
        if let Some(before) = self.past.pop_if(|_| std::mem::take(&mut self.is_in_gesture)) {
            self.go_to(before);
        }
    }

    pub fn is_in_gesture(&self) -> bool {
        self.is_in_gesture
    }

    pub fn undo(&mut self) {
        self.release();
        let present = self.past.pop().map(|step| self.go_to(step));
        self.future.extend(present);
    }

    pub fn redo(&mut self) {
        self.release();
        let present = self.future.pop().map(|step| self.go_to(step));
        self.past.extend(present);
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty() && !self.is_in_gesture
    }

    /// Takes in another tab's work.
    pub fn refresh(&mut self) {
        let before = self.draft().clone();
        self.stored.refresh();
        if *self.draft() != before {
            self.take_in_changes_since(&before);
        }
    }

    /// Another game on the same host may clear the storage that all of them share.
    pub fn store_again_if_wiped(&mut self) {
        if self.is_wiped() {
            self.stored.update(|_| {});
        }
    }

    /// The ids of the files that the draft has, or that Undo and Redo can bring back.
    pub fn file_ids(&self) -> Vec<String> {
        let drafts = self.past.iter().chain(&self.future).chain([self.draft()]);
        let ids = BTreeSet::from_iter(drafts.flat_map(Draft::files).map(|file| &file.id));
        ids.into_iter().cloned().collect()
    }

    /// The one that was last opened, in any tab.
    pub fn last_course(&self) -> CourseId {
        self.stored.get().last_course
    }

    pub fn set_last_course(&mut self, id: CourseId) {
        if id != self.last_course() {
            self.stored.update(|saved| saved.last_course = id);
        }
    }

    pub fn to_saved_tab(&self, selection: Selection) -> SavedTab {
        let future = if self.can_redo() { &self.future[..] } else { &[] };
        SavedTab::new(selection, self.draft(), [&self.past, future])
    }

    pub fn take_error(&mut self) -> Option<StorageError> {
        self.stored.take_error()
    }

    fn is_wiped(&self) -> bool {
        self.storage.get(SavedDraft::KEY) == Ok(None)
    }

    fn take_in_changes_since(&mut self, before: &Draft) {
        // A draft of version 1 has no ids yet.
        self.amend(|_| {});
        let (present, steps) = (&self.stored.get().draft, self.past.len());
        for steps in [&mut self.past, &mut self.future] {
            steps.iter_mut().for_each(|step| rebase(step, before, present));
            // A step whose change has been written over has nothing left to take back.
            steps.dedup();
            steps.pop_if(|step| step == present);
        }
        self.is_in_gesture &= self.past.len() == steps;
    }

    /// Returns the draft that it leaves. A finish is no step, so it stays.
    fn go_to(&mut self, mut step: Draft) -> Draft {
        let present = self.draft().clone();
        for course in &mut step.courses {
            present.course(course.id).into_iter().for_each(|it| course.keep_finish_of(it));
        }
        self.amend(|draft| *draft = step);
        present
    }

    fn give_ids(&mut self, draft: &mut Draft) {
        if draft.id.is_empty() {
            draft.id = format!("{:010x}{:010x}", (self.random)(), (self.random)());
        }
        let mut taken = BTreeSet::from([0]);
        for course in &mut draft.courses {
            while !taken.insert(course.id) {
                course.id = (self.random)();
            }
        }
    }
}
