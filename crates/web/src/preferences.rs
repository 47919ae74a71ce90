//! Puts the settings into effect on the page. One that is left unset follows the system.

use wasm_bindgen::UnwrapThrowExt;
use web_sys::{Event, MediaQueryList};
use wingbeat_game::{language, settings::Settings};
use wingbeat_web_kit::{markup, page, words};

pub struct Preferences {
    reduced_motion: MediaQueryList,
    high_contrast: MediaQueryList,
    /// From `?lang=`. It beats the setting until the player changes that.
    linked_language: Option<String>,
    chosen_language: Option<Option<String>>,
}

impl Preferences {
    pub fn new(linked_language: Option<String>, on_system_change: fn()) -> Preferences {
        let watch = |query| {
            let list = page::window().match_media(query).ok().flatten().unwrap_throw();
            page::listen(&list, "change", move |_: Event| on_system_change());
            list
        };
        Preferences {
            reduced_motion: watch("(prefers-reduced-motion: reduce)"),
            high_contrast: watch("(prefers-contrast: more), (forced-colors: active)"),
            linked_language,
            chosen_language: None,
        }
    }

    /// Returns whether motion is reduced.
    pub fn apply(&mut self, settings: &Settings) -> bool {
        let reduced_motion = settings.reduced_motion.unwrap_or(self.reduced_motion.matches());
        let high_contrast = settings.high_contrast.unwrap_or(self.high_contrast.matches());
        page::set_flag(&page::root(), "data-reduced-motion", reduced_motion);
        page::set_flag(&page::root(), "data-high-contrast", high_contrast);
        markup::set_pressed("mute", settings.muted);

        let before = self.chosen_language.replace(settings.language.clone());
        if before != self.chosen_language {
            if before.is_some() {
                self.linked_language = None;
            }
            self.speak(settings);
        }
        reduced_motion
    }

    fn speak(&self, settings: &Settings) {
        let mut wanted = Vec::new();
        wanted.extend(self.linked_language.clone());
        wanted.extend(settings.language.clone());
        let browser = page::window().navigator().languages();
        wanted.extend((0..).map_while(|index| browser.get(index).as_string()));
        page::set_attribute(&page::root(), "lang", language::choose(&wanted, &words::languages()));
        words::translate(&page::root());
    }
}
