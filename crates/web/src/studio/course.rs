//! `editor.html`, but for its strip.

use super::sender::CONTROLS;
use super::strip;
use super::widgets::{choose_ruleset, fill, on_each_input};
use crate::dom::controls::set_value;
use crate::dom::{self, Page, Part};
use crate::id::{self, Id};
use std::fmt::Display;
use web_sys::HtmlInputElement;
use wingbeat_shell::text::Text;
use wingbeat_shell::words::studio_course;
use wingbeat_studio::course::{CourseAction, CourseView, SKIES};
use wingbeat_studio::look::LOOKS;
use wingbeat_studio::{Action, name_of};

pub fn listen() {
    for (button, action) in [
        (id::COURSE_NEW, CourseAction::New),
        (id::COURSE_SURPRISE, CourseAction::Surprise),
        (id::COURSE_DELETE, CourseAction::Delete),
        (id::COURSE_UP, CourseAction::MoveUp),
        (id::COURSE_IN_JOURNEY, CourseAction::ToggleJourney),
        (id::USE_PAR, CourseAction::UseAutopilotPar),
        (id::TRY_ALL, CourseAction::TryAll),
        (id::TRY_HERE, CourseAction::TryFromHere),
        (id::COPY_LINK, CourseAction::CopyLink),
        (id::COURSE_SAVE, CourseAction::SaveFile),
    ] {
        CONTROLS.on(&button.element(), "click", Box::new(move || Action::Course(action.clone())));
    }
    CONTROLS.on_input(id::COURSE_LIST, |list| {
        Action::Course(CourseAction::Choose(list.value().parse().unwrap_or_default()))
    });
    CONTROLS.on_ruleset(id::PHYSICS, "physics-", |it| Action::Course(CourseAction::Physics(it)));
    on_each_input(id::COURSE_FIELDS, |place, input| {
        Action::Course(match place {
            0 => CourseAction::Name(input.value()),
            1 => CourseAction::Scenery(input.value()),
            _ => CourseAction::Sky(input.value()),
        })
    });
}

pub fn show(page: &mut Page, view: &CourseView) {
    strip::show(page, view);
    offer(page, id::COURSE_LIST, view.list.iter().cloned());
    offer(page, id::COURSE_SCENERY, LOOKS.iter().map(|look| (look.scenery, look.name.into())));
    offer(page, id::COURSE_SKY, SKIES.into_iter().map(|sky| (sky, name_of(sky))));
    set_value(id::COURSE_LIST, &view.course.id.to_string());
    fill(id::COURSE_FIELDS, [&*view.course.name, view.scenery, view.sky]);
    page.say(id::PAR_WARNING, view.par_warning.as_ref());
    let other_par =
        view.autopilot_par.map(|par| studio_course::USE_PAR.with("par", u32::from(par)));
    page.visible(id::USE_PAR, other_par.is_some());
    page.say(id::USE_PAR, other_par.as_ref());
    choose_ruleset(page, id::PHYSICS, view.course.blueprint.physics);
    id::COURSE_IN_JOURNEY.cast::<HtmlInputElement>().set_checked(view.course.is_in_journey);
    page.visible(id::COURSE_UP, view.can_move_up);
    for button in [id::TRY_ALL, id::TRY_HERE] {
        page.flag(button, "disabled", !view.can_fly);
    }
    page.flag(id::STUDIO, "data-proven", view.link.is_some());
    page.attribute(id::COURSE_LINK, "value", view.link.as_deref().unwrap_or_default());
}

/// Each option is a key and a name.
fn offer(page: &mut Page, list: Id, options: impl Iterator<Item = (impl Display, Text)>) {
    let rows = options.map(|(key, name)| {
        vec![
            dom::key(&key),
            ("", Part::Attribute("value"), Some(key.to_string())),
            ("", Part::Text, Some(page.spell(&name))),
        ]
    });
    page.rows(list, id::OPTION, rows.collect());
}
