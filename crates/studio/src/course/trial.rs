//! Flying a course: by its maker in the preview, and by the autopilot in the workshop.

use super::{Editor, layout};
use crate::event::{Effect, Tab};
use crate::studio::Studio;
use wingbeat_client::Cue;
use wingbeat_client::words::studio_course;
use wingbeat_draft::{AutopilotReport, Job};
use wingbeat_sim::{Blueprint, COURSE_PREFIX, LevelReplay};

/// A person needs a few more flaps than the autopilot.
const SPARE_FLAPS: u16 = 4;
const ANY_PAR: u16 = 2000;

impl Editor {
    pub fn stop_trial(&mut self) {
        (self.trial_par, self.trial_start) = (None, 0);
    }

    pub fn forget_check(&mut self) {
        self.asked = None;
    }
}

impl Studio {
    pub(super) fn start_trial(&mut self, x: i32) {
        if self.blueprint().build().is_ok() {
            self.editor.trial_par = Some(self.blueprint().par);
            (self.editor.trial_start, self.cued) = (x, None);
            self.history.release();
            self.enlarge();
        }
    }

    pub(crate) fn course_cue(&self) -> Option<Cue> {
        let mut rest = layout::rest_from(self.blueprint(), self.editor.trial_start);
        rest.par = self.editor.trial_par.unwrap_or(rest.par);
        cue(&rest)
    }

    pub(crate) fn take_proof(&mut self, code: &str) {
        let Ok(run) = LevelReplay::from_trusted_code(code) else { return };
        if self.tab == Tab::Courses && finishing_run(self.blueprint(), &run.flaps).is_some() {
            if self.course_link().is_none() {
                self.cause(Effect::Toast(studio_course::PROVEN.into()));
            }
            self.history.amend(|draft| draft.courses[self.editor.course].flaps = run.flaps);
        }
    }

    /// There is one only while its maker's last finish still finishes it.
    pub(super) fn course_link(&self) -> Option<String> {
        let run = finishing_run(self.blueprint(), &self.course().flaps)?;
        Some(format!("{}#{COURSE_PREFIX}{}", self.game_address, run.to_code()))
    }

    pub(crate) fn check_job(&mut self) -> Option<Job> {
        let course = (self.tab == Tab::Courses).then(|| as_flown(self.blueprint()))?;
        let is_new = course.build().is_ok()
            && self.editor.asked.replace(course.clone()).as_ref() != Some(&course);
        is_new.then_some(Job::Check(course))
    }

    pub(crate) fn take_report(&mut self, flown: Blueprint, report: AutopilotReport) {
        self.history.amend(|draft| {
            for course in draft.courses.iter_mut().filter(|it| as_flown(&it.blueprint) == flown) {
                if report.has_finished && !course.has_own_par {
                    course.blueprint.par = (report.flaps + SPARE_FLAPS).min(ANY_PAR);
                }
            }
        });
        self.editor.checked = Some((flown, report));
    }

    /// Of the course as it is now.
    pub(super) fn report(&self) -> Option<&AutopilotReport> {
        let (flown, report) = self.editor.checked.as_ref()?;
        (*flown == as_flown(self.blueprint())).then_some(report)
    }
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
    Some(Cue::Fly(LevelReplay::new(blueprint.build().ok()?, vec![0]).to_code()))
}

/// Without what makes no difference to a flight.
fn as_flown(blueprint: &Blueprint) -> Blueprint {
    let mut bare = Blueprint::new(blueprint.finish);
    (bare.physics, bare.pieces) = (blueprint.physics, blueprint.pieces.clone());
    bare
}

fn finishing_run(blueprint: &Blueprint, flaps: &[u32]) -> Option<LevelReplay> {
    let level = blueprint.build().ok().filter(|_| !flaps.is_empty())?;
    Some(LevelReplay::new(level, flaps.into())).filter(|run| run.fly().has_finished())
}
