//! The history, and its way through a backup file.

use crate::harness::{DAY, Device, NOON, TODAY, Tab, run_of};
use wingbeat_client::Action;
use wingbeat_client::activity::ActivityView;
use wingbeat_client::dialog::{BackupAction, DialogView, HistoryView};
use wingbeat_client::records::{Backup, BackupError, History, Player, ScoredRun, Tally};
use wingbeat_game::Species;
use wingbeat_shell::effect::Effect;
use wingbeat_shell::event::Event;
use wingbeat_shell::storage::{Document, StorageError};
use wingbeat_sim::Ruleset::{Classic, Drift};
use wingbeat_sim::{daily_seed, solve};

const HISTORY_V1: &str = include_str!("../fixtures/history-v1.json");
const PLAYER_V1: &str = include_str!("../fixtures/player-v1.json");
const BACKUP_V1: &str = include_str!("../fixtures/backup-v1.json");

fn history_of(scores: &[u32], start: u64) -> History {
    let mut history = History::default();
    (start..)
        .zip(scores)
        .for_each(|(at, &score)| history.record(&scored(run_of(score), at), TODAY));
    history
}

fn best_scores(history: &History) -> Vec<u32> {
    history.books[Classic].best.iter().map(|run| run.score).collect()
}

fn dialog(tab: &mut Tab) -> HistoryView {
    tab.act(Action::OpenHistory);
    let Some(DialogView::History(view)) = tab.view().dialog else { panic!("it is not open") };
    view
}

#[test]
fn runs_pipes_and_medals_add_up() {
    let history = history_of(&[3, 0, 12, 21, 10], 1);
    assert_eq!(history.books[Classic].total(), Tally { runs: 5, pipes: 46, medals: [2, 1, 0, 0] });
    assert_eq!(
        (best_scores(&history), history.books[Drift].total().runs),
        (vec![21, 12, 10, 3], 0)
    );
}

#[test]
fn storage_stops_growing_and_keeps_the_best_run() {
    let (mut history, poor) = (history_of(&[9], 1_000_000), run_of(1));
    let sizes = [1_001_000, 1_002_000].map(|start| {
        (start..start + 200).for_each(|at| history.record(&scored(poor.clone(), at), TODAY));
        history.to_text().len()
    });
    assert_eq!((sizes[0], best_scores(&history)), (sizes[1], vec![9, 1, 1, 1, 1]));
}

#[test]
fn importing_merges_and_a_second_import_changes_nothing() {
    let (mut here, there) = (history_of(&[2, 5], 1), history_of(&[7, 1, 1], 100));
    here.import(there.clone(), TODAY);
    assert_eq!((here.books[Classic].total().runs, best_scores(&here)), (5, vec![7, 5, 2, 1, 1]));
    let merged = here.clone();
    here.import(there, TODAY);
    here.import(merged.clone(), TODAY);
    assert_eq!(here, merged);
}

#[test]
fn a_streak_breaks_only_once_a_whole_day_is_missed() {
    let mut history = History::default();
    for ago in [4, 2, 1, 0] {
        let run = solve(Classic, daily_seed(Classic, TODAY - ago), 0).unwrap();
        history.record(&scored(run, NOON - u64::from(ago) * DAY), TODAY);
    }
    assert_eq!([TODAY, TODAY + 1, TODAY + 2].map(|today| history.streak(today)), [3, 3, 0]);
}

#[test]
fn each_document_of_version_1_opens_whole() {
    let history = History::parse(HISTORY_V1).unwrap();
    assert_eq!(history.books[Classic].total(), Tally { runs: 3, pipes: 130, medals: [0, 0, 0, 1] });
    assert_eq!(best_scores(&history), [120, 6, 4]);
    assert_eq!(history.books[Drift].recent.iter().map(|run| run.score).collect::<Vec<_>>(), [3]);
    assert_eq!(
        (history.daily_best(Drift, TODAY).map(|run| run.score), history.streak(TODAY)),
        (Some(3), 2)
    );
    assert_eq!(History::parse(&history.to_text()).as_ref(), Ok(&history));

    let player = Player::parse(PLAYER_V1).unwrap();
    assert_eq!(player.name.as_deref(), Some("小鸟"));
    assert_eq!(player.secret.as_deref(), Some("0123456789abcdef0123456789abcdef"));
    let (backup, wanted) =
        (Backup::parse(BACKUP_V1).unwrap(), Backup::new(Default::default(), history, player));
    assert_eq!(
        (backup.best, backup.history, backup.player),
        (wanted.best, wanted.history, wanted.player)
    );
}

#[test]
fn a_backup_merges_as_an_editor_saves_it_and_can_be_copied_out_again() {
    let mut tab = Tab::new();
    tab.play(2);
    assert_eq!(
        tab.import(&format!("\u{feff}{}", BACKUP_V1.replace('\n', "\r\n"))),
        "Imported, and merged with what was here."
    );
    tab.back_up(BackupAction::Copy);
    let Some(Effect::Copy(copied)) = tab.effects.pop() else { panic!() };
    tab.send(Event::Copied(true));
    assert!(tab.backup_status().unwrap().starts_with("Backup copied."));

    let mut elsewhere = Tab::new();
    elsewhere.import(&copied.spell(&|_| String::new()));
    assert_eq!(
        dialog(&mut elsewhere).best.iter().map(|run| run.score).collect::<Vec<_>>(),
        [120, 6, 4, 2]
    );
    assert_eq!((elsewhere.playfield().best, dialog(&mut elsewhere).total.runs), (120, 4));
}

