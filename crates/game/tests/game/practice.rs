use crate::harness::{Tab, run_of};
use wingbeat_game::messages::{Command, Mode, Phase};
use wingbeat_game::practice::flap_arc;
use wingbeat_sim::{Replay, Ruleset, solve};

const HALF_SPEED: Mode = Mode::Practice { speed_percent: 50 };

#[test]
fn a_slow_run_has_the_same_ticks_is_marked_and_sets_no_record() {
    let (run, mut tab) = (run_of(11), Tab::new());
    let outcome = tab.play(&run, HALF_SPEED);
    assert_eq!(outcome.replay, Replay { practice: true, ..run });
    assert_eq!((outcome.score, tab.game.best(), tab.game.medal()), (11, 0, None));
}

#[test]
fn a_retry_goes_back_before_the_last_pipe_and_its_replay_is_still_true() {
    for ruleset in Ruleset::ALL {
        let mut tab = Tab::new();
        let first = tab.play(&solve(ruleset, 42, 4).unwrap(), HALF_SPEED);
        tab.obey(Command::RetryFromPipe);
        assert_eq!((tab.game.phase(), tab.game.countdown()), (Phase::Paused, Some(3)));
        assert!((2..4).contains(&tab.game.score()), "{ruleset}: {}", tab.game.score());

        tab.pass(1300.0);
        let second = tab.fall();
        assert!(second.ticks < first.ticks);
        assert_eq!(second.replay.fly().tick(), second.ticks);
    }
}

#[test]
fn there_is_no_retry_outside_practice() {
    let mut tab = Tab::new();
    tab.play(&run_of(4), Mode::Solo);
    tab.obey(Command::RetryFromPipe);
    assert_eq!(tab.game.phase(), Phase::Over);
}

#[test]
fn the_arc_peaks_as_high_as_a_flap_rises() {
    // 10 + 9 + … + 1 pixels.
    let peak = flap_arc(Ruleset::Classic).into_iter().map(|(_, y)| y).reduce(f64::min);
    assert_eq!(peak, Some(-55.0));
}
