//! Presses that must arrive, and second taps that must not.

use crate::harness::{Device, Tab, flying};
use wingbeat_client::dialog::{DialogView, NameAction, RanksAction, Setting};
use wingbeat_client::{Action, LevelAction};
use wingbeat_game::Phase;
use wingbeat_shell::effect::{Effect, ElementId, FocusMove};
use wingbeat_shell::event::Event;
use wingbeat_shell::gamepad::{Reading, edit};
use wingbeat_shell::playfield::{Button, Focus, Input, KeyPress, PlayfieldEffect, Touch};

const SPOT: (f64, f64) = (350.0, 30.0);

/// On something other than what the last touch was on.
fn touch(tab: &mut Tab, place: (f64, f64), on_control: bool) {
    tab.tell(Input::Touch(Touch { at: tab.now, place, on_control, ..Touch::default() }));
}

fn key(tab: &mut Tab, key: &str, code: &str, focus: Focus) -> bool {
    tab.effects.clear();
    tab.tell(Input::Key(KeyPress {
        key: key.into(),
        code: code.into(),
        at: tab.now,
        focus,
        ..KeyPress::default()
    }));
    tab.effects.contains(&Effect::Playfield(PlayfieldEffect::KeepFromBrowser))
}

fn pad(tab: &mut Tab, button: u32, focus: Focus) {
    for buttons in [1 << button, 0] {
        tab.send(Event::Gamepad(Reading { buttons, focus, ..Reading::default() }));
    }
}

#[test]
fn a_double_tap_on_pause_mutes_nothing_but_a_later_or_further_tap_does() {
    for (wait, place, mutes) in
        [(150.0, SPOT, false), (450.0, SPOT, true), (150.0, (300.0, 30.0), true)]
    {
        let mut tab = flying();
        touch(&mut tab, SPOT, true);
        tab.click(Button::Pause);
        tab.pass(wait);
        touch(&mut tab, place, true);
        tab.click(Button::Mute);
        assert_eq!(
            (tab.phase(), tab.playfield().muted),
            (Phase::Paused, mutes),
            "{wait} {place:?}"
        );
    }
}

#[test]
fn a_double_tap_that_closes_a_dialog_resumes_nothing() {
    let mut tab = flying();
    tab.key("p");
    tab.act(Action::OpenSettings);
    touch(&mut tab, SPOT, true);
    tab.act(Action::Close);
    tab.pass(120.0);
    touch(&mut tab, SPOT, false);
    assert_eq!((tab.view().dialog, tab.playfield().countdown), (None, None));
}

#[test]
fn no_run_of_quick_taps_confirms_a_deletion() {
    let device = Device::online();
    let mut tab = Tab::named(&device);
    tab.act(Action::OpenRanks);
    tab.act(Action::Ranks(RanksAction::EditName));
    touch(&mut tab, SPOT, true);
    tab.act(Action::Name(NameAction::Delete));
    for (wait, on_the_same) in [(150.0, false), (150.0, true), (300.0, true), (700.0, true)] {
        assert_eq!(device.server().players().len(), 1);
        tab.sleep(wait);
        tab.tell(Input::Touch(Touch {
            place: SPOT,
            on_control: true,
            on_the_same,
            ..Touch::default()
        }));
        tab.act(Action::Name(NameAction::Confirm));
    }
    assert!(device.server().players().is_empty());
}

#[test]
fn a_second_finger_is_no_second_press_on_the_title_but_flaps_and_pauses_in_flight() {
    let second = |tab: &mut Tab, on_control| {
        tab.tell(Input::Touch(Touch {
            at: tab.now,
            on_control,
            on_the_same: !on_control,
            is_second_finger: true,
            ..Touch::default()
        }));
    };
    let mut tab = Tab::new();
    touch(&mut tab, SPOT, false);
    second(&mut tab, false);
    assert_eq!(tab.phase(), Phase::Ready);
    tab.press();
    tab.pass(104.0);
    second(&mut tab, false);
    second(&mut tab, true);
    assert!(tab.effects.contains(&Effect::Playfield(PlayfieldEffect::ClickTouched)));
    tab.fall();
    assert_eq!(tab.shared_run().flaps, [0, 12]);
}

#[test]
fn p_and_m_work_by_their_place_in_other_alphabets_and_by_their_letter_in_latin_ones() {
    let mut tab = flying();
    key(&mut tab, "ь", "KeyM", Focus::Game);
    key(&mut tab, "з", "KeyP", Focus::Game);
    assert_eq!((tab.phase(), tab.playfield().muted), (Phase::Paused, true));
    key(&mut tab, "m", "Semicolon", Focus::Game);
    assert!(!tab.playfield().muted);
}

