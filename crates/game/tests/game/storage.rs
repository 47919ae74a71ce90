//! The save, in storage that misbehaves.

use crate::harness::{Memory, Tab, run_of};
use wingbeat_game::messages::{Command, Mode, Notice};
use wingbeat_game::save::{PerRuleset, Save};
use wingbeat_game::settings::Settings;
use wingbeat_game::storage::{Document, Storage, Trouble};
use wingbeat_sim::Ruleset;

const SAVE_V1: &str = include_str!("../fixtures/save-v1.json");

fn troubles(tab: &Tab) -> Vec<Trouble> {
    tab.all(|notice| if let Notice::Storage(trouble) = notice { Some(*trouble) } else { None })
}

#[test]
fn a_save_of_version_1_opens_whole() {
    let save = Save::parse(SAVE_V1).unwrap();
    assert_eq!(save.best, PerRuleset { classic: 31, drift: 7 });
    let settings = Settings {
        ruleset: Ruleset::Drift,
        muted: true,
        music_volume: 35,
        effects_volume: 100,
        guide_tone: true,
        vibration: false,
        reduced_motion: Some(true),
        high_contrast: Some(false),
        language: Some("zh-Hant".into()),
    };
    assert_eq!(save.settings, settings);
}

#[test]
fn best_scores_and_settings_survive_a_reload() {
    let storage = Memory::default();
    let mut tab = Tab::on(&storage);
    tab.play(&run_of(3), Mode::Solo);
    let settings = Settings { music_volume: 5, language: Some("en".into()), ..Settings::default() };
    tab.obey(Command::ChangeSettings(settings.clone()));
    let reloaded = Tab::on(&storage);
    assert_eq!((reloaded.game.best(), reloaded.game.settings()), (3, &settings));
    assert_eq!(troubles(&reloaded), []);
}

#[test]
fn two_tabs_keep_each_others_best_and_settings() {
    let storage = Memory::default();
    let (mut first, mut second) = (Tab::on(&storage), Tab::on(&storage));
    first.play(&run_of(6), Mode::Solo);
    first.game.toggle_mute();
    assert!(!second.play(&run_of(2), Mode::Solo).new_best);
    let later = Tab::on(&storage);
    assert_eq!((later.game.best(), later.game.settings().muted), (6, true));
}

#[test]
fn blocked_or_full_storage_is_told_once_and_the_best_lives_on_in_memory() {
    for trouble in [Trouble::Blocked, Trouble::Full] {
        let storage = Memory::default();
        storage.trouble.set(Some(trouble));
        let mut tab = Tab::on(&storage);
        tab.play(&run_of(3), Mode::Solo);
        tab.play(&run_of(1), Mode::Solo);
        assert_eq!((tab.game.best(), troubles(&tab)), (3, vec![trouble]));

        storage.trouble.set(None);
        tab.play(&run_of(0), Mode::Solo);
        assert_eq!(Tab::on(&storage).game.best(), 3, "saved once storage is back");
    }
}

#[test]
fn each_damaged_save_is_kept_aside() {
    let storage = Memory::default();
    let damaged = [&SAVE_V1[..40], r#"{"version":1,"best":{"classic":-4}}"#];
    for text in damaged {
        storage.set(Save::KEY, text).unwrap();
        assert_eq!(troubles(&Tab::on(&storage)), [Trouble::Damaged]);
    }
    let kept = ["wingbeat.save.damaged", "wingbeat.save.damaged.damaged"];
    assert_eq!(kept.map(|key| storage.text(key).unwrap()), damaged);
    assert_eq!(troubles(&Tab::on(&storage)), []);
}

#[test]
fn a_damaged_save_stays_put_if_there_is_no_room_to_keep_it_aside() {
    let storage = Memory::holding(Save::KEY, "{");
    storage.trouble.set(Some(Trouble::Full));
    Tab::on(&storage).play(&run_of(1), Mode::Solo);
    assert_eq!(storage.text(Save::KEY).unwrap(), "{");
}

#[test]
fn a_newer_save_is_never_overwritten() {
    let newer = r#"{"version":2,"scores":[1,2]}"#;
    let storage = Memory::holding(Save::KEY, newer);
    let mut tab = Tab::on(&storage);
    tab.play(&run_of(1), Mode::Solo);
    assert_eq!((troubles(&tab), tab.game.best()), (vec![Trouble::TooNew], 1));
    assert_eq!(storage.text(Save::KEY).unwrap(), newer);
}
