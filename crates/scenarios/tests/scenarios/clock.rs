//! From presses and frames to ticks.

use crate::harness::{Device, TICK, Tab, flying};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use wingbeat_game::Phase;
use wingbeat_shell::playfield::Button;
use wingbeat_sim::Ruleset;

fn flaps(mut tab: Tab) -> Vec<u32> {
    tab.fall();
    tab.shared_run().flaps
}

#[test]
fn the_same_presses_fly_the_same_run_on_any_screen() {
    for &ruleset in Ruleset::ALL {
        for hertz in [24.0, 30.0, 59.94, 60.0, 90.0, 144.0, 240.0] {
            let mut tab = Tab::on(&Device::default(), &format!("?rules={ruleset}&seed=7"));
            tab.hertz = hertz;
            let run = tab.play(12);
            assert_eq!(
                (tab.playfield().score, tab.shared_run()),
                (12, run),
                "{ruleset} at {hertz} Hz"
            );
        }
    }
}

#[test]
fn a_fast_screen_draws_the_bird_between_ticks() {
    let mut tab = flying();
    let heights: Vec<_> = (0..12).map(|_| tab.frame_after(TICK / 3.0).bird.unwrap().y).collect();
    assert!(heights.is_sorted_by(|earlier, later| later < earlier), "{heights:?}");
}

#[test]
fn a_stall_counts_as_one_frame() {
    let (mut stalled, mut smooth) = (flying(), flying());
    assert_eq!(stalled.frame_after(3000.0).camera, smooth.frame_after(1000.0 / 60.0).camera);
    assert_eq!(stalled.phase(), Phase::Playing);
}

#[test]
fn a_press_between_frames_takes_its_own_tick_and_shows_in_the_next_frame() {
    let mut tab = flying();
    tab.pass(600.0);
    let before = tab.bird_y();
    tab.sleep(1.5 * TICK);
    tab.press();
    let at_press = tab.bird_y();
    assert!(tab.frame_after(1.0).bird.unwrap().y < at_press);
    assert!(before < at_press + 2.0, "it fell until the press");
    assert_eq!(flaps(tab), [0, 73]);
}

#[test]
fn a_press_that_arrives_after_a_frame_goes_back_to_its_tick() {
    let (mut late, mut prompt) = (flying(), flying());
    prompt.pass(57.5 * TICK);
    prompt.press();
    prompt.pass(2.6 * TICK);
    late.pass(60.1 * TICK);
    late.press_at(57.5 * TICK);
    assert!((late.bird_y() - prompt.bird_y()).abs() < 1e-6);
    assert_eq!(flaps(late), [0, 57]);
}

#[test]
fn a_rounded_time_stamp_goes_back_two_frames_at_most_and_a_senseless_one_counts_as_now() {
    for (stamp, tick) in [(500.0, 67), (1e9, 72), (0.0, 72)] {
        let mut tab = flying();
        tab.pass(601.0);
        tab.press_at(stamp);
        assert_eq!(flaps(tab), [0, tick], "{stamp}");
    }
}

#[test]
fn two_presses_inside_one_tick_are_two_flaps() {
    let mut tab = flying();
    tab.pass(30.2 * TICK);
    tab.press();
    tab.press();
    assert_eq!(flaps(tab), [0, 30, 31]);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    /// Frames of any length, presses of any lateness, and pauses and the handover among them.
    #[test]
    fn the_replay_always_gives_the_result_that_was_shown(
        events in prop::collection::vec((0.0..160.0, 0..12, 0.0..60.0), 0..120),
    ) {
        let mut tab = Tab::starting(&Device::default(), "");
        tab.press();
        tab.press();
        for (gap, action, lateness) in events {
            tab.frame_after(gap);
            match action {
                _ if tab.phase() == Phase::Over => break,
                0..3 => tab.press_at(tab.now - lateness),
                3 => tab.click(Button::Pause),
                4 => tab.load_the_rest(),
                _ => {}
            }
        }
        tab.load_the_rest();
        while tab.phase() == Phase::Paused {
            tab.press();
            tab.pass(1300.0);
        }
        tab.fall();
        prop_assert_eq!(tab.shared_run().fly(), tab.world());
    }
}
