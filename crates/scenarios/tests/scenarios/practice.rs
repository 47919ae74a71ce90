//! Practice.

use crate::harness::{Device, Tab};
use wingbeat_client::Action;
use wingbeat_client::activity::ActivityView;
use wingbeat_game::Phase;
use wingbeat_game::practice::flap_arc;
use wingbeat_sim::{Autopilot, Ruleset};

fn practising(device: &Device, ruleset: Ruleset, percent: u8) -> Tab {
    let mut tab = Tab::on(device, "");
    tab.choose(ruleset);
    tab.act(Action::Practise);
    tab.act(Action::PracticeSpeed(percent));
    tab
}

#[test]
fn a_slow_run_has_the_same_ticks_is_marked_sets_no_record_and_its_speed_is_remembered() {
    let mut tab = practising(&Device::default(), Ruleset::Classic, 50);
    let run = tab.plan(11);
    tab.fly_at(0.5, &run, 3000);
    let shared = tab.shared_run();
    assert_eq!((shared.practice, shared.level, shared.flaps), (true, run.level, run.flaps));
    assert_eq!((tab.playfield().score, tab.playfield().best, tab.playfield().medal), (11, 0, None));
    assert_eq!(tab.device.history().books[Ruleset::Classic].total().runs, 0);
    tab.reload();
    tab.act(Action::Practise);
    assert!(
        matches!(tab.view().activity, ActivityView::Practice(view) if view.speed_percent == 50)
    );
}

#[test]
fn each_failed_retry_goes_back_to_the_same_point_which_leaves_time_to_react_and_survive() {
    let device = Device::default();
    for (ruleset, pipes) in Ruleset::ALL.iter().flat_map(|&it| (2..9).map(move |pipes| (it, pipes)))
    {
        let mut tab = practising(&device, ruleset, 100);
        tab.score(pipes);
        let starts = [0; 3].map(|_| {
            tab.act(Action::RetryFromPipe);
            assert_eq!((tab.phase(), tab.playfield().countdown), (Phase::Paused, Some(3)));
            let start = tab.world();
            tab.pass(1300.0);
            tab.fall();
            assert_eq!(tab.shared_run().fly(), tab.world(), "its replay is still true");
            start
        });
        assert!(starts.len() == 3 && starts.iter().all(|start| *start == starts[0]));
        assert!(starts[0].score() + 2 >= pipes);

        let mut world = starts[0].clone();
        (0..20).for_each(|_| _ = world.step(false));
        let mut pilot = Autopilot::new(&world);
        while world.crash().is_none() && world.score() <= pipes {
            pilot.think(u32::MAX);
            world.step(pilot.flap_now(&world));
        }
        assert_eq!(world.crash(), None, "{ruleset} after {pipes}");
    }
}

#[test]
fn leftover_flapping_does_not_throw_away_a_run_that_can_be_retried() {
    let mut tab = practising(&Device::default(), Ruleset::Classic, 100);
    tab.score(2);
    for _ in 0..10 {
        tab.pass(300.0);
        tab.press();
    }
    assert_eq!(tab.phase(), Phase::Over);
    tab.pass(900.0);
    tab.press();
    tab.score(0);
    tab.pass(450.0);
    tab.press();
    assert_eq!(tab.phase(), Phase::Ready, "with nothing to retry, a restart is as quick as ever");
}

#[test]
fn there_is_no_retry_outside_practice() {
    let mut tab = Tab::new();
    tab.play(4);
    tab.act(Action::RetryFromPipe);
    assert_eq!(tab.phase(), Phase::Over);
}

#[test]
fn the_arc_peaks_as_high_as_a_flap_rises() {
    // 10 + 9 + … + 1 pixels.
    let peak = flap_arc(&Tab::new().world()).into_iter().map(|(_, y)| y).min();
    assert_eq!(peak, Some(-55));
}
