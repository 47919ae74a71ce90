//! The routes behind the host's page, and whom they serve.

use crate::client::{Client, Socket, secret};
use crate::events::{create, fair, open_kiosk};
use crate::harness::Game;
use serde_json::{Value, json};
use wingbeat_protocol::*;
use wingbeat_sim::Ruleset::Classic;

const NEW_ROOM: RoomChoice = RoomChoice::New(Classic);

pub async fn players(game: &Game) -> Vec<PlayerLine> {
    game.host().get("/api/host/players").await.unwrap()
}

/// It takes the routes from the API's own description, so that none can be forgotten.
#[tokio::test]
async fn no_route_serves_a_stranger_a_racer_a_rooms_host_or_a_kiosk() {
    let game = Game::start().await;
    create(&game, fair()).await.unwrap();
    let (_screen, room, _) = Socket::attend(game.address, NEW_ROOM, 2).await;
    Socket::join(game.address, RoomChoice::Code(room), 1).await.welcome().await;
    let mut stranger = game.visitor(0);
    let api: Value = stranger.get("/api/openapi.json").await.unwrap();
    stranger.secret = None;
    let mut callers = [stranger, game.player(1).await, game.visitor(2), open_kiosk(&game).await];
    let state = async || {
        (game.host().get::<Overview>("/api/host").await.unwrap().events, players(&game).await)
    };
    let (before, mut tried) = (state().await, 0);
    for (path, methods) in
        api["paths"].as_object().unwrap().iter().filter(|it| it.0.starts_with("/api/host"))
    {
        for method in methods.as_object().unwrap().keys() {
            for caller in &mut callers {
                let expected =
                    if caller.secret.is_some() { Reason::BadHostKey } else { Reason::BadSecret };
                let reply = caller
                    .call::<Value>(&method.to_uppercase(), &path.replace("{id}", "1"), Some(fair()))
                    .await;
                assert_eq!(reply, Err(expected), "{method} {path}");
            }
            game.wait(60_000);
            tried += 1;
        }
    }
    assert_eq!((tried, state().await), (13, before));
}

#[tokio::test]
async fn wrong_keys_never_lock_out_the_host_and_a_replaced_key_is_dead() {
    let game = Game::start().await;
    let mut host = game.host();
    for number in 0..50 {
        assert_eq!(game.visitor(number).get::<Value>("/api/host").await, Err(Reason::BadHostKey));
    }
    let HostKey { key } = host.call("POST", "/api/host/key", None::<()>).await.unwrap();
    assert_eq!(host.get::<Value>("/api/host").await, Err(Reason::BadHostKey));
    assert!(Client::with_key(game.address, &key).get::<Overview>("/api/host").await.is_ok());
    assert_eq!(game.host().secret, Some(key));
}

#[tokio::test]
async fn someone_who_only_races_is_listed_and_can_be_renamed_and_banned_in_their_room() {
    let game = Game::start().await;
    let mut racer = Socket::join(game.address, NEW_ROOM, 1).await;
    racer.welcome().await;
    // Writes keep their order, so the racer's is done after this one.
    game.player(2).await;
    let id = players(&game).await.iter().find(|player| player.name == "R1").unwrap().id;
    assert_eq!(game.visitor(1).get::<Player>("/api/player").await, Err(Reason::NameNeeded));

    let path = format!("/api/host/players/{id}");
    game.host().call::<()>("PATCH", &path, Some(json!({ "name": "Sam" }))).await.unwrap();
    racer
        .wait_for(|it| {
            matches!(it, ServerMessage::Roster(all) if all[0].name == "Sam").then_some(())
        })
        .await;
    // Their browser joins with the name that it knows.
    Socket::join(game.address, NEW_ROOM, 1).await.welcome().await;
    assert_eq!(game.visitor(1).set_name("R1").await, Err(Reason::NameRude));
    game.player(3).await;
    assert_eq!(players(&game).await.iter().find(|player| player.id == id).unwrap().name, "Sam");
    // A command is another process.
    game.admin().ban(id).unwrap();
    assert_eq!(racer.refusal().await, Reason::Banned);
}

