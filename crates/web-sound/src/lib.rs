//! Sound in the browser. `wingbeat-sound` decides; this module gets the samples, tells the mixer
//! what is going on, and carries out its actions on Web Audio.

mod config;
mod files;
mod output;
mod player;
mod synthesis;

use player::Player;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::{AudioContext, console};
use wingbeat_game::messages::Command;
use wingbeat_sound::Sound;
use wingbeat_web_kit::bus;

#[wasm_bindgen]
pub fn start() {
    // Without Web Audio the game plays on in silence.
    let Ok(context) = AudioContext::new() else { return };
    let player = Player::start(context);
    bus::command(&Command::Hello);

    let (built_in, themed) =
        Sound::ALL.into_iter().partition::<Vec<_>, _>(|&sound| config::files(sound).is_empty());
    synthesis::make(built_in, &player);
    for sound in themed {
        let player = player.clone();
        spawn_local(async move {
            if !files::load(sound, &player).await {
                synthesis::make(vec![sound], &player);
            }
        });
    }
}

/// Sound never stops the game, so what goes wrong is only told to the console.
fn warn(what: &str, cause: &JsValue) {
    console::warn_3(&"Wingbeat:".into(), &what.into(), cause);
}
