//! The way from one screen to the next.

use crate::harness::{Tab, flying, run_of};
use wingbeat_game::medal::Medal;
use wingbeat_game::messages::{Command, Cue, Mode, Notice, Phase};
use wingbeat_game::settings::Settings;
use wingbeat_sim::Ruleset;

fn seeds(tab: &Tab) -> Vec<u64> {
    tab.all(|notice| if let Notice::Ready { seed, .. } = notice { Some(*seed) } else { None })
}

#[test]
fn one_button_goes_round_the_whole_loop_on_a_new_course_each_time() {
    let mut tab = flying();
    tab.fall();
    tab.pass(1000.0);
    tab.press();
    let phases =
        tab.all(|it| if let Notice::Screen { phase, .. } = it { Some(*phase) } else { None });
    assert_eq!(phases, [Phase::Title, Phase::Ready, Phase::Playing, Phase::Over, Phase::Ready]);
    assert_eq!(tab.cues(), [Cue::Swoosh, Cue::Flap, Cue::Hit, Cue::GameOver, Cue::Swoosh]);
    assert_eq!(seeds(&tab), [2, 3]);
}

#[test]
fn presses_are_ignored_for_four_tenths_of_a_second_after_a_crash() {
    let mut tab = flying();
    tab.fall();
    tab.pass(399.0);
    tab.press();
    assert_eq!(tab.game.phase(), Phase::Over);
    tab.pass(2.0);
    tab.press();
    tab.press();
    assert_eq!(tab.game.phase(), Phase::Playing);
}

#[test]
fn leaving_the_page_pauses_and_play_resumes_in_place_after_a_countdown() {
    let mut tab = flying();
    tab.pass(300.0);
    tab.game.look_away();
    let paused_at = tab.bird_y();
    assert!(!tab.game.is_moving());

    tab.now += 60_000.0;
    tab.press();
    let mut counted = Vec::new();
    while tab.game.phase() == Phase::Paused {
        counted.extend(tab.game.countdown());
        tab.frame_after(16.0);
    }
    counted.dedup();
    assert_eq!(counted, [3, 2, 1]);
    assert_eq!((tab.bird_y(), tab.flaps()), (paused_at, vec![0]));
}

#[test]
fn leaving_during_the_countdown_stops_it() {
    let mut tab = flying();
    tab.obey(Command::TogglePause);
    tab.obey(Command::TogglePause);
    tab.pass(500.0);
    tab.game.look_away();
    tab.pass(5000.0);
    assert_eq!((tab.game.phase(), tab.game.countdown()), (Phase::Paused, None));
}

#[test]
fn the_board_comes_to_rest_and_needs_no_more_frames() {
    let mut tab = flying();
    tab.fall();
    while tab.game.is_moving() {
        tab.frame_after(16.0);
    }
    assert_eq!(tab.frame_after(0.0), tab.frame_after(16.0));
}

#[test]
fn a_best_score_belongs_to_its_ruleset_and_must_be_beaten() {
    let mut tab = Tab::new();
    let new_bests = [0, 3, 3, 2, 4].map(|pipes| tab.play(&run_of(pipes), Mode::Solo).new_best);
    assert_eq!(new_bests, [false, true, false, false, true]);
    assert_eq!(tab.game.best(), 4);
    tab.game.choose_ruleset(Ruleset::Drift);
    assert_eq!(tab.game.best(), 0);
}

#[test]
fn a_run_that_is_left_for_the_title_still_counts() {
    let (run, mut tab) = (run_of(9), Tab::new());
    tab.get_ready(&run, Mode::Solo);
    tab.fly_until(&run, 560);
    tab.obey(Command::TogglePause);
    tab.obey(Command::ShowTitle);
    let outcome = tab.fall();
    assert_eq!((outcome.score, outcome.replay.fly().score(), tab.game.best()), (3, 3, 3));
    assert!(!tab.cues().contains(&Cue::Hit));
}

#[test]
fn medals_come_at_each_ten_up_to_forty() {
    let names = [9, 10, 19, 20, 30, 39, 40, 500].map(|it| Medal::for_score(it).map(Medal::name));
    let expected = ["", "bronze", "bronze", "silver", "gold", "gold", "platinum", "platinum"];
    assert_eq!(names.map(Option::unwrap_or_default), expected);
}

#[test]
fn an_offered_seed_replaces_a_waiting_course_but_not_one_under_way() {
    let offer = |seed| Command::OfferSeed { ruleset: Ruleset::Classic, seed };
    let mut tab = Tab::new();
    tab.press();
    tab.obey(offer(100));
    tab.press();
    tab.obey(offer(200));
    assert_eq!(tab.fall().replay.seed, 100);
    tab.pass(500.0);
    tab.press();
    assert_eq!(seeds(&tab), [2, 100, 200]);
}

#[test]
fn runs_that_end_before_the_history_has_loaded_are_handed_over_once() {
    let mut tab = Tab::new();
    let early = tab.play(&run_of(2), Mode::Solo);
    tab.obey(Command::SendMissedRuns);
    tab.play(&run_of(1), Mode::Solo);
    tab.obey(Command::SendMissedRuns);
    let missed =
        tab.all(|it| if let Notice::MissedRun(run) = it { Some(run.clone()) } else { None });
    assert_eq!(missed, [early]);
}

#[test]
fn the_autopilot_flies_behind_the_title_and_sets_no_record() {
    let mut tab = Tab::new();
    tab.pass(120_000.0);
    let (earlier, later) = (tab.frame_after(0.0), tab.frame_after(16.0));
    assert!(later.camera > earlier.camera && later.pipes.iter().any(Option::is_some));
    assert_eq!((tab.game.score(), tab.game.best(), tab.cues()), (0, 0, vec![]));

    tab.game.set_reduced_motion(true);
    tab.pass(5000.0);
    assert!(tab.frame_after(0.0).pipes.iter().all(Option::is_none));
}

#[test]
fn the_guide_goes_from_above_the_gap_to_below_it_and_only_when_asked() {
    let heights = |guide_tone| {
        let mut tab = flying();
        tab.obey(Command::ChangeSettings(Settings { guide_tone, ..Settings::default() }));
        tab.pass(200.0);
        tab.press();
        tab.fall();
        tab.all(|notice| if let Notice::Guide(above) = notice { Some(*above) } else { None })
    };
    assert!(heights(false).is_empty());
    let heights = heights(true);
    assert!(heights[8] > 0 && *heights.last().unwrap() < 0, "{heights:?}");
}
