//! The model itself.

use wingbeat_difficulty::{Pilot, Report, SCORE_CAP};
use wingbeat_sim::{Level, Ruleset};

const STEADY: Pilot = Pilot { error_ms: 15.0, runs: 40, seed: 1 };

fn level(course: &str) -> Level {
    format!("par = 20\nfinish = 1200\ncourse = [{course}]").parse().unwrap()
}

#[test]
fn classic_turns_a_beginner_away() {
    let beginner = Pilot { error_ms: 70.0, runs: 500, seed: 1 }.on_ruleset(Ruleset::Classic);
    assert!(beginner.median == 1 && (0.33..0.45).contains(&beginner.no_pipe), "{beginner:?}");
    let expert = Pilot { runs: 300, ..STEADY }.on_ruleset(Ruleset::Classic);
    assert!((8..=12).contains(&expert.median) && expert.no_pipe < 0.01, "{expert:?}");
}

#[test]
fn the_seed_decides_the_report() {
    let report = |seed| Pilot { error_ms: 70.0, runs: 200, seed }.on_ruleset(Ruleset::Classic);
    assert_eq!(report(1), report(1));
    assert_ne!(report(1), report(2));
}

#[test]
fn a_flawless_run_ends() {
    let flawless = Pilot { error_ms: 0.0, runs: 1, seed: 1 };
    assert_eq!(flawless.on_ruleset(Ruleset::Drift).median, SCORE_CAP);
}

#[test]
fn it_aims_for_where_a_gap_will_be() {
    let mover = level("{ pipe = 600, gap = [60, 210], to = [270, 420], every = 500 }");
    let gate = level("{ gate = 600, gap = [240, 390], to = [100, 100], every = 400 }");
    assert_eq!([mover, gate].map(|it| STEADY.on_level(&it).finished), [1.0; 2]);
}

#[test]
fn it_allows_for_other_air() {
    let light = level(
        "{ light = 300, length = 800, percent = 50 },
         { tunnel = 600, length = 400, gap = [130, 310] }",
    );
    assert_eq!(STEADY.on_level(&light).finished, 1.0);
}

#[test]
fn a_shut_wall_stops_every_run() {
    let report = STEADY.on_level(&level("{ pipe = 600, gap = [200, 200] }"));
    assert_eq!(report, Report { runs: 40, median: 0, no_pipe: 1.0, finished: 0.0 });
}

#[test]
fn odd_settings_still_give_a_report() {
    let none = Pilot { runs: 0, ..STEADY }.on_ruleset(Ruleset::Breeze);
    assert_eq!(none, Report { runs: 0, median: 0, no_pipe: 0.0, finished: 0.0 });
    for error_ms in [f64::NAN, f64::INFINITY, -70.0] {
        assert_eq!(Pilot { error_ms, ..STEADY }.on_ruleset(Ruleset::Classic).runs, 40);
    }
}
