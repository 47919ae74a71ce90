//! The ways into a room: the dialog, and a `#room=` link.

use crate::{api, form, player};
use wasm_bindgen::prelude::*;
use web_sys::Event;
use wingbeat_game::messages::Command;
use wingbeat_game::online::{Failure, invitation};
use wingbeat_protocol::{BadRoomCode, Join, Reason, RoomChoice, RoomCode};
use wingbeat_web_kit::{bus, markup, page, words};

/// In `sessionStorage`, so that a reload returns to the seat and another tab gets its own.
const SEAT_KEY: &str = "wingbeat.seat.v1";

pub fn start() {
    page::on_click("open-race", open);
    page::on_click("race-create", create);
    page::on_click("race-join", join_by_code);
    form::on_enter("race-code", join_by_code);
    form::on_enter("race-name", || match form::field("race-code").value().trim() {
        "" => create(),
        _ => join_by_code(),
    });
    page::listen(&form::dialog("race-dialog"), "close", |_: Event| {
        if form::dialog("race-dialog").open() {
            return;
        }
        match super::current_room() {
            Some(room) => keep_in_address(room),
            None => {
                super::with_room(|room, _| room.leave());
                forget_link();
            }
        }
    });
    page::listen(&page::window(), "hashchange", |_: Event| follow_link());
    follow_link();
}

/// The player has a seat.
pub fn admit(room: RoomCode) {
    let name = form::field("race-name").value();
    player::update(|player| player.racer_name = Some(name));
    form::field("race-code").set_value(&invitation::spaced(room));
    markup::close_dialogs();
    keep_in_address(room);
}

/// A reload then returns to the room.
fn keep_in_address(room: RoomCode) {
    let history = page::window().history().unwrap_throw();
    let _ = history.replace_state_with_url(&JsValue::NULL, "", Some(&invitation::fragment(room)));
}

pub fn turn_back(failure: &Failure) {
    if matches!(failure.reason(), Some(Reason::NoSuchRoom | Reason::RoomIdle | Reason::RoomFull)) {
        page::set_flag(&form::dialog("race-dialog"), "data-invited", false);
    }
    markup::open_dialog("race-dialog");
    say(&api::explain(failure));
}

pub fn forget_link() {
    if linked_room().is_some() {
        page::clear_fragment();
    }
}

fn linked_room() -> Option<Result<RoomCode, BadRoomCode>> {
    invitation::in_link(&page::window().location().hash().unwrap_throw())
}

fn open() {
    let player = player::read();
    let name = player.racer_name.or(player.name).unwrap_or_default();
    form::field("race-name").set_value(&name);
    form::field("race-code").set_value("");
    let rules = words::text(&format!("game.{}", page::ruleset()));
    page::set_text("race-create", &words::fill("race.create", &[("rules", &rules)]));
    page::set_flag(&form::dialog("race-dialog"), "data-invited", false);
    say("");
    markup::open_dialog("race-dialog");
    form::focus(if name.is_empty() { "race-name" } else { "race-create" });
}

fn follow_link() {
    let Some(room) = linked_room() else { return };
    if page::element("game").get_attribute("data-phase").as_deref() == Some("playing") {
        bus::command(&Command::TogglePause);
    }
    markup::close_dialogs();
    open();
    let Ok(room) = room else { return say(&words::text("race.bad_link")) };
    form::field("race-code").set_value(&invitation::spaced(room));
    page::set_flag(&form::dialog("race-dialog"), "data-invited", true);
    if super::current_room().is_some() {
        say(&words::text("race.would_leave"));
    } else if !form::field("race-name").value().is_empty() {
        join(RoomChoice::Code(room));
    }
}

fn create() {
    join(RoomChoice::New(page::ruleset()));
}

fn join_by_code() {
    match invitation::read(&form::field("race-code").value()) {
        Ok(room) => join(RoomChoice::Code(room)),
        Err(BadRoomCode) => {
            say(&words::text("race.bad_code"));
            form::focus("race-code");
        }
    }
}

fn join(room: RoomChoice) {
    let name = form::field("race-name").value();
    if name.trim().is_empty() {
        say(&words::text("refusal.name_empty"));
        return form::focus("race-name");
    }
    say(&words::text("race.joining"));
    super::join(Join { room, name, seat_key: seat_key(), secret: Some(player::secret()) });
}

/// Without storage, a reload takes a new seat.
fn seat_key() -> String {
    let Ok(Some(storage)) = page::window().session_storage() else {
        return player::random_secret();
    };
    let key = storage.get_item(SEAT_KEY).ok().flatten().unwrap_or_else(player::random_secret);
    let _ = storage.set_item(SEAT_KEY, &key);
    key
}

fn say(text: &str) {
    page::set_text("race-status", text);
}
