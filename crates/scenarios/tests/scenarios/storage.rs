//! The save, in storage that misbehaves.

use crate::harness::{Device, Tab};
use wingbeat_game::Species;
use wingbeat_shell::playfield::{Input, Save, Settings};
use wingbeat_shell::storage::{Document, Storage, StorageError};
use wingbeat_sim::Ruleset;

const SAVE_V1: &str = include_str!("../fixtures/save-v1.json");

#[test]
fn a_save_of_version_1_opens_whole() {
    let save = Save::parse(SAVE_V1).unwrap();
    assert_eq!([save.best[Ruleset::Classic], save.best[Ruleset::Drift]], [31, 7]);
    let settings = Settings {
        ruleset: Some(Ruleset::Drift),
        bird: Species::Bird,
        was_offered_help: false,
        muted: true,
        music_volume: 35,
        effects_volume: 100,
        guide_tone: true,
        vibration: false,
        reduced_motion: Some(true),
        high_contrast: Some(false),
        language: Some("zh-Hant".into()),
        practice_speed: 75,
    };
    assert_eq!(save.settings, settings);
}

#[test]
fn a_save_of_version_2_opens_whole_and_is_written_in_the_same_shape() {
    let text = include_str!("../fixtures/save-v2.json").trim();
    let save = Save::parse(text).unwrap();
    assert_eq!((save.best[Ruleset::Breeze], save.settings.bird), (21, Species::Chick));
    assert_eq!(save.to_text(), text);
}

#[test]
fn two_tabs_keep_each_others_best_and_settings() {
    let device = Device::default();
    let (mut first, mut second) = (Tab::on(&device, ""), Tab::starting(&device, ""));
    first.play(6);
    first.key("m");
    second.play(2);
    assert!(!second.playfield().new_best);
    second.play(7);
    first.tell(Input::StorageChanged);
    assert_eq!(first.playfield().best, 7);
    first.reload();
    assert_eq!(
        (first.playfield().best, first.playfield().muted, first.toasts().len()),
        (7, true, 0)
    );
}

#[test]
fn blocked_or_full_storage_is_told_once_and_the_best_lives_on_in_memory() {
    for (trouble, word) in [(StorageError::Blocked, "blocked"), (StorageError::Full, "full")] {
        let device = Device::online();
        device.storage.trouble.set(Some(trouble));
        let mut tab = Tab::named(&device);
        tab.pass(4000.0);
        tab.play(3);
        tab.play(1);
        assert!(matches!(&tab.toasts()[..], [only] if only.contains(word)));
        assert_eq!((tab.playfield().best, device.server().scores_taken()), (3, vec![3, 1]));

        device.storage.trouble.set(None);
        tab.play(0);
        assert_eq!(Tab::on(&device, "").playfield().best, 3, "saved once storage is back");
    }
}

#[test]
fn each_damaged_save_is_kept_aside() {
    let device = Device::default();
    let damaged = [&SAVE_V1[..40], r#"{"version":1,"best":{"classic":-4}}"#];
    for text in damaged {
        device.storage.set(Save::KEY, text).unwrap();
        assert!(Tab::starting(&device, "").toasts()[0].contains("damaged"));
    }
    let kept = ["wingbeat.save.damaged", "wingbeat.save.damaged.damaged"];
    assert_eq!(kept.map(|key| device.storage.text(key).unwrap()), damaged);
    assert!(Tab::on(&device, "").toasts().is_empty());
}

#[test]
fn a_damaged_save_stays_put_if_there_is_no_room_to_keep_it_aside() {
    let device = Device::holding(Save::KEY, "{");
    device.storage.trouble.set(Some(StorageError::Full));
    Tab::on(&device, "").play(1);
    assert_eq!(device.storage.text(Save::KEY).unwrap(), "{");
}

#[test]
fn a_newer_save_is_never_overwritten() {
    let newer = r#"{"version":3,"scores":[1,2]}"#;
    let mut tab = Tab::on(&Device::holding(Save::KEY, newer), "");
    tab.play(1);
    assert!(tab.toasts()[0].contains("newer version") && tab.playfield().best == 1);
    assert_eq!(tab.device.storage.text(Save::KEY).unwrap(), newer);
}
