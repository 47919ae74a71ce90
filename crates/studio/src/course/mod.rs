//! The course editor: the list of courses here, and the work on one of them in its other files.

mod layout;
mod sliders;
mod strip;
mod trial;
mod view;

pub use layout::KINDS;
pub use sliders::{Slider, SliderState};
pub use strip::StripAction;
pub(crate) use trial::sample_with;
pub use view::{CourseView, PieceView};

use crate::event::{Effect, Tab};
use crate::game::one_line;
use crate::jobs::file_name;
use crate::look::LOOKS;
use crate::studio::Studio;
use strip::Grip;
use wingbeat_client::explain_bad_link;
use wingbeat_client::words::studio_course;
use wingbeat_draft::{AutopilotReport, DraftCourse, MAX_NAME_CHARS};
use wingbeat_journey::LevelId;
use wingbeat_sim::{AnyRuleset, Blueprint, LevelLink};

pub const SKIES: [&str; 4] = ["dawn", "day", "dusk", "night"];
/// Where the editor looks at first.
const FIRST_CURSOR: i32 = 420;

#[derive(Clone, Debug)]
pub enum CourseAction {
    /// By its place in the list.
    Choose(usize),
    New,
    Delete,
    /// Swaps it with the one before it.
    MoveUp,
    Name(String),
    Physics(AnyRuleset),
    /// By its place in [`LOOKS`].
    Scenery(usize),
    /// By its place in [`SKIES`].
    Sky(usize),
    ToggleJourney,
    Strip(StripAction),
    TryAll,
    TryFromHere,
    CopyLink,
    SaveFile,
}

#[derive(Default)]
pub(crate) struct Editor {
    /// The place of the open course.
    course: usize,
    /// The place in it of the chosen piece.
    chosen: Option<usize>,
    /// The x in the middle of the strip.
    cursor: i32,
    grip: Option<Grip>,
    /// The x that the preview starts from.
    trial_start: i32,
    /// There is one while a trial lasts. The autopilot's par may come in the middle of a flight,
    /// which must not start again for it.
    trial_par: Option<u16>,
    /// What the autopilot was last given.
    asked: Option<Blueprint>,
    checked: Option<(Blueprint, AutopilotReport)>,
}

impl Studio {
    pub(crate) fn act_on_course(&mut self, action: CourseAction) {
        // A slider can outlive its tab by one event.
        if self.tab != Tab::Courses {
            return;
        }
        let place = self.editor.course;
        match action {
            CourseAction::Choose(place) => self.open_course(place),
            CourseAction::New => self.add_course(new_course(first_blueprint())),
            CourseAction::Delete => {
                self.history.edit(|draft| drop(draft.courses.remove(place)));
                self.open_course(place.saturating_sub(1));
                self.cause(Effect::Toast(studio_course::DELETED.into()));
            }
            CourseAction::MoveUp => {
                self.editor.course = place.saturating_sub(1);
                self.history.edit(|draft| draft.courses.swap(place.saturating_sub(1), place));
            }
            CourseAction::Name(typed) => {
                self.adjust_course(|course| course.name = one_line(&typed, MAX_NAME_CHARS))
            }
            CourseAction::Physics(physics) => {
                self.edit_course(|course| course.blueprint.physics = physics)
            }
            CourseAction::Scenery(look) => {
                self.edit_course(|it| it.blueprint.scenery = LOOKS[look].scenery.into())
            }
            CourseAction::Sky(sky) => {
                self.edit_course(|course| course.blueprint.sky = SKIES[sky].into())
            }
            CourseAction::ToggleJourney => self.edit_course(|course| course.is_in_journey ^= true),
            CourseAction::Strip(action) => self.act_on_strip(action),
            CourseAction::TryAll => self.start_trial(0),
            CourseAction::TryFromHere => self.start_trial(self.editor.cursor),
            CourseAction::CopyLink => {
                self.course_link().into_iter().for_each(|link| self.cause(Effect::Copy(link)))
            }
            // Its file would not open again.
            CourseAction::SaveFile if self.blueprint().build().is_err() => {
                self.act_on_strip(StripAction::ShowFault);
                self.cause(Effect::Toast(studio_course::FLAWED.into()));
            }
            CourseAction::SaveFile => {
                let DraftCourse { name, blueprint, .. } = self.course();
                self.cause(Effect::SaveText(file_name(name, "level.toml"), blueprint.to_string()));
            }
        }
    }

