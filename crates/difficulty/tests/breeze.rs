//! Breeze starts kind and tightens.

use wingbeat_difficulty::Pilot;
use wingbeat_sim::Ruleset;

#[test]
fn a_beginner_gets_going() {
    let report = Pilot { error_ms: 70.0, runs: 400, seed: 1 }.on_ruleset(Ruleset::Breeze);
    assert!((10..=25).contains(&report.median) && report.no_pipe < 0.03, "{report:?}");
}

#[test]
fn a_good_players_run_still_ends() {
    let report = Pilot { error_ms: 15.0, runs: 60, seed: 1 }.on_ruleset(Ruleset::Breeze);
    assert!((50..=150).contains(&report.median), "{report:?}");
}