#[tokio::test]
async fn only_the_key_that_opened_a_room_is_its_hosts() {
    let game = Game::start().await;
    let (_first, room, is_host) = Socket::attend(game.address, NEW_ROOM, 1).await;
    let _other_room = Socket::attend(game.address, NEW_ROOM, 2).await;
    let (mut other, _, is_other_host) =
        Socket::attend(game.address, RoomChoice::Code(room), 2).await;
    let (.., is_host_again) = Socket::attend(game.address, RoomChoice::Code(room), 1).await;
    assert_eq!((is_host, is_other_host, is_host_again), (true, false, true));
    other.send(ClientMessage::Command(Command::Close)).await;
    assert_eq!(other.refusal().await, Reason::NotHost);
}

#[tokio::test]
async fn new_names_are_screened_on_boards_and_in_rooms_as_the_host_sets_it() {
    let game = Game::start().await;
    let set = async |built_in, refused: &str| {
        let screening = Screening { built_in, refused: refused.into(), allowed: String::new() };
        game.host().call::<()>("PUT", "/api/host/screening", Some(screening)).await
    };
    let race_as = async |number, name: &str| {
        let mut socket = Socket::open(game.address).await;
        let join = Join {
            former_name: None,
            room: NEW_ROOM,
            name: name.into(),
            seat_key: secret(9),
            secret: Some(secret(number)),
            look: 0,
        };
        socket.send(ClientMessage::Join(join)).await;
        if let Some(ServerMessage::Refused(refusal)) = socket.receive().await {
            Err(refusal.reason)
        } else {
            Ok(())
        }
    };
    assert_eq!(game.visitor(1).set_name("sh1t").await, Err(Reason::NameRude));
    assert_eq!(race_as(1, "sh1t").await, Err(Reason::NameRude));
    game.visitor(2).set_name("Acme fan").await.unwrap();

    set(false, "acme").await.unwrap();
    game.visitor(1).set_name("sh1t").await.unwrap();
    assert_eq!(
        (race_as(3, "Acme fan").await, race_as(2, "Acme fan").await),
        (Err(Reason::NameRude), Ok(()))
    );
    assert_eq!(game.visitor(2).get::<Player>("/api/player").await.unwrap().name, "Acme fan");
    assert_eq!(set(true, &"a,".repeat(10_001)).await, Err(Reason::TooMany));
}

#[tokio::test]
async fn someone_who_only_raced_can_delete_their_name() {
    let game = Game::start().await;
    Socket::join(game.address, NEW_ROOM, 1).await.welcome().await;
    game.player(2).await;
    assert_eq!(players(&game).await.len(), 2);
    game.visitor(1).delete().await.unwrap();
    assert_eq!(Vec::from_iter(players(&game).await.into_iter().map(|it| it.name)), ["P2"]);
}

#[tokio::test]
async fn the_export_has_every_row_and_the_separator_that_is_asked_for() {
    let game = Game::start().await;
    let db = rusqlite::Connection::open(game.data.path().join("wingbeat.db")).unwrap();
    db.execute_batch(
        "DROP TRIGGER entry_added;
         WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers LIMIT 50001)
         INSERT INTO players (secret_hash, name) SELECT randomblob(32), 'P' || n FROM numbers;
         INSERT INTO runs (id, player, ruleset, score, code) SELECT id, id, 0, 1, '' FROM players;
         INSERT INTO entries SELECT 0, id, id, id FROM players;",
    )
    .unwrap();
    let reply = game.host().send("GET", "/api/host/export?separator=semicolon", Vec::new()).await;
    let csv = String::from_utf8(reply.unwrap().into_body().into()).unwrap();
    assert!(csv.lines().last().unwrap().starts_with("50001;P50001;1;"));
}