#[test]
fn a_backup_has_a_paused_run_which_counts_once_however_it_goes_on() {
    let mut tab = Tab::new();
    tab.play(3);
    tab.pass(450.0);
    tab.press();
    let run = tab.fly_past(13);
    tab.reload();
    let (backup, mut elsewhere) = (tab.export(), Tab::new());
    assert_eq!(elsewhere.import(&backup), "Imported, and merged with what was here.");
    assert_eq!((elsewhere.playfield().best, dialog(&mut elsewhere).recent), (13, vec![3, 13]));

    tab.act(Action::ResumeRun);
    tab.pass(1210.0);
    tab.finish(&run);
    elsewhere.import(&tab.export());
    let HistoryView { total, recent, best, .. } = dialog(&mut elsewhere);
    assert_eq!((total.runs, total.pipes, recent, best.len()), (2, 18, vec![3, 15], 2));
}

#[test]
fn a_paused_run_that_comes_back_in_its_own_backup_counts_once() {
    let mut tab = Tab::new();
    tab.press();
    tab.fly_past(2);
    tab.reload();
    let backup = tab.export();
    tab.import(&backup);
    tab.act(Action::Close);
    assert_eq!(tab.view().activity, ActivityView::Title(None));
    tab.play(1);
    assert_eq!(tab.device.history().books[Classic].total().runs, 2);
}

#[test]
fn runs_on_a_clock_that_has_stopped_are_all_kept() {
    let mut history = History::default();
    [2, 1, 3].into_iter().for_each(|score| history.record(&scored(run_of(score), NOON), TODAY));
    assert_eq!(best_scores(&history), [3, 2, 1]);
}

#[test]
fn a_backup_of_version_3_brings_its_bird_if_it_was_earned() {
    let text = include_str!("../fixtures/backup-v3.json").trim();
    assert_eq!(Backup::parse(text).unwrap().to_text(), text);
    for (name, bird) in [("chick", Species::Chick), ("phoenix", Species::Bird)] {
        let mut tab = Tab::new();
        tab.import(&text.replace("chick", name));
        assert_eq!(tab.view().species, bird);
        assert_eq!(Backup::parse(&tab.export()).unwrap().bird, Some(bird));
    }
}

#[test]
fn a_bad_backup_is_refused_with_its_cause_and_changes_nothing() {
    let with = |pointer: &str, value: u64| {
        let mut backup: serde_json::Value = serde_json::from_str(BACKUP_V1).unwrap();
        let device = backup["history"]["device"].to_string();
        *backup.pointer_mut(&pointer.replace("DEVICE", &device)).unwrap() = value.into();
        backup.to_string()
    };
    for (text, error) in [
        (String::new(), BackupError::NotABackup),
        (HISTORY_V1.into(), BackupError::NotABackup),
        (BACKUP_V1[..300].into(), BackupError::Damaged),
        (format!("{{\"wingbeat-backup\":{}", "[".repeat(100_000)), BackupError::Damaged),
        (BACKUP_V1.replace("0123456789abcdef0", "秘密"), BackupError::Damaged),
        (with("/version", 5), BackupError::TooNew),
        (" ".repeat(4_000_001), BackupError::TooLarge),
        (with("/history/books/classic/best/1/score", 7), BackupError::Impossible),
        (with("/history/books/classic/best/1/at", 1 << 60), BackupError::Impossible),
        (with("/history/books/classic/recent/0/score", 911), BackupError::Impossible),
        (
            with("/history/books/classic/tallies/DEVICE/runs", 10u64.pow(15)),
            BackupError::Impossible,
        ),
        (
            with("/history/books/classic/tallies/DEVICE/pipes", 10u64.pow(15)),
            BackupError::Impossible,
        ),
        (with("/history/books/classic/tallies/DEVICE/medals/0", 9), BackupError::Impossible),
        (
            with("/history/books/classic/recent/0/score", 911)
                .replace(r#""best":{"classic":120"#, r#""best":{"classic":911"#),
            BackupError::Impossible,
        ),
        (with("/history/days/0", 4_000_000_000), BackupError::Impossible),
    ] {
        assert_eq!(Backup::parse(&text).err(), Some(error), "{text:.600}");
        let mut tab = Tab::new();
        assert!(tab.import(&text).ends_with("Nothing was changed."));
        assert!(tab.device.storage.items.borrow().is_empty());
    }

    let mut tab = Tab::new();
    assert!(
        tab.import(&with("/best/classic", 911))
            .ends_with("Its best of 911 has no run to show for it, and was left out.")
    );
    assert_eq!(tab.playfield().best, 120);
}

#[test]
fn a_stored_secret_that_no_server_takes_gives_way_to_a_good_backup() {
    let device = Device::holding(Player::KEY, r#"{"version":1,"secret":"秘密","name":"Ada"}"#);
    Tab::on(&device, "").import(BACKUP_V1);
    assert_eq!(device.storage.text(Player::KEY).unwrap(), PLAYER_V1.trim());
}

#[test]
fn an_import_that_could_not_be_stored_says_so() {
    for (trouble, word) in [(StorageError::Full, "full"), (StorageError::Blocked, "blocked")] {
        let device = Device::default();
        device.storage.trouble.set(Some(trouble));
        let said = Tab::on(&device, "").import(BACKUP_V1);
        assert!(said.contains(word) && !said.contains("Imported"), "{said}");
    }
}

#[test]
fn an_import_never_costs_a_player_their_published_name() {
    let mut tab = Tab::named(&Device::online());
    assert!(tab.import(BACKUP_V1).ends_with("This browser keeps its own leaderboard name."));
    assert!(tab.device.storage.text(Player::KEY).unwrap().contains("Ada"));
}

fn scored(run: wingbeat_sim::Replay, began: u64) -> ScoredRun {
    ScoredRun::new(wingbeat_game::EndlessCourse::of(&run.level).unwrap(), run.flaps, began)
}
