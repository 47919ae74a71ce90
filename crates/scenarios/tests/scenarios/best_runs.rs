//! The player's best run on each level.

use crate::harness::{Device, Tab, english};
use wingbeat_client::activity::ActivityView;
use wingbeat_client::dialog::DialogView;
use wingbeat_client::records::{Backup, BackupError, History};
use wingbeat_client::{Action, LevelAction};
use wingbeat_journey::LevelId;
use wingbeat_shell::playfield::Mode;
use wingbeat_shell::storage::Document;
use wingbeat_sim::Replay;

const HISTORY_V4: &str = include_str!("../fixtures/history-v4.json");
const BACKUP_V4: &str = include_str!("../fixtures/backup-v4.json");

fn first_flaps(flaps: usize) -> Replay {
    let mut run = LevelId::default().three_star_run().clone();
    run.flaps.truncate(flaps);
    run
}

fn fly(device: &Device, run: &Replay) {
    Tab::on(device, "?level=1-1").finish(run);
}

/// By the link that the viewer shares.
fn best(device: &Device, level: &str) -> Option<Replay> {
    let mut tab = Tab::on(device, &format!("?level={level}"));
    let is_offered = tab.view().activity == ActivityView::Journey(true);
    tab.act(Action::Level(LevelAction::WatchBest));
    assert_eq!(tab.playfield().mode == Mode::Watch, is_offered);
    is_offered.then(|| tab.shared_run())
}

#[test]
fn the_best_run_is_kept_to_watch_and_share_and_once_it_is_a_finish_to_race() {
    let device = Device::default();
    let ghosts = || Tab::on(&device, "?level=1-1").scene().ghosts.len();
    assert_eq!(best(&device, "1-1"), None);
    [8, 3].into_iter().for_each(|flaps| fly(&device, &first_flaps(flaps)));
    assert_eq!((best(&device, "1-1"), ghosts()), (Some(first_flaps(8)), 0));
    [99, 12].into_iter().for_each(|flaps| fly(&device, &first_flaps(flaps)));
    assert_eq!((best(&device, "1-1"), ghosts()), (Some(first_flaps(99)), 1));
}

#[test]
fn a_shared_run_says_which_level_it_is() {
    let mut tab = Tab::on(&Device::default(), "?level=1-1");
    tab.finish(&first_flaps(99));
    tab.act(Action::OpenShare);
    let Some(DialogView::Share(share)) = tab.view().dialog else { panic!("no run") };
    assert!(english(&share.message).ends_with("flaps in Wingbeat, 1-1 First Flight?"));
}

#[test]
fn a_backup_carries_the_better_run_and_a_false_one_gives_way() {
    let [home, away, cheat] = [(); 3].map(|()| Device::default());
    fly(&home, &first_flaps(8));
    fly(&away, &first_flaps(3));
    let backup = Tab::on(&home, "").export();
    Tab::on(&away, "").import(&backup);
    assert_eq!(best(&away, "1-1"), Some(first_flaps(8)));

    Tab::on(&cheat, "").import(&backup.replace(r#""merit":"#, r#""merit":99"#));
    assert_eq!(best(&cheat, "1-1"), None);
    fly(&cheat, &first_flaps(3));
    assert_eq!(best(&cheat, "1-1"), Some(first_flaps(3)));

    let endless_flaps =
        backup.replace(r#""best":[0,"#, &format!(r#""best":[{}"#, "0,".repeat(1000)));
    assert_eq!(Backup::parse(&endless_flaps), Err(BackupError::Impossible));
}

#[test]
fn only_the_latest_days_keep_their_runs_and_all_keep_their_stars() {
    let mut stored: serde_json::Value = serde_json::from_str(HISTORY_V4).unwrap();
    let days = &mut stored["journey"]["daily"];
    (2..=450).for_each(|number| days[number.to_string()] = days["1"].clone());
    let mut history = History::default();
    history.merge(History::parse(&stored.to_string()).unwrap());
    let text = history.to_text();
    assert_eq!((text.matches("tries").count(), text.matches("stars").count()), (400, 451));
}

#[test]
fn a_history_and_a_backup_of_version_4_open_whole() {
    assert_eq!(History::parse(HISTORY_V4).unwrap().to_text(), HISTORY_V4.trim());
    assert_eq!(Backup::parse(BACKUP_V4).unwrap().to_text(), BACKUP_V4.trim());
    let imported = Device::default();
    Tab::on(&imported, "").import(BACKUP_V4);
    for device in [imported, Device::holding(History::KEY, HISTORY_V4)] {
        let stars = |level| best(&device, level).unwrap().fly().stars().count();
        assert_eq!((stars("1-1"), stars("daily-1")), (3, 3));
    }
}
