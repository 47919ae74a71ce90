//! The settings dialog. The game keeps the settings; this only shows and changes them.

use std::cell::RefCell;
use wasm_bindgen::prelude::*;
use web_sys::{Event, HtmlInputElement, HtmlOptionElement, HtmlSelectElement, Url};
use wingbeat_game::messages::{Command, Cue, Notice};
use wingbeat_game::settings::Settings;
use wingbeat_web_kit::{bus, markup, page, words};

/// The options of a menu that can follow the system.
const OVERRIDES: [Option<bool>; 3] = [None, Some(true), Some(false)];

thread_local! {
    static CURRENT: RefCell<Settings> = RefCell::default();
}

pub fn start() {
    for tag in words::languages() {
        let name = words::text_in(&tag, "settings.language_name").unwrap_or(tag.clone());
        let option = HtmlOptionElement::new_with_text_and_value(&name, &tag).unwrap_throw();
        option.set_lang(&tag);
        menu("language").append_child(&option).unwrap_throw();
    }
    page::element("setting-vibration-row").set_hidden(!page::can("vibrate"));

    page::on_click("open-settings", || markup::open_dialog("settings-dialog"));
    page::listen(&page::element("settings-dialog"), "input", |_: Event| {
        bus::command(&Command::ChangeSettings(read()));
    });
    page::listen(&menu("language"), "change", |_: Event| forget_linked_language());
    // So that the player hears the volume that they chose.
    page::listen(&input("effects"), "change", |_: Event| bus::notify(&Notice::Cue(Cue::Point)));
    bus::on_notice(|notice| {
        if let Notice::Settings(settings) = notice {
            show(&settings);
            CURRENT.set(settings);
        }
    });
}

fn show(settings: &Settings) {
    input("sound").set_checked(!settings.muted);
    input("music").set_value_as_number(settings.music_volume.into());
    input("effects").set_value_as_number(settings.effects_volume.into());
    input("guide").set_checked(settings.guide_tone);
    input("vibration").set_checked(settings.vibration);
    for (name, value) in [("motion", settings.reduced_motion), ("contrast", settings.high_contrast)]
    {
        let index = OVERRIDES.iter().position(|option| *option == value);
        menu(name).set_selected_index(index.unwrap_or(0) as i32);
    }
    menu("language").set_value(settings.language.as_deref().unwrap_or(""));
}

fn read() -> Settings {
    let chosen = |name| OVERRIDES[menu(name).selected_index() as usize];
    Settings {
        ruleset: CURRENT.with_borrow(|settings| settings.ruleset),
        muted: !input("sound").checked(),
        music_volume: input("music").value_as_number() as u8,
        effects_volume: input("effects").value_as_number() as u8,
        guide_tone: input("guide").checked(),
        vibration: input("vibration").checked(),
        reduced_motion: chosen("motion"),
        high_contrast: chosen("contrast"),
        language: Some(menu("language").value()).filter(|tag| !tag.is_empty()),
    }
}

/// `?lang=` beats the setting, and would undo this choice at the next reload.
fn forget_linked_language() {
    let address = Url::new(&page::window().location().href().unwrap_throw()).unwrap_throw();
    address.search_params().delete("lang");
    page::replace_address(&address.href());
}

fn input(name: &str) -> HtmlInputElement {
    page::element(&format!("setting-{name}")).unchecked_into()
}

fn menu(name: &str) -> HtmlSelectElement {
    page::element(&format!("setting-{name}")).unchecked_into()
}
