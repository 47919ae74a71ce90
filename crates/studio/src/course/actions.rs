//! What can be done with a whole course, and with the list of them.

use super::editor::CourseEditor;
use super::starter::{generated_course, starter_course};
use super::strip::StripAction;
use crate::effect::Effect;
use crate::history::History;
use crate::names::{file_name, one_line};
use wingbeat_draft::{CourseId, DraftCourse, MAX_NAME_CHARS};
use wingbeat_journey::LevelId;
use wingbeat_shell::links::explain_bad_link;
use wingbeat_shell::text::Text;
use wingbeat_shell::words::studio_course;
use wingbeat_sim::{Link, Ruleset};

#[derive(Clone, Debug)]
pub enum CourseAction {
    Choose(CourseId),
    New,
    /// Adds a generated one.
    Surprise,
    Delete,
    /// Swaps it with the one before it.
    MoveUp,
    Name(String),
    Physics(Ruleset),
    /// With a look's `scenery`.
    Scenery(String),
    /// With one of `SKIES`.
    Sky(String),
    /// Leaves the par to the autopilot from now on.
    UseAutopilotPar,
    ToggleJourney,
    Strip(StripAction),
    TryAll,
    TryFromHere,
    CopyLink,
    SaveFile,
}

/// What the rest of the studio has to do.
pub enum CourseOutcome {
    Done,
    /// Another course is open, and should be seen.
    Opened,
    TrialStarted,
    Effect(Effect),
    Refused(Text),
}

impl CourseEditor {
    pub fn act(&mut self, action: CourseAction, history: &mut History) -> CourseOutcome {
        let (course, place) = (self.course(history.draft()).clone(), self.place(history.draft()));
        match action {
            // Another tab may have deleted it while the list was open.
            CourseAction::Choose(id) if history.draft().course(id).is_none() => {}
            CourseAction::Choose(id) => {
                self.open(id);
                return CourseOutcome::Opened;
            }
            CourseAction::New => return self.add(starter_course(), history),
            CourseAction::Surprise => return self.add(generated_course(history.random()), history),
            CourseAction::Delete => {
                history.edit(|draft| drop(draft.courses.remove(place)));
                let neighbour = history.draft().courses.get(place.saturating_sub(1));
                neighbour.into_iter().for_each(|course| self.open(course.id));
                return CourseOutcome::Effect(Effect::Toast(studio_course::DELETED.into()));
            }
            CourseAction::MoveUp => {
                history.edit(|draft| draft.courses.swap(place.saturating_sub(1), place));
            }
            CourseAction::Name(typed) => {
                self.adjust(history, |course| course.name = one_line(&typed, MAX_NAME_CHARS));
            }
            CourseAction::Physics(physics) => {
                self.edit(history, |it| it.blueprint.physics = physics)
            }
            CourseAction::Scenery(scenery) => {
                self.edit(history, |it| it.blueprint.scenery = scenery)
            }
            CourseAction::Sky(sky) => self.edit(history, |it| it.blueprint.sky = sky),
            CourseAction::UseAutopilotPar => {
                self.edit(history, |it| (it.has_own_par, it.is_par_stale) = (false, true));
            }
            CourseAction::ToggleJourney => self.edit(history, |it| it.is_in_journey ^= true),
            CourseAction::Strip(action) => self.act_on_strip(action, history),
            CourseAction::TryAll | CourseAction::TryFromHere
                if course.blueprint.build().is_err() => {}
            CourseAction::TryAll | CourseAction::TryFromHere => {
                let start = if matches!(action, CourseAction::TryAll) { 0 } else { self.cursor };
                self.start_trial(start, history);
                return CourseOutcome::TrialStarted;
            }
            CourseAction::CopyLink => {
                let copy = self.link(&course).map(Effect::Copy);
                return copy.map_or(CourseOutcome::Done, CourseOutcome::Effect);
            }
            // Its file would not open again.
            CourseAction::SaveFile if course.blueprint.build().is_err() => {
                self.act_on_strip(StripAction::ShowFault, history);
                return CourseOutcome::Effect(Effect::Toast(studio_course::FLAWED.into()));
            }
            CourseAction::SaveFile => {
                let name = file_name(&course.name, "level.toml");
                return CourseOutcome::Effect(Effect::SaveText(name, course.blueprint.to_string()));
            }
        }
        CourseOutcome::Done
    }

    /// Takes the course out of a link. The sender's run is no proof that this maker can finish it.
    pub fn remix(&mut self, address: &str, history: &mut History) -> CourseOutcome {
        let Some(link) = Link::find(address) else { return CourseOutcome::Done };
        match link.replay.map(|run| run.level.blueprint()) {
            Ok(Some(blueprint)) => self.import(DraftCourse::new(blueprint), history),
            Ok(None) => CourseOutcome::Refused(studio_course::ENDLESS.into()),
            Err(error) => CourseOutcome::Refused(explain_bad_link(error).into()),
        }
    }

    /// Opens a course from a link or a file, and adds it unless the draft has it already.
    pub fn import(&mut self, course: DraftCourse, history: &mut History) -> CourseOutcome {
        let level = course.blueprint.build();
        match history.draft().courses.iter().find(|own| own.blueprint.build() == level) {
            Some(own) => {
                self.open(own.id);
                CourseOutcome::Opened
            }
            None => self.add(course, history),
        }
    }

    fn add(&mut self, mut course: DraftCourse, history: &mut History) -> CourseOutcome {
        let place = history.draft().courses.len();
        if place >= LevelId::COUNT {
            return CourseOutcome::Refused(
                studio_course::TOO_MANY.with("most", LevelId::COUNT as u32),
            );
        }
        course.name = one_line(&course.name, MAX_NAME_CHARS);
        history.edit(|draft| draft.courses.push(course));
        self.open(history.draft().courses[place].id);
        CourseOutcome::Opened
    }
}
