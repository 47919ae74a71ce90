//! The days' levels.

use std::collections::BTreeSet;
use wingbeat_difficulty::Pilot;
use wingbeat_journey::{DailyId, KnownLevel, SKIES, UnknownLevel, world_of};
use wingbeat_sim::Level;

fn a_year() -> impl Iterator<Item = DailyId> {
    (1..=365).filter_map(DailyId::numbered)
}

/// Such as "Gate", "Air(Fast)" or "Pipe that moves".
fn kinds_of_piece(id: DailyId) -> BTreeSet<String> {
    let pieces = id.level().blueprint().unwrap().pieces.into_iter();
    pieces.map(|it| format!("{:?}{}", it.kind, it.swing.map_or("", |_| " that moves"))).collect()
}

/// The share of runs that finish each of a year's levels of this difficulty, from the least.
fn shares_finished(difficulty: u8, error_ms: f64, runs: u32) -> Vec<f64> {
    let ids = a_year().filter(|id| id.difficulty() == difficulty);
    let mut shares = Vec::from_iter(
        ids.map(|id| Pilot { error_ms, runs, seed: 1 }.on_level(&id.level()).finished),
    );
    shares.sort_by(f64::total_cmp);
    shares
}

#[test]
fn the_first_is_that_of_monday_2026_12_28_and_sunday_is_the_hardest() {
    let [first, sunday, monday] = [20_815, 20_821, 20_822].map(DailyId::on);
    assert_eq!(
        [first, sunday, monday].map(|id| (id.number(), id.difficulty())),
        [(1, 1), (7, 7), (8, 1)]
    );
    assert_eq!(
        (DailyId::on(0), first.day(), sunday.level()),
        (first, 20_815, Level::generate(7, 7))
    );
}

#[test]
fn ids_are_read_written_and_told_from_their_levels() {
    for text in ["daily-1", "daily-365", "2-3"] {
        let id: KnownLevel = text.parse().unwrap();
        assert_eq!((id.to_string(), KnownLevel::of(&id.level())), (text.into(), Some(id)));
    }
    assert_eq!(KnownLevel::parse_on("daily", 20_826), "daily-12".parse());
    for text in ["daily", "daily-", "daily-0", "daily--1", "daily-99999999999", "6-1"] {
        assert_eq!(text.parse::<KnownLevel>(), Err(UnknownLevel));
    }
    assert_eq!(KnownLevel::of(&Level::generate(1, 2)), None);
}

#[test]
fn any_two_weeks_use_every_kind_of_piece_and_no_day_is_in_the_world_of_the_last() {
    let days = Vec::from_iter(a_year());
    for pair in days.windows(2).map(|pair| [pair[0].level(), pair[1].level()]) {
        assert_ne!(world_of(&pair[0]).unwrap(), world_of(&pair[1]).unwrap());
        assert!(SKIES.contains(&pair[0].sky()));
    }
    let kinds = Vec::from_iter(days.into_iter().map(kinds_of_piece));
    for two_weeks in kinds.windows(14) {
        let mut used = BTreeSet::from_iter(two_weeks.iter().flatten().map(String::as_str));
        used.remove("Tunnel that moves");
        assert_eq!(used.len(), 11, "four walls, berries and six airs: {used:?}");
    }
}

#[test]
fn a_beginner_finishes_a_mondays_level() {
    assert!(shares_finished(1, 70.0, 15)[26] >= 0.4);
}

#[test]
fn a_practised_player_finishes_each_sundays_level_now_and_then() {
    let shares = shares_finished(7, 30.0, 50);
    assert!(shares[0] >= 0.01 && (0.05..=0.4).contains(&shares[26]), "{shares:?}");
}