    /// Takes the course out of a link. The sender's run is no proof that this maker can finish it.
    pub(crate) fn remix(&mut self, address: &str) {
        let Some(link) = LevelLink::find(address) else { return };
        match link.replay.map(|run| run.level.blueprint()) {
            Ok(Some(blueprint)) => {
                match self.draft().courses.iter().position(|it| is_same(&it.blueprint, &blueprint))
                {
                    Some(place) => self.open_course(place),
                    None => self.add_course(new_course(blueprint)),
                }
            }
            Ok(None) => self.notice = Some(studio_course::ENDLESS.into()),
            Err(error) => self.notice = Some(explain_bad_link(error).into()),
        }
    }

    pub(crate) fn add_course(&mut self, mut course: DraftCourse) {
        if self.draft().courses.len() >= LevelId::COUNT {
            self.notice = Some(studio_course::TOO_MANY.with("most", LevelId::COUNT as u32).into());
            return;
        }
        course.name = one_line(&course.name, MAX_NAME_CHARS);
        self.history.edit(|draft| draft.courses.push(course));
        self.open_course(self.draft().courses.len() - 1);
    }

    /// After Undo, or another tab's work, what was chosen may be gone.
    pub(crate) fn settle_editor(&mut self) {
        if self.tab != Tab::Courses {
            return;
        }
        if self.draft().courses.is_empty() {
            self.history.amend(|draft| draft.courses.push(new_course(first_blueprint())));
        }
        self.editor.course = self.editor.course.min(self.draft().courses.len() - 1);
        let Blueprint { finish, ref pieces, .. } = self.course().blueprint;
        let count = pieces.len();
        self.editor.chosen.take_if(|place| *place >= count);
        if self.editor.cursor == 0 {
            self.editor.cursor = FIRST_CURSOR;
        }
        self.editor.cursor = self.editor.cursor.clamp(layout::NEAREST, finish.into());
    }

    fn open_course(&mut self, place: usize) {
        self.open(Tab::Courses);
        self.editor = Editor { course: place, ..Editor::default() };
    }

    fn course(&self) -> &DraftCourse {
        &self.draft().courses[self.editor.course]
    }

    fn edit_course(&mut self, change: impl FnOnce(&mut DraftCourse)) {
        self.history.release();
        self.adjust_course(change);
        self.history.release();
    }

    fn adjust_course(&mut self, change: impl FnOnce(&mut DraftCourse)) {
        self.history.adjust(|draft| {
            let course = &mut draft.courses[self.editor.course];
            change(course);
            layout::tidy(&mut course.blueprint);
        });
    }
}

/// A file or a link has its pieces from left to right, and the editor in the order of their making.
pub(crate) fn is_same(one: &Blueprint, other: &Blueprint) -> bool {
    one.build().is_ok_and(|level| other.build() == Ok(level))
}

fn new_course(blueprint: Blueprint) -> DraftCourse {
    DraftCourse {
        name: String::new(),
        blueprint,
        flaps: Vec::new(),
        is_in_journey: false,
        has_own_par: false,
    }
}

/// Something to move about, so that nobody starts with an empty sky.
fn first_blueprint() -> Blueprint {
    let mut blueprint = Blueprint::new(1300);
    (blueprint.sky, blueprint.par) = (SKIES[1].into(), 20);
    for (key, x) in [("pipe", 480), ("pipe", 800), ("berry", 640)] {
        layout::add(&mut blueprint, key, x);
    }
    blueprint
}
