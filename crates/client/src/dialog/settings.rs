//! The settings dialog.

use super::backups::{self, Backups, BackupsView};
use crate::context::Context;
use wingbeat_shell::outcome::Outcome;
use wingbeat_shell::playfield::Settings;

pub struct SettingsDialog {
    pub backups: Option<Backups>,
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
    /// Unless a run is on show.
    pub backups: Option<BackupsView>,
}

impl Setting {
    pub(crate) fn apply(self, settings: &mut Settings) {
        match self {
            Setting::Muted(muted) => settings.muted = muted,
            Setting::MusicVolume(volume) => settings.music_volume = volume,
            Setting::EffectsVolume(volume) => settings.effects_volume = volume,
            Setting::GuideTone(on) => settings.guide_tone = on,
            Setting::Vibration(on) => settings.vibration = on,
            Setting::ReducedMotion(choice) => settings.reduced_motion = choice,
            Setting::HighContrast(choice) => settings.high_contrast = choice,
            Setting::Language(tag) => settings.language = tag,
        }
    }
}

impl SettingsDialog {
    /// An import could count a run that is on show, so only the title's settings have backups.
    pub fn open(is_on_title: bool) -> Outcome<SettingsDialog> {
        let backups = is_on_title.then(Backups::default);
        Outcome::leading_to(SettingsDialog { backups, before_touch: None })
            .and(backups::clear_field())
    }

    pub fn touched(&mut self, settings: &Settings) {
        self.before_touch = Some((settings.music_volume, settings.effects_volume));
    }

    /// The finger was there to scroll, so a slider that it landed on goes back.
    pub fn touch_cancelled(&mut self) -> Option<[Setting; 2]> {
        let (music, effects) = self.before_touch.take()?;
        Some([Setting::MusicVolume(music), Setting::EffectsVolume(effects)])
    }

    pub fn view(&self, context: &Context) -> SettingsView {
        SettingsView {
            settings: context.playfield.settings().clone(),
            can_vibrate: context.environment.can_vibrate,
            backups: self.backups.as_ref().map(|backups| backups.view(context)),
        }
    }
}
