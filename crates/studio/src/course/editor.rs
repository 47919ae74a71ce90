//! Which course is open, and where the maker is in it.

use super::autopilot::AutopilotResults;
use super::layout;
use super::starter::starter_course;
use crate::history::History;
use crate::rebase::is_same_work;
use wingbeat_draft::{CourseId, Draft, DraftCourse, Job};
use wingbeat_sim::Piece;

/// Where the editor looks at first.
const FIRST_CURSOR: i32 = 420;

pub struct CourseEditor {
    course: CourseId,
    /// The place in it of the chosen piece.
    pub(super) chosen: Option<usize>,
    /// The x in the middle of the strip.
    pub(super) cursor: i32,
    pub(super) drag: Option<Drag>,
    pub(super) trial: Option<Trial>,
    /// Where a course's link leads.
    pub(super) game_address: String,
    pub autopilot: AutopilotResults,
}

/// What a finger holds, as it was when the finger came down at `start`.
#[derive(Clone, Copy)]
pub(super) struct Drag {
    pub start: [i32; 2],
    pub held: Held,
    pub has_moved: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Held {
    Piece(Piece),
    Finish(i32),
    /// With the cursor.
    Scenery(i32),
}

/// The maker's flight in the preview.
#[derive(Clone, Copy)]
pub(super) struct Trial {
    /// The x that it starts from.
    pub start: i32,
    /// The autopilot's par may come in the middle of a flight, which must not start again for it.
    pub par: u16,
}

impl CourseEditor {
    pub fn new(course: CourseId, game_address: String) -> CourseEditor {
        CourseEditor {
            course,
            chosen: None,
            cursor: FIRST_CURSOR,
            drag: None,
            trial: None,
            game_address,
            autopilot: AutopilotResults::default(),
        }
    }

    pub fn course_id(&self) -> CourseId {
        self.course
    }

    /// The editor always shows a course, and the one that it had may be gone.
    pub fn keep_a_course_open(&mut self, history: &mut History) {
        if history.draft().courses.is_empty() {
            history.start_courses_with(starter_course());
        }
        let draft = history.draft();
        if draft.course(self.course).is_none() {
            self.open(draft.courses[0].id);
        }
        let blueprint = &self.course(draft).blueprint;
        self.chosen.take_if(|place| *place >= blueprint.pieces.len());
        self.cursor = self.cursor.clamp(layout::NEAREST, blueprint.finish.into());
    }

    /// Once pieces have come or gone, the chosen one's place may be another's.
    pub fn follow_outside_change(&mut self, before: &Draft, after: &Draft) {
        let count = |draft: &Draft| draft.course(self.course).map(|it| it.blueprint.pieces.len());
        if count(before) != count(after) {
            (self.chosen, self.drag) = (None, None);
        }
    }

    /// Opens the course that Undo or Redo has changed, so that neither works unseen.
    pub fn follow_undo(&mut self, before: &Draft, after: &Draft) {
        self.follow_outside_change(before, after);
        let is_changed =
            |it: &&DraftCourse| before.course(it.id).is_none_or(|old| !is_same_work(old, it));
        let changed = Vec::from_iter(after.courses.iter().filter(is_changed).map(|it| it.id));
        if let Some(&id) = changed.first().filter(|_| !changed.contains(&self.course)) {
            self.open(id);
        }
    }

    pub fn next_job(&self, draft: &Draft) -> Option<Job> {
        self.autopilot.next_job(self.course(draft))
    }

    pub fn stop_trial(&mut self) {
        self.trial = None;
    }

    pub(super) fn open(&mut self, id: CourseId) {
        (self.course, self.cursor) = (id, FIRST_CURSOR);
        (self.chosen, self.drag, self.trial) = (None, None, None);
    }

    pub(super) fn course<'a>(&self, draft: &'a Draft) -> &'a DraftCourse {
        draft.course(self.course).expect("a course is kept open")
    }

    /// Its place in the list.
    pub(super) fn place(&self, draft: &Draft) -> usize {
        draft.courses.iter().take_while(|course| course.id != self.course).count()
    }

    pub(super) fn chosen_piece(&self, draft: &Draft) -> Option<Piece> {
        self.chosen.map(|place| self.course(draft).blueprint.pieces[place])
    }

    /// Makes one step.
    pub(super) fn edit(&self, history: &mut History, change: impl FnOnce(&mut DraftCourse)) {
        history.release();
        self.adjust(history, change);
        history.release();
    }

    /// Makes a part of a step.
    pub(super) fn adjust(&self, history: &mut History, change: impl FnOnce(&mut DraftCourse)) {
        history.adjust(|draft| {
            let Some(course) = draft.course_mut(self.course) else { return };
            let flight = course.flight();
            change(course);
            layout::tidy(&mut course.blueprint);
            course.is_par_stale |= course.flight() != flight;
            course.is_par_stale &= !course.has_own_par;
        });
    }
}
