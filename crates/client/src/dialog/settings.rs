//! The settings dialog.

use crate::context::Context;
use crate::playfield::{Playfield, Settings};

#[derive(Default)]
pub struct SettingsDialog {
    /// The volumes as they were when a finger last came down.
    before_touch: Option<(u8, u8)>,
}

/// A change of the setting of the same name.
#[allow(missing_docs)]
#[derive(Clone, Debug, PartialEq)]
pub enum Setting {
    Muted(bool),
    MusicVolume(u8),
    EffectsVolume(u8),
    GuideTone(bool),
    Vibration(bool),
    ReducedMotion(Option<bool>),
    HighContrast(Option<bool>),
    Language(Option<String>),
}

/// The settings dialog.
#[derive(Clone, Debug, PartialEq)]
pub struct SettingsView {
    /// What each control shows.
    pub settings: Settings,
    /// Whether there is a switch for vibration.
    pub can_vibrate: bool,
}

impl SettingsDialog {
    pub fn change(setting: Setting, playfield: &mut Playfield) {
        if let Setting::Language(_) = setting {
            playfield.options.language = None;
        }
        playfield.change_settings(|settings| match setting {
            Setting::Muted(muted) => settings.muted = muted,
            Setting::MusicVolume(volume) => settings.music_volume = volume,
            Setting::EffectsVolume(volume) => settings.effects_volume = volume,
            Setting::GuideTone(on) => settings.guide_tone = on,
            Setting::Vibration(on) => settings.vibration = on,
            Setting::ReducedMotion(choice) => settings.reduced_motion = choice,
            Setting::HighContrast(choice) => settings.high_contrast = choice,
            Setting::Language(tag) => settings.language = tag,
        });
    }

    pub fn touched(&mut self, playfield: &Playfield) {
        self.before_touch =
            Some((playfield.settings().music_volume, playfield.settings().effects_volume));
    }

    /// The finger was there to scroll, so a slider that it landed on goes back.
    pub fn touch_cancelled(&mut self, playfield: &mut Playfield) {
        if let Some(volumes) = self.before_touch.take() {
            playfield.change_settings(|settings| {
                (settings.music_volume, settings.effects_volume) = volumes
            });
        }
    }

    pub fn view(&self, context: &Context) -> SettingsView {
        SettingsView {
            settings: context.playfield.settings().clone(),
            can_vibrate: context.environment.can_vibrate,
        }
    }
}
