//! Undoing what a host has done.

use crate::events::{NOON, create, fair, open_kiosk, scores, send, visit};
use crate::harness::{Game, HOUR, TODAY};
use crate::host::players;
use serde_json::{Value, json};
use wingbeat_protocol::*;

/// An event with a kiosk, and the players 1 and 2 on its board.
async fn fair_under_way() -> Game {
    let game = Game::start().await;
    game.set_time(create(&game, fair()).await.unwrap().starts);
    for number in [1, 2] {
        game.play(&mut game.player(number).await, Some(TODAY), 2).await;
    }
    open_kiosk(&game).await;
    game
}

async fn order(game: &Game, method: &str, route: &str, body: Value) {
    game.host().call::<Value>(method, &format!("/api/host/{route}"), Some(body)).await.unwrap();
}

async fn set_undone(game: &Game, change: u64, is_undone: bool) -> Result<HostKey, Reason> {
    let route = format!("/api/host/changes/{change}");
    game.host().call("PATCH", &route, Some(UndoRequest { is_undone })).await
}

async fn changes(game: &Game) -> Vec<Change> {
    game.host().get::<Overview>("/api/host").await.unwrap().changes
}

/// All that a host or a player can see.
async fn state(game: &Game) -> Value {
    let Overview { events, screening, .. } = game.host().get("/api/host").await.unwrap();
    let mut viewer = game.visitor(9);
    let boards = [viewer.board(None).await, viewer.board(Some(TODAY)).await];
    let run = viewer.get::<Run>("/api/runs/1").await.ok();
    json!([
        events,
        screening,
        boards,
        run,
        scores(game).await,
        players(game).await,
        game.host().secret
    ])
}

#[tokio::test]
async fn each_change_that_destroys_something_is_undone_whole() {
    let game = fair_under_way().await;
    let before = state(&game).await;
    let later = EventPlan { start: "2024-10-04T19:00".into(), ..fair() };
    let words = Screening { refused: "acme".into(), ..Screening::default() };
    for (method, route, body, kind, is_edit) in [
        ("DELETE", "players/1", Value::Null, ChangeKind::PlayerRemoved, false),
        ("PATCH", "players/1", json!({ "banned": true }), ChangeKind::PlayerBanned, false),
        ("DELETE", "events/1", Value::Null, ChangeKind::EventDeleted, false),
        ("DELETE", "kiosks/1", Value::Null, ChangeKind::KioskClosed, false),
        ("PATCH", "players/1", json!({ "name": "Sam" }), ChangeKind::PlayerRenamed, true),
        ("PUT", "events/1", json!(later), ChangeKind::EventEdited, true),
        ("PUT", "screening", json!(words), ChangeKind::WordsEdited, true),
        ("POST", "key", Value::Null, ChangeKind::KeyReplaced, true),
    ] {
        order(&game, method, route, body).await;
        let (after, change) = (state(&game).await, changes(&game).await.remove(0));
        assert!(after != before && change.kind == kind, "{kind:?}");
        let key = set_undone(&game, change.id, true).await.unwrap().key;
        assert_eq!((&state(&game).await, Some(key)), (&before, game.host().secret), "{kind:?}");
        if is_edit {
            for (is_undone, expected) in [(true, &before), (false, &after), (true, &before)] {
                set_undone(&game, change.id, is_undone).await.unwrap();
                assert_eq!(&state(&game).await, expected, "{kind:?}");
            }
        } else {
            assert_eq!(changes(&game).await, []);
        }
    }
}

#[tokio::test]
async fn what_was_flown_while_an_event_or_a_kiosk_was_gone_counts_once_it_is_back() {
    for route in ["events/1", "kiosks/1"] {
        let game = Game::start().await;
        game.set_time(
            create(&game, EventPlan { kiosks_only: true, ..fair() }).await.unwrap().starts,
        );
        let mut kiosk = open_kiosk(&game).await;
        order(&game, "DELETE", route, Value::Null).await;
        let run = visit(&game, &mut kiosk, 1, "Sam", 2).await;
        assert_eq!(send(&mut kiosk, &run).await.unwrap().events, []);
        set_undone(&game, 1, true).await.unwrap();
        assert_eq!(scores(&game).await, [("Sam".into(), 2)], "{route}");
    }
}

#[tokio::test]
async fn a_removed_player_starts_afresh_and_keeps_their_new_name_when_their_runs_come_back() {
    let game = fair_under_way().await;
    order(&game, "DELETE", "players/1", Value::Null).await;
    let mut one = game.visitor(1);
    assert_eq!(one.get::<Player>("/api/player").await, Err(Reason::NameNeeded));
    one.set_name("Anew").await.unwrap();
    assert_eq!(game.play(&mut one, None, 1).await.1.all_time.best, 1);
    set_undone(&game, 1, true).await.unwrap();
    assert_eq!(scores(&game).await, [("Anew".into(), 2), ("P2".into(), 2)]);
}

#[tokio::test]
async fn an_undo_that_a_later_change_is_in_the_way_of_says_so() {
    let game = fair_under_way().await;
    order(&game, "PATCH", "players/1", json!({ "name": "Sam" })).await;
    order(&game, "DELETE", "players/1", Value::Null).await;
    order(&game, "DELETE", "events/1", Value::Null).await;
    create(&game, fair()).await.unwrap();
    assert_eq!(set_undone(&game, 1, true).await, Err(Reason::UndoBlocked));
    assert_eq!(set_undone(&game, 3, true).await, Err(Reason::EventNameTaken));
    assert_eq!(changes(&game).await.len(), 3);
}

#[tokio::test]
async fn a_players_own_deletion_is_final_at_once_and_a_hosts_after_a_week() {
    let game = fair_under_way().await;
    for (number, name) in [(1, "Deleter"), (2, "Removed by the host")] {
        game.visitor(number).set_name(name).await.unwrap();
        order(&game, "DELETE", &format!("players/{number}"), Value::Null).await;
    }
    order(&game, "DELETE", "events/1", Value::Null).await;
    game.visitor(1).delete().await.unwrap();
    assert_eq!(set_undone(&game, 1, true).await, Err(Reason::NotFound));

    let game = game.restart_at(NOON + 6 * 24 * HOUR).await;
    assert_eq!(changes(&game).await.len(), 2);
    let data = game.restart_at(NOON + 8 * 24 * HOUR).await.stop().await;
    let file = data.path().join("wingbeat.db");
    let text = String::from_utf8_lossy(&std::fs::read(&file).unwrap()).into_owned();
    assert!(!["Deleter", "Removed by the host", "A kite"].iter().any(|it| text.contains(it)));
    let left = "SELECT (SELECT count(*) FROM runs) + (SELECT count(*) FROM players)";
    assert_eq!(
        rusqlite::Connection::open(file).unwrap().query_row(left, [], |row| row.get(0)),
        Ok(0)
    );
}
