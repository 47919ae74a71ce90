//! A race room's screen.

use super::controls::{Controls, set_value};
use super::page::{Page, Part, Row};
use crate::id;
use wingbeat_client::Action;
use wingbeat_client::activity::{RacerRow, RoomView};
use wingbeat_shell::words;

pub fn listen(controls: Controls) {
    controls.on_click(id::ROOM_START, || Action::StartRace);
    controls.on_click(id::ROOM_SHARE, || Action::Invite);
}

pub fn show(page: &mut Page, view: Option<&RoomView>) {
    page.put(Some(id::GAME), Part::Attribute("data-stage"), view.map(|view| view.stage));
    let Some(view) = view else { return };
    page.flag(id::GAME, "data-alone", view.is_alone);
    page.flag(id::GAME, "data-hosted", view.is_hosted);
    page.flag(id::GAME, "data-gliding", view.is_gliding);
    page.say(id::RACE_HINT, Some(&view.hint.into()));
    page.flag(id::ROOM_START, "disabled", !view.can_start);
    page.text(id::ROOM_CODE, &view.code);
    set_value(id::ROOM_LINK, &view.link);
    page.say(id::ROOM_RULES, Some(&words::ruleset(view.ruleset).into()));
    page.say(id::ROOM_STATUS, Some(&view.status));
    page.say(id::RACE_COUNT, Some(&view.count));
    page.say(id::RACE_NEWS, view.news.as_ref());
    page.say(id::ROOM_VERDICT, view.verdict.as_ref());

    let roster = view.roster.iter().map(|racer| {
        let mut row = racer_row(racer);
        row.push(("small", Part::Attribute("hidden"), (!racer.is_away).then(String::new)));
        row
    });
    page.rows(id::ROOM_ROSTER, id::ROOM_RACER, roster.collect());
    let standings = view.standings.iter().map(|standing| {
        let mut row = racer_row(&standing.racer);
        row.extend([
            ("", Part::Attribute("data-place"), Some(standing.place.to_string())),
            ("i", Part::Text, Some(standing.place.to_string())),
            ("small", Part::Text, Some(page.spell(&standing.time))),
            ("b", Part::Text, Some(standing.score.to_string())),
        ]);
        row
    });
    page.rows(id::ROOM_STANDINGS, id::ROOM_STANDING, standings.collect());
}

fn racer_row(racer: &RacerRow) -> Row {
    vec![
        ("bdi", Part::Text, Some(racer.name.clone())),
        ("", Part::Style("--tint"), Some(racer.tint.into())),
        ("", Part::Attribute("aria-current"), racer.is_you.then(|| "true".into())),
    ]
}