#[test]
fn a_held_key_flaps_once_and_shortcuts_digits_and_typing_are_the_browsers() {
    let mut tab = Tab::new();
    assert!(
        !key(&mut tab, "7", "Digit7", Focus::Game) && !key(&mut tab, "a", "KeyA", Focus::Field)
    );
    for press in [
        KeyPress { is_shortcut: true, ..KeyPress::default() },
        KeyPress { repeats: true, ..KeyPress::default() },
    ] {
        tab.tell(Input::Key(KeyPress { key: "f".into(), ..press }));
    }
    assert_eq!(tab.phase(), Phase::Title);
    assert!(key(&mut tab, "ф", "KeyA", Focus::Game) && tab.phase() == Phase::Ready);
}

#[test]
fn space_works_a_control_that_was_tabbed_to_and_plays_once_it_has_been_used() {
    for focus in [Focus::Button, Focus::Menu] {
        let mut tab = Tab::new();
        tab.act(Action::Practise);
        key(&mut tab, "Tab", "Tab", Focus::Game);
        assert!(!key(&mut tab, " ", "Space", focus));
        tab.act(Action::PracticeSpeed(50));
        assert!(!key(&mut tab, "Enter", "Enter", focus));
        assert!(key(&mut tab, " ", "Space", focus) && tab.phase() == Phase::Playing);
    }
}

#[test]
fn scrolling_from_a_slider_leaves_the_volume_as_it_was() {
    let mut tab = Tab::new();
    tab.act(Action::OpenSettings);
    touch(&mut tab, SPOT, true);
    tab.act(Action::Set(Setting::MusicVolume(10)));
    tab.send(Event::TouchCancelled);
    let Some(DialogView::Settings(view)) = tab.view().dialog else { panic!() };
    assert_eq!(view.settings.music_volume, 80);
}

#[test]
fn a_gamepads_b_flaps_and_never_ends_a_run_that_is_about_to_go_on() {
    let mut tab = flying();
    tab.pass(104.0);
    pad(&mut tab, 1, Focus::Game);
    tab.send(Event::GamepadLost);
    pad(&mut tab, 1, Focus::Game);
    assert_eq!(tab.phase(), Phase::Paused);
    pad(&mut tab, 0, Focus::Game);
    pad(&mut tab, 1, Focus::Game);
    while tab.phase() != Phase::Over {
        tab.pass(100.0);
    }
    pad(&mut tab, 0, Focus::Game);
    pad(&mut tab, 1, Focus::Game);
    assert!(!tab.effects.contains(&Effect::Focus(ElementId::Home)));
    tab.pass(900.0);
    pad(&mut tab, 1, Focus::Game);
    assert_eq!(tab.effects.last(), Some(&Effect::Focus(ElementId::Home)));
    assert_eq!(tab.shared_run().flaps, [0, 12]);
}

#[test]
fn a_held_direction_repeats_and_a_field_is_edited_as_on_an_arcade_machine() {
    let mut tab = Tab::new();
    tab.send(Event::Gamepad(Reading { stick: [0.0, 0.9], ..Reading::default() }));
    tab.sleep(500.0);
    tab.send(Event::Gamepad(Reading::default()));
    tab.sleep(500.0);
    assert_eq!(
        tab.effects.iter().filter(|it| **it == Effect::MoveFocus(FocusMove::Step(1))).count(),
        3
    );

    let moves = [
        FocusMove::Append,
        FocusMove::Adjust(1),
        FocusMove::Append,
        FocusMove::Adjust(-2),
        FocusMove::Append,
        FocusMove::Erase,
    ];
    assert_eq!(moves.into_iter().fold("小".into(), edit), "小B9");
}

#[test]
fn thumbs_that_flap_on_past_the_finish_line_hit_no_button_but_an_aimed_tap_does() {
    let thumbs = [(60.0, 600.0), (300.0, 600.0)];
    for (wait, place, goes_on) in
        [(300.0, (320.0, 590.0), false), (900.0, thumbs[1], true), (300.0, (180.0, 500.0), true)]
    {
        let mut tab = Tab::on(&Device::default(), "?level=1-1");
        let run = wingbeat_journey::LevelId::default().three_star_run();
        tab.fly_until(run, run.fly().tick() - 2);
        thumbs.into_iter().for_each(|thumb| touch(&mut tab, thumb, false));
        for thumb in thumbs.into_iter().cycle().take(5) {
            tab.pass(300.0);
            touch(&mut tab, thumb, false);
        }
        tab.pass(wait);
        touch(&mut tab, place, true);
        tab.act(Action::Level(LevelAction::Onward));
        assert_eq!(tab.address() == "?level=1-2", goes_on, "{wait} {place:?}");
    }
}
