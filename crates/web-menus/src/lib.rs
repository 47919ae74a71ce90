//! Everything round the run: links, the viewer, the daily course, practice, history, settings
//! and the gamepad. It loads once the game is playable, and reaches it only through the bus.

mod challenge;
mod daily;
mod gamepad;
mod history;
mod links;
mod practice;
mod records;
mod score_card;
mod settings;
mod share;
mod viewer;

use wasm_bindgen::prelude::*;
use wingbeat_game::messages::Command;
use wingbeat_web_kit::{bus, markup};

#[wasm_bindgen]
pub fn start() {
    markup::install(include_str!("../page/controls.html"));
    markup::install(include_str!("../page/dialogs.html"));
    // First, so that the others find a run already recorded when they hear of it.
    records::start();
    challenge::start();
    daily::start();
    gamepad::start();
    history::start();
    practice::start();
    settings::start();
    share::start();
    viewer::start();
    bus::command(&Command::Hello);
    links::start();
}
