use crate::harness::{Game, HOUR, TODAY};
use crate::{events, pilot};
use rusqlite::Connection;
use serde_json::{Value, json};
use std::io::{Seek, SeekFrom, Write};
use std::{fs, path::Path};
use tempfile::TempDir;
use wingbeat_protocol::{Board, EventPlan, Overview, Reason, Receipt, Row, Run, Submission};
use wingbeat_server::{Config, Server};
use wingbeat_sim::{Replay, Ruleset::Classic};

const FILE: &str = "wingbeat.db";

fn folder_with(bytes: &[u8]) -> TempDir {
    let data = TempDir::new().unwrap();
    fs::write(data.path().join(FILE), bytes).unwrap();
    data
}

fn version_1() -> TempDir {
    fixture("v1.db")
}

pub fn fixture(name: &str) -> TempDir {
    folder_with(&fs::read(format!("{}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap())
}

/// Where the root page of each table and index is, with its size.
fn root_pages(data: &Path) -> Vec<(String, u64, usize)> {
    let db = Connection::open(data.join(FILE)).unwrap();
    let sql = "SELECT name, (rootpage - 1) * page_size, page_size
               FROM sqlite_schema, pragma_page_size WHERE rootpage > 0";
    let mut query = db.prepare(sql).unwrap();
    query.query_map([], |row| row.try_into()).unwrap().map(Result::unwrap).collect()
}

fn zero_root_page(data: &Path, name: &str) {
    let (_, start, size) =
        root_pages(version_1().path()).into_iter().find(|page| page.0 == name).unwrap();
    let mut file = fs::File::options().write(true).open(data.join(FILE)).unwrap();
    file.seek(SeekFrom::Start(start)).unwrap();
    file.write_all(&vec![0; size]).unwrap();
}

fn error_of_opening(data: &Path) -> String {
    Server::open(Config::new(data)).err().expect("it opened").to_string()
}

#[tokio::test]
async fn a_database_and_a_ticket_of_version_1_still_work() {
    let game = Game::in_folder(version_1(), |_| ()).await;
    let mut two = game.visitor(2);
    let row = |row: &Row| (row.name.clone(), row.score, row.you);
    let rows: Vec<_> = two.board(None).await.top.iter().map(row).collect();
    assert_eq!(rows, [("P1".into(), 12, false), ("P2".into(), 3, true)]);
    assert_eq!(game.visitor(3).set_name("P3").await, Err(Reason::Banned));

    game.wait(HOUR);
    let ticket = include_str!("../fixtures/v1.ticket").trim();
    let mut submit = async |run: Replay| {
        let submission = Submission { ticket: ticket.into(), replay: run.to_code(), age: None };
        two.call::<Receipt>("POST", "/api/runs", Some(submission)).await
    };
    let stored: Run = game.visitor(2).get("/api/runs/1").await.unwrap();
    let mut copy = Replay::from_code(&stored.replay).unwrap();
    let own = pilot::fly(Classic, copy.level.seed().unwrap(), 13, 0);
    copy.flaps.pop();
    assert_eq!(submit(copy).await, Err(Reason::AnotherPlayersRun));
    assert_eq!(submit(own).await.unwrap().daily.unwrap().rank, 1);
}

#[tokio::test]
async fn an_upgraded_database_has_a_key_for_its_host_and_takes_events() {
    let game = Game::in_folder(version_1(), |_| ()).await;
    game.set_time(events::create(&game, events::fair()).await.unwrap().starts);
    game.play(&mut game.visitor(2), None, 2).await;
    assert_eq!(events::scores(&game).await, [("P2".into(), 2)]);
    let reply = game.host().send("GET", "/api/host/export", Vec::new()).await.unwrap();
    assert!(str::from_utf8(reply.body()).unwrap().contains("\n1,P1,12,,"));
}

#[tokio::test]
async fn a_database_of_version_2_still_works() {
    let game = Game::in_folder(fixture("v2.db"), |_| ()).await;
    assert_eq!(events::scores(&game).await, [("P2".into(), 2)]);
    let overview: Overview = game.host().get("/api/host").await.unwrap();
    assert_eq!(
        (&*overview.events[0].event.plan.start, overview.events[0].kiosks.len()),
        ("2024-10-04T18:30", 1)
    );
    assert_eq!(game.visitor(9).set_name("Acme").await, Err(Reason::NameRude));
}

#[tokio::test]
async fn a_kiosks_run_of_version_2_stays_a_kiosks_and_the_host_is_told_of_missing_runs() {
    let data = fixture("v2.db");
    let db = Connection::open(data.path().join(FILE)).unwrap();
    db.execute("UPDATE event_runs SET by_kiosk = TRUE", []).unwrap();
    drop(db);
    let game = Game::in_folder(data, |_| ()).await;
    let plan = EventPlan { kiosks_only: true, ..events::fair() };
    assert_eq!(events::change_exactly(&game, plan.clone()).await, Err(Reason::EventRunsMissing));
    events::change(&game, plan).await.unwrap();
    assert_eq!(events::scores(&game).await, [("P2".into(), 2)]);
}

#[test]
fn a_file_that_cannot_be_used_is_named_and_left_as_it_was() {
    let after = |change: &str| {
        let data = version_1();
        Connection::open(data.path().join(FILE)).unwrap().execute_batch(change).unwrap();
        data
    };
    for (data, cause) in [
        (after("PRAGMA user_version = 4"), "from a newer Wingbeat"),
        // The upgrade has altered several tables by the time that it fails on this one.
        (after("CREATE TABLE verdicts (x)"), "verdicts already exists"),
        (after("PRAGMA application_id = 0"), "not a Wingbeat database"),
        (folder_with(&[b'x'; 5000]), "not a database"),
    ] {
        let file = data.path().join(FILE);
        let before = fs::read(&file).unwrap();
        let error = error_of_opening(data.path());
        assert!(error.contains(cause) && error.contains(FILE), "{error}");
        assert!(fs::read(&file).unwrap() == before, "{error}");
    }
    let data = version_1();
    assert!(error_of_opening(&data.path().join(FILE)).starts_with("can't write to"));
}

#[test]
fn damage_to_any_table_or_index_is_refused_and_left_as_it_was() {
    let pages = root_pages(version_1().path());
    assert!(pages.iter().any(|page| page.0 == "entries"));
    let zeroed = pages.into_iter().map(|(name, ..)| {
        let data = version_1();
        zero_root_page(data.path(), &name);
        data
    });
    let whole = fs::read(version_1().path().join(FILE)).unwrap();
    for data in zeroed.chain([folder_with(&whole[..whole.len() / 2])]) {
        let before = fs::read(data.path().join(FILE)).unwrap();
        let error = error_of_opening(data.path());
        assert!(error.contains("wingbeat.db is damaged"), "{error}");
        assert!(fs::read(data.path().join(FILE)).unwrap() == before, "{error}");
        assert_eq!(fs::read_dir(&data).unwrap().count(), 2, "the database and the lock");
    }
}

#[tokio::test]
async fn a_damaged_file_keeps_the_log_of_a_killed_server_apart() {
    let game = Game::in_folder(version_1(), |_| ()).await;
    game.player(9).await;
    let (killed, files) = (TempDir::new().unwrap(), [FILE, "wingbeat.db-wal"]);
    for name in files {
        fs::copy(game.data.path().join(name), killed.path().join(name)).unwrap();
    }
    zero_root_page(killed.path(), "entries");
    let contents = || files.map(|name| fs::read(killed.path().join(name)).unwrap());
    let before = contents();
    assert!(error_of_opening(killed.path()).contains("is damaged"));
    assert!(contents() == before);
}

#[tokio::test]
async fn damage_under_a_running_server_fails_its_health_and_ends_its_writing() {
    // The check of health reads `entries` itself. Only a player's request comes upon the index.
    for (name, needs_a_request) in [("entries", false), ("entries_by_player", true)] {
        let game = Game::in_folder(version_1(), |_| ()).await;
        let mut two = game.visitor(2);
        zero_root_page(game.data.path(), name);
        if needs_a_request {
            assert_eq!(two.get::<Board>("/api/boards/classic").await, Err(Reason::StorageFailed));
        }
        assert_eq!(two.get::<Value>("/healthz").await, Err(Reason::StorageFailed));
        assert_eq!(two.set_name("Bo").await, Err(Reason::StorageFailed));
        assert!(two.ticket(Classic, None).await.is_ok());
    }
}

#[tokio::test]
async fn a_full_database_refuses_scores_and_stays_whole() {
    // SQLite reports its page limit with the same error as a full disk.
    let data = Game::start().await.stop().await;
    let room = fs::metadata(data.path().join(FILE)).unwrap().len() + 32 * 1024;
    let game = Game::in_folder(data, |config| config.limits.database_bytes = room).await;
    let mut players = Vec::new();
    for number in 0..100 {
        players.push(game.player(number).await);
    }
    let mut stored = 0;
    let (ticket, run) = loop {
        let ticket = players[stored].ticket(Classic, Some(TODAY)).await.unwrap();
        let run = pilot::fly(Classic, ticket.seed, 50, stored);
        game.wait(80_000);
        match players[stored].submit(&ticket, &run).await {
            Ok(_) => stored += 1,
            Err(Reason::StorageFailed) => break (ticket, run),
            Err(other) => panic!("{other:?}"),
        }
    };
    assert!(stored > 0);
    assert_eq!(players[0].get("/healthz").await, Ok(json!({"writable": false})));
    for day in [None, Some(TODAY)] {
        assert_eq!(players[0].board(day).await.players as usize, stored);
    }

    let data = game.stop().await;
    let db = Connection::open(data.path().join(FILE)).unwrap();
    assert_eq!(db.query_row("PRAGMA integrity_check", [], |row| row.get(0)), Ok("ok".to_string()));
    let game = Game::in_folder(data, |_| ()).await;
    game.wait(3 * HOUR);
    let receipt = game.visitor(stored).submit(&ticket, &run).await.unwrap();
    assert_eq!(receipt.all_time.rank as usize, stored + 1);
}
