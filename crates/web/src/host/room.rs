//! A room on a big screen.

use super::{ended_rooms, invitation, locale::separator, room_setup};
use crate::dom::controls::{Controls, typed};
use crate::dom::{Page, Part, Row, key, markup};
use crate::id;
use wingbeat_host::{
    BigRow, HostAction, PodiumStep, ProjectorAction, ProjectorDialog, ProjectorView,
};

pub fn install(controls: Controls<HostAction>) {
    markup::install(include_str!("../../page/host/room.html"));
    invitation::install(controls, || HostAction::NextAddress, || HostAction::LetNetworkIn);
    room_setup::listen(controls);
    ended_rooms::listen(controls);
    controls.on_click(id::HALL_START, || HostAction::Room(ProjectorAction::Start));
    controls.on_click(id::HALL_END_ROUND, || HostAction::Room(ProjectorAction::EndRound));
    controls.on_click(id::HALL_NEW_SERIES, || HostAction::Room(ProjectorAction::NewSeries));
    controls.on_click(id::HALL_EXPORT, || HostAction::Room(ProjectorAction::Export(separator())));
    controls.on_click(id::HALL_UNDO, || HostAction::Room(ProjectorAction::Undo));
    controls.on_click(id::HALL_LOCK, || HostAction::Room(ProjectorAction::ToggleLock));
    controls.on_click(id::HALL_NEW_ROOM, || HostAction::Room(ProjectorAction::NewRoom));
    controls.on_row(id::HALL_ROWS, |id, _| {
        Some(HostAction::Room(ProjectorAction::Pick(id.parse().ok()?)))
    });
    let rename = || HostAction::Room(ProjectorAction::Rename(typed(id::HOST_NAME)));
    controls.on_click(id::RACER_RENAME, rename);
    controls.on_enter(id::HOST_NAME, rename);
    controls.on_click(id::RACER_REMOVE, || HostAction::Room(ProjectorAction::Remove));
}

pub fn show(page: &mut Page, view: &ProjectorView) {
    let is_locked = view.hosting.as_ref().is_some_and(|hosting| hosting.locked);
    page.put(None, Part::Attribute("data-screen"), Some("room"));
    page.attribute(id::GAME, "data-show", view.show);
    page.flag(id::HALL, "data-locked", is_locked);
    let half = view.rows.len().div_ceil(2).to_string();
    page.put(Some(id::HALL), Part::Style("--half-of-rows"), Some(&half));
    page.attribute(
        id::HALL,
        "data-crowd",
        match view.rows.len() {
            ..=10 => "few",
            11..=24 => "some",
            _ => "many",
        },
    );
    page.text(id::HALL_CODE, &view.code);
    page.say(id::HALL_HEADING, view.heading.as_ref());
    page.say(id::HALL_CAPTION, view.caption.as_ref());
    page.say(id::HALL_AIM, view.aim.map(Into::into).as_ref());
    page.say(id::HALL_VERDICT, view.verdict.as_ref());
    page.say(id::HALL_TROUBLE, view.trouble.as_ref());
    let rows = view.rows.iter().map(|racer| {
        let gained = ("small", Part::Text, racer.gained.map(|points| format!("+{points}")));
        [
            row(racer),
            vec![
                gained,
                ("button", Part::Attribute("disabled"), (!view.is_host).then(String::new)),
            ],
        ]
        .concat()
    });
    page.rows(id::HALL_ROWS, id::HALL_ROW, rows.collect());
    show_podium(page, &view.podium);

    page.visible(id::HALL_CONTROLS, view.is_host);
    page.pressed(id::HALL_LOCK, is_locked);
    page.say(id::HALL_START, view.start.map(Into::into).as_ref());
    page.visible(id::HALL_START, view.start.is_some());
    page.flag(id::HALL_START, "disabled", !view.can_start);
    page.visible(id::HALL_NEW_SERIES, view.start.is_none() && view.show == "podium");
    page.visible(id::HALL_END_ROUND, view.can_end_round);
    page.say(id::HALL_UNDO, view.undo.map(Into::into).as_ref());
    page.visible(id::HALL_UNDO, view.undo.is_some());
    view.hosting.iter().for_each(|hosting| room_setup::show(page, hosting, &view.controls));
    ended_rooms::show(page, view);
    page.open_dialogs(match view.dialog {
        None => &[],
        Some(ProjectorDialog::Setup) => &[id::SETUP_DIALOG],
        Some(ProjectorDialog::Closing) => &[id::CLOSING_DIALOG],
        Some(ProjectorDialog::Ended) => &[id::ENDED_DIALOG],
        Some(ProjectorDialog::Racer(_)) => &[id::RACER_DIALOG],
    });
}

fn show_podium(page: &mut Page, steps: &[PodiumStep]) {
    let elements = [
        (id::PODIUM_1, id::PODIUM_1_RACERS, id::PODIUM_1_SCORE),
        (id::PODIUM_2, id::PODIUM_2_RACERS, id::PODIUM_2_SCORE),
        (id::PODIUM_3, id::PODIUM_3_RACERS, id::PODIUM_3_SCORE),
    ];
    for ((element, list, score), place) in elements.into_iter().zip(1..) {
        let step = steps.iter().find(|step| step.place == place);
        let racers = step.map_or(&[][..], |step| &step.racers);
        page.visible(element, step.is_some());
        page.put(Some(element), Part::Style("--racers"), Some(&racers.len().to_string()));
        let size = match racers.len() {
            ..=1 => "one",
            2..=8 => "some",
            _ => "many",
        };
        page.attribute(element, "data-size", size);
        page.text(score, &step.map(|step| step.score.to_string()).unwrap_or_default());
        let rows = racers.iter().map(|racer| {
            let bird = ("", Part::Attribute("data-bird"), Some(racer.species.name().into()));
            [named(racer), vec![bird]].concat()
        });
        page.rows(list, id::PODIUM_RACER, rows.collect());
    }
}

fn row(racer: &BigRow) -> Row {
    let (place, score) =
        racer.result.map(|(place, score)| (place.to_string(), score.to_string())).unzip();
    let result = vec![
        ("", Part::Style("--tint"), Some(racer.tint.into())),
        ("", Part::Attribute("data-place"), place.clone()),
        ("", Part::Attribute("data-faint"), racer.is_faint.then(String::new)),
        ("i", Part::Text, place),
        ("b", Part::Text, score),
    ];
    [named(racer), result].concat()
}

fn named(racer: &BigRow) -> Row {
    vec![
        key(racer.id),
        ("", Part::Style("--ems"), Some(format!("{:.1}", racer.ems))),
        ("bdi", Part::Text, Some(racer.name.clone())),
    ]
}
