//! The backups that the server makes by itself, and restoring one.

use crate::harness::{Game, HOUR, MIDNIGHT};
use crate::storage::fixture;
use std::fs;
use std::path::{Path, PathBuf};
use wingbeat_protocol::Overview;
use wingbeat_server::{Admin, Config, PlayerFilter, Server};

fn backups(data: &Path, kind: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(data.join("backups")).unwrap().map(|it| it.unwrap().path());
    let is_of_kind = |path: &PathBuf| path.file_name().unwrap().to_str().unwrap().starts_with(kind);
    let mut paths = Vec::from_iter(paths.filter(is_of_kind));
    paths.sort();
    paths
}

fn names(data: &Path) -> Vec<String> {
    let all = PlayerFilter { name: String::new(), banned_only: false, limit: 99 };
    let players = Admin::open(data).unwrap().players(&all).unwrap();
    players.into_iter().map(|player| player.name).collect()
}

#[tokio::test]
async fn one_is_made_each_day_and_the_last_seven_are_kept_with_the_hosts_own() {
    let game = Game::start().await;
    game.player(1).await;
    let data = game.restart_at(MIDNIGHT - HOUR).await.stop().await;
    assert_eq!(backups(data.path(), ""), [data.path().join("backups/daily-2024-10-04-120000.db")]);
    for name in [".unfinished-abc", "daily-mine.db"] {
        fs::write(data.path().join("backups").join(name), "").unwrap();
    }
    let mut game = Game::in_folder(data, |_| ()).await;
    for day in 0..9 {
        game = game.restart_at(MIDNIGHT + day * 24 * HOUR).await;
    }
    let game = game.restart_at(MIDNIGHT + (8 * 24 + 5) * HOUR).await;
    let overview: Overview = game.host().get("/api/host").await.unwrap();
    assert_eq!(overview.last_backup, Some(MIDNIGHT + 8 * 24 * HOUR));
    let data = game.stop().await;
    let kept = backups(data.path(), "");
    assert!(kept[0].ends_with("daily-2024-10-07-000000.db") && kept[7].ends_with("daily-mine.db"));
    assert_eq!(kept.len(), 8);
}

#[tokio::test]
async fn a_backup_that_fails_stops_no_play_and_no_upgrade_goes_without_one() {
    let [current, old] = ["v3.db", "v1.db"].map(fixture);
    for data in [&current, &old] {
        fs::write(data.path().join("backups"), "a file is in the folder's place").unwrap();
    }
    let game = Game::in_folder(current, |_| ()).await;
    game.player(50).await;
    assert_eq!(game.host().get::<Overview>("/api/host").await.unwrap().last_backup, None);

    let before = fs::read(old.path().join("wingbeat.db")).unwrap();
    let error = Server::open(Config::new(old.path())).err().unwrap().to_string();
    assert!(error.contains("can't write to") && error.contains("backups"), "{error}");
    assert!(fs::read(old.path().join("wingbeat.db")).unwrap() == before);
}

#[test]
fn the_one_before_an_upgrade_has_the_old_format_and_only_its_owner_can_read_any() {
    let data = fixture("v1.db");
    let _server = Server::open(Config::new(data.path())).unwrap();
    let [backup] = &backups(data.path(), "before-upgrade-")[..] else { panic!("there is not one") };
    let db = rusqlite::Connection::open(backup).unwrap();
    assert_eq!(db.pragma_query_value(None, "user_version", |row| row.get(0)), Ok(1));
    #[cfg(unix)]
    for path in ["wingbeat.db", "wingbeat.db-wal", "backups", backup.to_str().unwrap()] {
        use std::os::unix::fs::MetadataExt;
        assert_eq!(fs::metadata(data.path().join(path)).unwrap().mode() & 0o077, 0, "{path}");
    }
}

#[tokio::test]
async fn a_restore_keeps_what_it_replaces_even_if_that_is_damaged() {
    let game = Game::start().await;
    game.player(1).await;
    let data = game.restart_at(MIDNIGHT).await.stop().await;
    let backup = backups(data.path(), "daily-").pop().unwrap();
    let game = Game::in_folder(data, |_| ()).await;
    game.player(2).await;
    let error = Admin::restore(game.data.path(), &backup).unwrap_err().to_string();
    assert!(error.contains("stop it first"), "{error}");
    // As a kill leaves it, with the newest player only in the log.
    let killed = tempfile::tempdir().unwrap();
    let data = killed.path();
    for name in ["wingbeat.db", "wingbeat.db-wal"] {
        fs::copy(game.data.path().join(name), data.join(name)).unwrap();
    }

    let replaced = Admin::restore(data, &backup).unwrap().unwrap();
    assert_eq!(names(data), ["P1"]);
    fs::write(data.join("wingbeat.db"), "damaged").unwrap();
    let name = replaced.file_name().unwrap();
    let error = Admin::restore(data, "monday.db".as_ref()).unwrap_err().to_string();
    assert!(
        error.contains("no backup monday.db") && error.contains(name.to_str().unwrap()),
        "{error}"
    );
    let damaged = Admin::restore(data, name.as_ref()).unwrap().unwrap();
    assert_eq!((names(data).len(), fs::read(damaged).unwrap()), (2, "damaged".into()));
}

#[test]
fn what_is_no_whole_backup_is_named_and_replaces_nothing() {
    let data = fixture("v3.db");
    let (database, file) = (data.path().join("wingbeat.db"), data.path().join("given.db"));
    let whole = fs::read(&database).unwrap();
    for content in [None, Some(&b""[..]), Some(b"rank,name"), Some(&whole[..whole.len() / 2])] {
        content.inspect(|content| fs::write(&file, content).unwrap());
        let error = Admin::restore(data.path(), &file).unwrap_err().to_string();
        assert!(error.contains("given.db"), "{error}");
        assert!(fs::read(&database).unwrap() == whole && !data.path().join("backups").exists());
    }
}
