//! What the autopilot has found out about a course, and the par that follows from it.

use crate::history::History;
use wingbeat_draft::{AutopilotReport, Draft, DraftCourse, Job};
use wingbeat_sim::Blueprint;

/// A person needs a few more flaps than the autopilot.
const SPARE_FLAPS: u16 = 4;
const MOST_PAR: u16 = 2000;

/// Each result is kept with the flight that it is about.
#[derive(Default)]
pub struct AutopilotResults {
    report: Option<(Blueprint, AutopilotReport)>,
    fewest_flaps: Option<(Blueprint, u16)>,
}

/// For any course, since its maker may have left it before the autopilot was done.
pub fn stale_par_job(draft: &Draft) -> Option<Job> {
    let stale = draft.courses.iter().filter(|course| course.is_par_stale);
    stale.map(DraftCourse::flight).find(|flight| flight.build().is_ok()).map(Job::Check)
}

impl AutopilotResults {
    /// What the editor has yet to learn about the open course.
    pub fn next_job(&self, course: &DraftCourse) -> Option<Job> {
        course.blueprint.build().ok()?;
        let Some(report) = self.report(course) else { return Some(Job::Check(course.flight())) };
        let is_tight = report.has_finished && course.blueprint.par < report.flaps;
        (is_tight && self.fewest_flaps(course).is_none())
            .then(|| Job::CountFewestFlaps(course.flight()))
    }

    pub fn take_report(
        &mut self,
        flight: Blueprint,
        report: AutopilotReport,
        history: &mut History,
    ) {
        history.amend(|draft| {
            for course in
                draft.courses.iter_mut().filter(|it| it.is_par_stale && it.flight() == flight)
            {
                course.blueprint.par = par_from(&report).unwrap_or(course.blueprint.par);
                course.is_par_stale = false;
            }
        });
        self.report = Some((flight, report));
    }

    pub fn take_fewest_flaps(&mut self, flight: Blueprint, flaps: Option<u16>) {
        self.fewest_flaps = Some((flight, flaps.unwrap_or(u16::MAX)));
    }

    /// Of the course as it is now.
    pub fn report(&self, course: &DraftCourse) -> Option<&AutopilotReport> {
        self.report.as_ref().filter(|(flight, _)| *flight == course.flight()).map(|it| &it.1)
    }

    /// Where its flight ends short of the finish line.
    pub fn stuck_at(&self, course: &DraftCourse) -> Option<[i32; 2]> {
        self.report(course).filter(|report| !report.has_finished)?.path.last().copied()
    }

    /// The par that it would set, if the course has another.
    pub fn other_par(&self, course: &DraftCourse) -> Option<u16> {
        par_from(self.report(course)?).filter(|&par| par != course.blueprint.par)
    }

    /// The fewest flaps of any known finish, the maker's too, if even those miss the par.
    pub fn flaps_over_par(&self, course: &DraftCourse) -> Option<u32> {
        let own = course.finishing_run(&course.flaps).map(|run| run.fly().flaps());
        let fewest = u32::from(self.fewest_flaps(course)?.min(self.report(course)?.flaps))
            .min(own.unwrap_or(u32::MAX));
        (fewest > course.blueprint.par.into()).then_some(fewest)
    }

    fn fewest_flaps(&self, course: &DraftCourse) -> Option<u16> {
        self.fewest_flaps.as_ref().filter(|(flight, _)| *flight == course.flight()).map(|it| it.1)
    }
}

fn par_from(report: &AutopilotReport) -> Option<u16> {
    report.has_finished.then(|| (report.flaps + SPARE_FLAPS).min(MOST_PAR))
}
