//! The maker's own flight over a course, in the preview, and the link that a finish earns.

use super::editor::{CourseEditor, Trial};
use super::layout;
use crate::history::History;
use wingbeat_draft::{Draft, DraftCourse};
use wingbeat_shell::event::Cue;
use wingbeat_sim::{Blueprint, COURSE_PREFIX, Replay};

impl CourseEditor {
    /// What the preview should show.
    pub fn cue(&self, draft: &Draft) -> Option<Cue> {
        let blueprint = &self.course(draft).blueprint;
        let Trial { start, par } = self.trial.unwrap_or(Trial { start: 0, par: blueprint.par });
        let mut rest = layout::rest_from(blueprint, start);
        rest.par = par;
        cue(&rest)
    }

    pub(super) fn start_trial(&mut self, start: i32, history: &mut History) {
        history.release();
        self.trial = Some(Trial { start, par: self.course(history.draft()).blueprint.par });
    }

    /// There is one only while its maker's last finish still finishes it.
    pub(super) fn link(&self, course: &DraftCourse) -> Option<String> {
        let run = course.finishing_run(&course.flaps)?;
        Some(format!("{}#{COURSE_PREFIX}{}", self.game_address, run.to_code()))
    }
}

/// Keeps the run with this code for each course that it was flown on. Returns whether that gave
/// one its link.
pub fn record_finish(code: &str, history: &mut History) -> bool {
    let Ok(run) = Replay::from_trusted_code(code) else { return false };
    let flight = run.level.blueprint().map(|blueprint| DraftCourse::new(blueprint).flight());
    let mut is_first = false;
    history.amend(|draft| {
        for course in &mut draft.courses {
            if Some(course.flight()) == flight && course.finishing_run(&run.flaps).is_some() {
                is_first |= course.finishing_run(&course.flaps).is_none();
                course.flaps.clone_from(&run.flaps);
            }
        }
    });
    is_first
}

/// A short course for the preview that shows the art with this key, if it takes one.
pub fn sample_with(key: &str) -> Option<Cue> {
    let (mut sample, kind) = (Blueprint::new(400), key.trim_end_matches("-rim"));
    for _ in 0..4 * usize::from(key != "finish") {
        layout::add(&mut sample, kind, 0);
    }
    layout::tidy(&mut sample);
    sample.par = 20;
    cue(&sample).filter(|_| key == "finish" || !sample.pieces.is_empty())
}

fn cue(blueprint: &Blueprint) -> Option<Cue> {
    Some(Cue::Fly(Replay::new(blueprint.build().ok()?, vec![0]).to_code()))
}
