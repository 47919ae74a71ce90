//! The rooms that have ended, whose results the host can still get.

use super::locale::separator;
use crate::dom::controls::Controls;
use crate::dom::{Page, Part, key};
use crate::{browser, id};
use js_sys::{Date, Object};
use wingbeat_host::{HostAction, ProjectorAction, ProjectorView};
use wingbeat_shell::words::host_room;

pub fn listen(controls: Controls<HostAction>) {
    controls.on_click(id::SETUP_ENDED, || HostAction::Room(ProjectorAction::OpenEnded));
    controls.on_click(id::JUST_ENDED_REOPEN, || HostAction::Room(ProjectorAction::Reopen(None)));
    controls.on_click(id::JUST_ENDED_EXPORT, || {
        HostAction::Room(ProjectorAction::ExportEnded(None, separator()))
    });
    controls.on_row(id::ENDED_ROOMS, |id, button| {
        let id = Some(id.parse().ok()?);
        Some(HostAction::Room(match button.has_attribute("data-reopen") {
            true => ProjectorAction::Reopen(id),
            false => ProjectorAction::ExportEnded(id, separator()),
        }))
    });
}

pub fn show(page: &mut Page, view: &ProjectorView) {
    page.visible(id::JUST_ENDED, view.has_just_ended);
    page.visible(id::SETUP_ENDED, !view.ended.is_empty());
    let rows = view.ended.iter().map(|room| {
        let time = local_time(room.ended, page.language());
        let line = host_room::ENDED_LINE.with("time", time).with("rounds", room.rounds);
        vec![
            key(room.id),
            ("b", Part::Text, Some(room.code.to_string())),
            ("small", Part::Text, Some(page.spell(&line))),
            ("[data-reopen]", Part::Attribute("hidden"), (!view.can_reopen).then(String::new)),
        ]
    });
    page.rows(id::ENDED_ROOMS, id::ENDED_ROOM, rows.collect());
}

fn local_time(millis: u64, language: &str) -> String {
    let style = Object::new();
    for (part, form) in [("weekday", "short"), ("hour", "numeric"), ("minute", "2-digit")] {
        browser::set(&style, part, &form.into());
    }
    Date::new(&(millis as f64).into()).to_locale_string(language, &style).into()
}
