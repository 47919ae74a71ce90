//! Messages to a page that shows the game in a frame.

use js_sys::{Object, Reflect};
use wasm_bindgen::JsValue;
use wingbeat_game::Game;
use wingbeat_web_kit::page;

pub fn post(event: &str, game: &Game) {
    let window = page::window();
    let Some(parent) = window.parent().ok().flatten().filter(|parent| *parent != window) else {
        return;
    };
    let message = Object::new();
    let fields: [(&str, JsValue); 6] = [
        ("source", "wingbeat".into()),
        ("type", event.into()),
        ("rules", game.ruleset().name().into()),
        ("mode", game.mode().name().into()),
        ("score", game.score().into()),
        ("best", game.best().into()),
    ];
    for (name, value) in &fields {
        let _ = Reflect::set(&message, &(*name).into(), value);
    }
    // Any page may embed the game, and it can see the score on screen anyway.
    let _ = parent.post_message(&message, "*");
}
