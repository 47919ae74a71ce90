//! The way from one screen to the next.

use crate::harness::{Device, Tab, flying};
use wingbeat_client::Action;
use wingbeat_game::{Medal, Phase};
use wingbeat_shell::effect::Effect;
use wingbeat_shell::playfield::{Button, Input, PlayfieldEffect, System};
use wingbeat_sim::Ruleset;

#[test]
fn one_button_goes_round_the_whole_loop_on_a_new_course_each_time_in_either_model() {
    for mut tab in [Tab::new(), Tab::starting(&Device::default(), "")] {
        let mut phases = vec![tab.phase()];
        for _ in 0..2 {
            tab.press();
            phases.push(tab.phase());
        }
        let course = tab.seed();
        tab.pass(2000.0);
        phases.push(tab.phase());
        tab.press();
        assert_eq!(phases, [Phase::Title, Phase::Ready, Phase::Playing, Phase::Over]);
        assert!(tab.phase() == Phase::Ready && tab.seed() != course);
    }
}

#[test]
fn presses_are_ignored_for_four_tenths_of_a_second_and_a_quick_restart_still_shows_the_score() {
    let mut tab = Tab::new();
    tab.play(3);
    tab.pass(399.0);
    tab.press();
    assert_eq!(tab.phase(), Phase::Over);
    tab.pass(2.0);
    tab.press_at(0.0);
    assert_eq!((tab.phase(), tab.playfield().last_score), (Phase::Ready, Some(3)));
    tab.click(Button::Home);
    tab.press();
    assert_eq!(tab.playfield().last_score, None);
}

#[test]
fn leaving_the_page_pauses_and_play_resumes_in_place_after_a_countdown() {
    let mut tab = flying();
    tab.pass(300.0);
    tab.tell(Input::LookedAway);
    let paused_at = tab.bird_y();
    assert!(!tab.playfield().is_moving);

    tab.sleep(60_000.0);
    tab.press();
    let mut counted = Vec::new();
    while tab.phase() == Phase::Paused {
        counted.extend(tab.playfield().countdown);
        tab.frame_after(16.0);
    }
    counted.dedup();
    assert_eq!((counted, tab.bird_y()), (vec![3, 2, 1], paused_at));
}

#[test]
fn leaving_during_the_countdown_stops_it() {
    let mut tab = flying();
    tab.key("p");
    tab.key("Escape");
    tab.pass(500.0);
    tab.tell(Input::LookedAway);
    tab.pass(5000.0);
    assert_eq!((tab.phase(), tab.playfield().countdown), (Phase::Paused, None));
}

#[test]
fn a_screen_with_nothing_to_show_needs_no_frames() {
    let comes_to_rest_within = |tab: &mut Tab, millis: f64| {
        let end = tab.now + millis;
        while tab.playfield().is_moving && tab.now < end {
            tab.frame_after(16.0);
        }
        !tab.playfield().is_moving && tab.frame_after(0.0) == tab.frame_after(16.0)
    };
    let mut tab = Tab::new();
    assert!(!comes_to_rest_within(&mut tab, 20_000.0) && comes_to_rest_within(&mut tab, 6000.0));
    tab.key("Shift");
    assert!(tab.playfield().is_moving);
    tab.act(Action::OpenSettings);
    assert!(comes_to_rest_within(&mut tab, 0.0));
    tab.act(Action::Close);
    tab.press();
    assert!(tab.playfield().is_moving && comes_to_rest_within(&mut tab, 26_000.0));
    tab.score(0);
    assert!(comes_to_rest_within(&mut tab, 2600.0));
}

#[test]
fn a_best_score_belongs_to_its_ruleset_and_must_be_beaten() {
    let mut tab = Tab::new();
    let new_bests = [0, 3, 3, 2, 10].map(|pipes| {
        tab.play(pipes);
        tab.playfield().new_best
    });
    assert_eq!((new_bests, tab.playfield().best), ([false, true, false, false, true], 10));
    assert_eq!(tab.last_announcement(), "Game over. Score 10. New best! Bronze medal");
    tab.choose(Ruleset::Drift);
    assert_eq!((tab.phase(), tab.playfield().best), (Phase::Title, 0));
}

#[test]
fn medals_come_at_each_ten_up_to_forty() {
    let names = [9, 10, 19, 20, 30, 39, 40, 500].map(|it| Medal::for_score(it).map(Medal::name));
    let expected = ["", "bronze", "bronze", "silver", "gold", "gold", "platinum", "platinum"];
    assert_eq!(names.map(Option::unwrap_or_default), expected);
}

#[test]
fn the_autopilot_flies_behind_the_title_and_sets_no_record() {
    let mut tab = Tab::new();
    for _ in 0..6 {
        tab.key("Shift");
        tab.pass(20_000.0);
    }
    assert!(tab.world().score() > 80);
    assert_eq!((tab.playfield().score, tab.playfield().best), (0, 0));

    tab.tell(Input::SystemChanged(System { reduced_motion: true, ..System::default() }));
    tab.pass(5000.0);
    assert!(tab.world().tick() == 0);
}

#[test]
fn the_handover_changes_nothing_on_show_whenever_it_comes() {
    for moment in 0..40 {
        let mut tab =
            Tab::starting(&Device::default(), if moment % 2 == 0 { "" } else { "?rules=drift" });
        tab.pass(f64::from(moment) * 310.0);
        let before = (tab.frame_after(0.0), tab.playfield());
        tab.load_the_rest();
        assert_eq!((tab.frame_after(0.0), tab.playfield()), before);
        tab.pass(10_000.0);
        assert!(
            tab.world().score() > 2 && tab.scene().camera > before.0.camera,
            "the autopilot flies on"
        );
    }

    let mut tab = Tab::starting(&Device::default(), "");
    tab.press();
    let run = tab.fly_past(2);
    tab.load_the_rest();
    tab.finish(&run);
    assert_eq!((tab.shared_run(), tab.playfield().best), (run, 4));
}

#[test]
fn a_frame_is_told_of_each_start_and_end_and_a_crash_buzzes() {
    let mut tab = Tab::new();
    tab.play(2);
    let told = tab.effects.iter().filter_map(|effect| match effect {
        Effect::Playfield(PlayfieldEffect::TellEmbedder(it)) => Some((it.kind, it.score, it.best)),
        Effect::Playfield(PlayfieldEffect::Vibrate(millis)) => Some(("buzz", *millis, 0)),
        _ => None,
    });
    assert_eq!(told.collect::<Vec<_>>(), [("start", 0, 0), ("over", 2, 2), ("buzz", 60, 0)]);
}

#[test]
fn a_toast_leaves_the_air_to_the_bird_and_comes_back_if_there_was_no_time_to_read_it() {
    for (reading, is_handed_over, times) in
        [(500.0, false, 2), (500.0, true, 2), (4000.0, false, 1), (4000.0, true, 1)]
    {
        let mut tab = Tab::starting(&Device::holding("wingbeat.save", "{"), "");
        tab.pass(reading);
        tab.press();
        tab.press();
        assert_eq!(tab.effects.last(), Some(&Effect::Playfield(PlayfieldEffect::Toast(vec![]))));
        if is_handed_over {
            tab.load_the_rest();
        }
        assert_eq!(tab.toasts().len(), 1);
        tab.fall();
        assert_eq!(tab.toasts().len(), times);
    }
}
