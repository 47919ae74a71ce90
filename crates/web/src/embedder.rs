//! Messages to a page that shows the game in a frame.

use js_sys::{Object, Reflect};
use wasm_bindgen::JsValue;
use wingbeat_game::Game;
use wingbeat_game::messages::{Mode, Outcome};
use wingbeat_sim::Ruleset;
use wingbeat_web_kit::page;

pub fn post_start(game: &Game) {
    post("start", game.ruleset(), game.mode(), 0, game);
}

pub fn post_over(run: &Outcome, game: &Game) {
    post("over", run.replay.ruleset, run.mode, run.score, game);
}

fn post(event: &str, ruleset: Ruleset, mode: Mode, score: u32, game: &Game) {
    let window = page::window();
    let Some(parent) = window.parent().ok().flatten().filter(|parent| *parent != window) else {
        return;
    };
    let message = Object::new();
    let fields: [(&str, JsValue); 6] = [
        ("source", "wingbeat".into()),
        ("type", event.into()),
        ("rules", ruleset.name().into()),
        ("mode", mode.name().into()),
        ("score", score.into()),
        ("best", game.best_in(ruleset).into()),
    ];
    for (name, value) in &fields {
        let _ = Reflect::set(&message, &(*name).into(), value);
    }
    // Any page may embed the game, and it can see the score on screen anyway.
    let _ = parent.post_message(&message, "*");
}
