//! Leaderboards and live races. It loads with the menus, and only from our own server. The
//! decisions are in `wingbeat_game::online`; this is their network and their page.

mod api;
mod flock;
mod form;
mod name;
mod player;
mod race;
mod ranks;
mod submit;
mod tickets;

use wasm_bindgen::prelude::*;
use wingbeat_game::messages::Command;
use wingbeat_web_kit::{bus, markup, page};

#[wasm_bindgen]
pub fn start() {
    // A sandboxed frame has no origin, and the API answers only its own.
    if page::window().origin() == "null" {
        return;
    }
    markup::install(include_str!("../page/races.html"));
    markup::install(include_str!("../page/ranks.html"));
    flock::start();
    name::start();
    ranks::start();
    submit::start();
    tickets::start();
    bus::command(&Command::Hello);
    race::start();
}
