//! The history, and its way through a backup file.

use crate::harness::run_of;
use wingbeat_game::messages::{Mode, Outcome};
use wingbeat_game::records::{Backup, BackupError, History, Player, Tally, calendar};
use wingbeat_game::save::PerRuleset;
use wingbeat_game::storage::Document;
use wingbeat_sim::{Replay, Ruleset};

const HISTORY_V1: &str = include_str!("../fixtures/history-v1.json");
const PLAYER_V1: &str = include_str!("../fixtures/player-v1.json");
const BACKUP_V1: &str = include_str!("../fixtures/backup-v1.json");
const DAY: u32 = 20_800;

fn outcome(replay: Replay, mode: Mode) -> Outcome {
    let world = replay.fly();
    Outcome { replay, mode, score: world.score(), ticks: world.tick(), new_best: false }
}

fn history_of(scores: &[u32], start: u64) -> History {
    let mut history = History::default();
    for (at, &score) in (start..).zip(scores) {
        history.record(&outcome(run_of(score), Mode::Solo), at);
    }
    history
}

fn best_scores(history: &History) -> Vec<u32> {
    history.books.classic.best.iter().map(|run| run.score).collect()
}

#[test]
fn runs_pipes_and_medals_add_up_and_practice_leaves_no_trace() {
    let mut history = history_of(&[3, 0, 12, 21, 10], 1);
    history.record(&outcome(run_of(30), Mode::Practice { speed_percent: 50 }), 9);
    assert_eq!(history.books.classic.total(), Tally { runs: 5, pipes: 46, medals: [2, 1, 0, 0] });
    assert_eq!(best_scores(&history), [21, 12, 10, 3]);
    assert_eq!(history.books.drift.total().runs, 0);
}

#[test]
fn storage_stops_growing_and_keeps_the_best_run() {
    let (mut history, poor) = (history_of(&[9], 1_000_000), outcome(run_of(1), Mode::Solo));
    let sizes = [1_001_000, 1_002_000].map(|start| {
        (start..start + 200).for_each(|at| history.record(&poor, at));
        history.to_text().len()
    });
    assert_eq!(sizes[0], sizes[1]);
    assert_eq!(best_scores(&history), [9, 1, 1, 1, 1]);
}

#[test]
fn importing_merges_and_a_second_import_changes_nothing() {
    let (mut here, there) = (history_of(&[2, 5], 1), history_of(&[7, 1, 1], 100));
    here.import(there.clone());
    assert_eq!((here.books.classic.total().runs, best_scores(&here)), (5, vec![7, 5, 2, 1, 1]));
    let merged = here.clone();
    here.import(there);
    here.import(merged.clone());
    assert_eq!(here, merged);
}

#[test]
fn a_daily_run_belongs_to_the_day_on_which_it_began() {
    let mut history = History::default();
    let after_midnight = u64::from(DAY + 1) * 86_400_000 + 5;
    assert_eq!(calendar::day_of(after_midnight), DAY + 1);
    for pipes in [2, 4, 3] {
        history.record(&outcome(run_of(pipes), Mode::Daily { day: DAY }), after_midnight);
    }
    assert_eq!(history.daily_best(Ruleset::Classic, DAY).map(|run| run.score), Some(4));
    assert_eq!(history.daily_best(Ruleset::Classic, DAY + 1), None);
}

#[test]
fn a_streak_breaks_only_once_a_whole_day_is_missed() {
    let mut history = History::default();
    for day in [DAY - 4, DAY - 2, DAY - 1, DAY] {
        history.record(&outcome(run_of(0), Mode::Daily { day }), 1);
    }
    assert_eq!([DAY, DAY + 1, DAY + 2].map(|today| history.streak(today)), [3, 3, 0]);
}

#[test]
fn the_countdown_reads_as_a_clock() {
    let left = |time| calendar::duration(calendar::until_next_day(time));
    assert_eq!([0, 82_800_000, 86_395_000].map(left), ["24:00:00", "1:00:00", "0:05"]);
}

#[test]
fn each_document_of_version_1_opens_whole() {
    let history = History::parse(HISTORY_V1).unwrap();
    assert_eq!(history.books.classic.total(), Tally { runs: 3, pipes: 130, medals: [0, 0, 0, 1] });
    assert_eq!(best_scores(&history), [120, 6, 4]);
    assert_eq!(history.books.drift.recent.iter().map(|run| run.score).collect::<Vec<_>>(), [3]);
    assert_eq!(history.daily_best(Ruleset::Drift, DAY).map(|run| run.score), Some(3));
    assert_eq!(history.streak(DAY), 2);

    let player = Player::parse(PLAYER_V1).unwrap();
    assert_eq!(player.name.as_deref(), Some("小鸟"));
    assert_eq!(player.secret.as_deref(), Some("0123456789abcdef0123456789abcdef"));

    let best = PerRuleset { classic: 120, drift: 3 };
    assert_eq!(Backup::parse(BACKUP_V1), Ok(Backup::new(best, history, player)));
}

#[test]
fn a_backup_survives_being_saved_again_by_an_editor() {
    let backup = Backup::parse(BACKUP_V1).unwrap();
    assert_eq!(Backup::parse(&backup.to_text()).as_ref(), Ok(&backup));
    assert_eq!(Backup::parse(&BACKUP_V1.replace('\n', "\r\n")), Ok(backup));
}

#[test]
fn a_bad_backup_is_refused_with_its_cause() {
    let deep = format!("{{\"wingbeat-backup\":{}", "[".repeat(100_000));
    for (text, error) in [
        (String::new(), BackupError::NotABackup),
        (HISTORY_V1.into(), BackupError::NotABackup),
        (BACKUP_V1[..300].into(), BackupError::Damaged),
        (BACKUP_V1.replace("\"score\": 6", "\"score\": 7"), BackupError::Damaged),
        (BACKUP_V1.replacen("\"version\": 1", "\"version\": 2", 1), BackupError::TooNew),
        (deep, BackupError::Damaged),
        (" ".repeat(4_000_001), BackupError::TooLarge),
    ] {
        assert_eq!(Backup::parse(&text).err(), Some(error), "{:.60}", text);
    }
}

#[test]
fn an_import_never_costs_a_player_their_published_name() {
    let named = Player::parse(PLAYER_V1).unwrap();
    let mut newcomer = Player::default();
    assert!(newcomer.adopt(named.clone()));
    assert_eq!(newcomer, named);

    let mut other = named.clone();
    (other.secret, other.name) = (Some("f".repeat(32)), Some("Wren".into()));
    assert!(!other.adopt(named));
    assert_eq!(other.name.as_deref(), Some("Wren"));
}
