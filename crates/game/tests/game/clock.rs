//! From presses and frames to ticks.

use crate::harness::{Tab, flying, run_of};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use wingbeat_game::messages::{Command, Mode, Phase};
use wingbeat_sim::{Ruleset, solve};

const TICK: f64 = 1000.0 / 120.0;

#[test]
fn the_same_presses_fly_the_same_run_on_any_screen() {
    for ruleset in Ruleset::ALL {
        let run = solve(ruleset, 7, 12).unwrap();
        for hertz in [24.0, 30.0, 59.94, 60.0, 90.0, 144.0, 240.0] {
            let mut tab = Tab::new();
            tab.hertz = hertz;
            let outcome = tab.play(&run, Mode::Solo);
            assert_eq!((outcome.score, &outcome.replay), (12, &run), "{ruleset} at {hertz} Hz");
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
    let after_stall = stalled.frame_after(3000.0);
    assert_eq!(after_stall.camera, smooth.frame_after(1000.0 / 60.0).camera);
    assert_eq!(stalled.game.phase(), Phase::Playing);
}

#[test]
fn a_press_between_frames_takes_its_own_tick_and_shows_in_the_next_frame() {
    let mut tab = flying();
    tab.pass(600.0);
    let before = tab.bird_y();
    tab.now += 1.5 * TICK;
    tab.press();
    let at_press = tab.bird_y();
    assert_eq!(tab.flaps(), [0, 73]);
    assert!(tab.frame_after(1.0).bird.unwrap().y < at_press);
    assert!(before < at_press + 2.0, "it fell until the press");
}

#[test]
fn a_press_that_arrives_after_a_frame_goes_back_to_its_tick() {
    let (mut late, mut prompt) = (flying(), flying());
    prompt.pass(57.5 * TICK);
    prompt.press();
    prompt.pass(2.6 * TICK);
    late.pass(60.1 * TICK);
    late.obey(Command::Press { at: 57.5 * TICK });
    assert_eq!(late.flaps(), [0, 57]);
    assert!((late.bird_y() - prompt.bird_y()).abs() < 1e-6);
}

#[test]
fn a_rounded_time_stamp_goes_back_two_frames_at_most() {
    let mut tab = flying();
    tab.pass(600.0);
    tab.obey(Command::Press { at: 500.0 });
    assert_eq!(tab.flaps(), [0, 67]);
}

#[test]
fn a_time_stamp_from_the_future_counts_as_now() {
    let mut tab = flying();
    tab.pass(30.5 * TICK);
    tab.obey(Command::Press { at: 1e9 });
    assert_eq!(tab.flaps(), [0, 30]);
}

#[test]
fn two_presses_inside_one_tick_are_two_flaps() {
    let mut tab = flying();
    tab.pass(30.2 * TICK);
    tab.press();
    tab.press();
    assert_eq!(tab.fall().replay.flaps, [0, 30, 31]);
}

#[test]
fn each_pipe_scores_once() {
    let mut tab = Tab::new();
    tab.play(&run_of(40), Mode::Solo);
    let points = tab.cues().into_iter().filter(|cue| *cue == wingbeat_game::messages::Cue::Point);
    assert_eq!(points.count(), 40);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    /// Frames of any length, presses of any lateness, and pauses among them.
    #[test]
    fn the_replay_always_gives_the_result_that_was_shown(
        events in prop::collection::vec((0.0..160.0, 0..12, 0.0..60.0), 0..120),
    ) {
        let mut tab = flying();
        for (gap, action, lateness) in events {
            tab.frame_after(gap);
            match action {
                _ if tab.game.phase() == Phase::Over => break,
                0..3 => tab.obey(Command::Press { at: tab.now - lateness }),
                3 => tab.obey(Command::TogglePause),
                _ => {}
            }
        }
        while tab.game.phase() == Phase::Paused {
            tab.press();
            tab.pass(1300.0);
        }
        let outcome = tab.fall();
        let (replay, world) = wingbeat_sim::Replay::verify(&outcome.replay.to_code()).unwrap();
        prop_assert_eq!(replay, outcome.replay);
        prop_assert_eq!((world.score(), world.tick()), (tab.game.score(), outcome.ticks));
    }
}
