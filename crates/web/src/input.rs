//! Keys, mouse and touch, and the player leaving the page.

use crate::app::with_game;
use web_sys::{Event, KeyboardEvent, MouseEvent, PointerEvent};
use wingbeat_game::Game;
use wingbeat_game::messages::Command;
use wingbeat_sim::Ruleset;
use wingbeat_web_kit::markup;
use wingbeat_web_kit::page::{self, listen};

/// Whatever has a job of its own. A `data-press` button is the one button, made visible.
const CONTROLS: &str = "button:not([data-press]),a,input,select,textarea,label,.panel,.notice";
/// Inside these, every key is theirs.
const TYPING: &str = "dialog[open],input:not([type=range]),select,textarea";

pub fn listen_to_buttons() {
    for button in page::select_all(&page::root(), "[data-press]") {
        // A pointer has already pressed on its way down. Only other clicks count no presses.
        listen(&button, "click", |click: MouseEvent| {
            if click.detail() == 0 {
                press(&click);
            }
        });
    }
    for ruleset in Ruleset::ALL {
        page::on_click(ruleset.name(), move || with_game(|game| game.choose_ruleset(ruleset)));
    }
    page::on_click("home", || obey(Command::ShowTitle));
    page::on_click("pause", || obey(Command::TogglePause));
    page::on_click("mute", || with_game(Game::toggle_mute));
}

pub fn listen_to_playfield() {
    let playfield = page::element("game");
    listen(&playfield, "pointerdown", |event: PointerEvent| {
        if event.button() == 0 && !is_inside(&event, CONTROLS) {
            // In a frame, this is what brings the keyboard to the game.
            take_focus();
            press(&event);
        }
    });
    // No zoom, magnifier, menu or emulated mouse press from play.
    for name in ["touchstart", "contextmenu"] {
        listen(&playfield, name, |event: Event| {
            if !is_inside(&event, CONTROLS) {
                event.prevent_default();
            }
        });
    }
    // A button that took the focus from a click would take the next Space as well.
    listen(&playfield, "mousedown", |event: Event| {
        if !is_inside(&event, TYPING) && !is_inside(&event, "input") {
            event.prevent_default();
            take_focus();
        }
    });

    listen(&page::window(), "keydown", key_down);
    listen(&page::window(), "blur", |_: Event| with_game(Game::look_away));
    listen(&page::document(), "visibilitychange", |_: Event| {
        if page::document().hidden() {
            with_game(Game::look_away);
        }
    });
}

fn key_down(event: KeyboardEvent) {
    let shortcut = event.ctrl_key() || event.meta_key() || event.alt_key();
    let in_dialog = markup::dialog_on_show().is_some();
    if shortcut || in_dialog || event.default_prevented() || is_inside(&event, TYPING) {
        return;
    }
    let key = event.key();
    let action: fn(&Event) = match key.as_str() {
        "p" | "P" | "Escape" => |_| obey(Command::TogglePause),
        "m" | "M" => |_| with_game(Game::toggle_mute),
        " " | "Enter" if is_inside(&event, "button:not([data-press]),a") => return,
        "ArrowUp" if is_inside(&event, "input") => return,
        " " | "Enter" | "ArrowUp" => press,
        letter if is_letter(letter, &event.code()) => press,
        _ => return,
    };
    event.prevent_default();
    if !event.repeat() {
        action(&event);
    }
}

/// The key's place covers other alphabets, and input methods that hide the letter.
fn is_letter(key: &str, code: &str) -> bool {
    matches!(key.as_bytes(), [letter] if letter.is_ascii_alphabetic()) || code.starts_with("Key")
}

fn press(event: &Event) {
    obey(Command::Press { at: event.time_stamp() });
}

fn obey(command: Command) {
    with_game(|game| game.obey(command, page::now()));
}

pub fn take_focus() {
    let _ = page::element("game").focus();
}

fn is_inside(event: &Event, selector: &str) -> bool {
    markup::closest(event, selector).is_some()
}
