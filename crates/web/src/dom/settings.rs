//! The settings dialog.

use super::controls::{Controls, set_value};
use super::page::{Page, word_in};
use crate::id::{self, Id};
use crate::{browser, device};
use wasm_bindgen::JsCast;
use web_sys::{HtmlInputElement, HtmlSelectElement};
use wingbeat_client::Action;
use wingbeat_client::dialog::{Setting, SettingsView};
use wingbeat_shell::event::Event;
use wingbeat_shell::words;

/// The options of a menu that can follow the system.
const OVERRIDES: [Option<bool>; 3] = [None, Some(true), Some(false)];

pub fn listen(controls: Controls, send: fn(Event)) {
    for tag in device::languages() {
        let option = browser::append(&id::SETTING_LANGUAGE.element(), "option");
        option.set_text_content(word_in(&tag, words::settings::LANGUAGE_NAME.name()).as_deref());
        ["value", "lang"].iter().for_each(|name| browser::set_attribute(&option, name, &tag));
    }
    controls.on_click(id::OPEN_SETTINGS, || Action::OpenSettings);
    controls.on_input(id::SETTING_SOUND, |switch| Action::Set(Setting::Muted(!switch.checked())));
    controls.on_input(id::SETTING_MUSIC, |slider| {
        Action::Set(Setting::MusicVolume(slider.value_as_number() as u8))
    });
    controls.on_input(id::SETTING_EFFECTS, |slider| {
        Action::Set(Setting::EffectsVolume(slider.value_as_number() as u8))
    });
    controls
        .on_input(id::SETTING_GUIDE, |switch| Action::Set(Setting::GuideTone(switch.checked())));
    controls.on_input(id::SETTING_VIBRATION, |switch| {
        Action::Set(Setting::Vibration(switch.checked()))
    });
    controls.on_input(id::SETTING_MOTION, |menu| {
        Action::Set(Setting::ReducedMotion(chosen_override(menu)))
    });
    controls.on_input(id::SETTING_CONTRAST, |menu| {
        Action::Set(Setting::HighContrast(chosen_override(menu)))
    });
    controls.on_input(id::SETTING_LANGUAGE, |menu| {
        Action::Set(Setting::Language(
            Some(menu.unchecked_ref::<HtmlSelectElement>().value()).filter(|tag| !tag.is_empty()),
        ))
    });
    browser::listen(&id::SETTINGS_DIALOG.element(), "pointercancel", move |_: web_sys::Event| {
        send(Event::TouchCancelled)
    });
}

pub fn show(
    page: &mut Page,
    SettingsView { settings, can_vibrate, backups }: &SettingsView,
) -> &'static [Id] {
    super::backups::show(page, backups.as_ref());
    page.visible(id::SETTING_VIBRATION_ROW, *can_vibrate);
    for (id, on) in [
        (id::SETTING_SOUND, !settings.muted),
        (id::SETTING_GUIDE, settings.guide_tone),
        (id::SETTING_VIBRATION, settings.vibration),
    ] {
        id.cast::<HtmlInputElement>().set_checked(on);
    }
    set_value(id::SETTING_MUSIC, &settings.music_volume.to_string());
    set_value(id::SETTING_EFFECTS, &settings.effects_volume.to_string());
    set_value(id::SETTING_LANGUAGE, settings.language.as_deref().unwrap_or(""));
    for (id, choice) in [
        (id::SETTING_MOTION, settings.reduced_motion),
        (id::SETTING_CONTRAST, settings.high_contrast),
    ] {
        let place = OVERRIDES.iter().position(|option| *option == choice);
        id.cast::<HtmlSelectElement>().set_selected_index(place.unwrap_or(0) as i32);
    }
    &[id::SETTINGS_DIALOG]
}

fn chosen_override(menu: &HtmlInputElement) -> Option<bool> {
    OVERRIDES[menu.unchecked_ref::<HtmlSelectElement>().selected_index() as usize]
}
