//! What needs real sockets. The rules of a room are tested beside it, in `src/rooms/tests.rs`.

use crate::client::{Socket, secret};
use crate::harness::Game;
use futures_util::StreamExt;
use wingbeat_protocol::*;
use wingbeat_sim::{Ruleset::Drift, solve};

const NEW_ROOM: RoomChoice = RoomChoice::New(Drift);

#[tokio::test]
async fn two_racers_fly_and_the_server_decides() {
    let game = Game::start().await;
    let mut ada = Socket::join(game.address, NEW_ROOM, 0).await;
    let (code, _, now) = ada.welcome().await;
    let mut bo = Socket::join(game.address, RoomChoice::Code(code), 1).await;
    bo.welcome().await;
    game.wait(70);
    bo.send(ClientMessage::Ping { sent: 0.5 }).await;
    let pong = ServerMessage::Pong { sent: 0.5, now: now + 70 };
    bo.wait_for(|message| (message == pong).then_some(())).await;

    bo.send(ClientMessage::Start).await;
    let race = ada.race().await;
    assert_eq!(bo.race().await, race);
    let run = solve(Drift, race.seed, 2).unwrap();
    for &tick in &run.flaps[1..] {
        game.set_time(race.start + Drift.rules().millis(tick) + 200);
        bo.send(ClientMessage::Flap { race: race.number, tick }).await;
        let relayed = ServerMessage::Flaps(vec![(1, tick)]);
        ada.wait_for(|message| (message == relayed).then_some(())).await;
    }
    game.wait(3000);

    let standings = ada.wait_for(|message| match message {
        ServerMessage::Standings(standings) => Some(standings),
        _ => None,
    });
    let finish = Finish { score: 2, ticks: run.fly().tick(), goal: None };
    assert_eq!(standings.await[0], Standing { place: 1, id: 1, name: "R1".into(), finish });
}

#[tokio::test]
async fn a_bad_join_is_refused_with_its_reason() {
    let game = Game::start().await;
    game.player(1).await;
    game.admin().ban(1).unwrap();
    let good = Join {
        room: NEW_ROOM,
        name: "Ada".into(),
        former_name: None,
        seat_key: secret(0),
        secret: None,
        look: 0,
    };
    let nowhere = RoomChoice::Code(RoomCode::from_random(0));
    for (join, reason) in [
        (Join { room: nowhere, ..good.clone() }, Reason::NoSuchRoom),
        (Join { name: "\u{200B}".into(), ..good.clone() }, Reason::NameInvisible),
        (Join { seat_key: "1".into(), ..good.clone() }, Reason::BadSecret),
        (Join { secret: Some(secret(1)), ..good.clone() }, Reason::Banned),
    ] {
        let mut socket = Socket::open(game.address).await;
        socket.send(ClientMessage::Join(join)).await;
        assert_eq!(socket.refusal().await, reason);
        assert_eq!(socket.receive().await, None);
    }
    let mut socket = Socket::open(game.address).await;
    socket.send(ClientMessage::Start).await;
    assert_eq!(socket.refusal().await, Reason::Malformed);
}

#[tokio::test]
async fn a_socket_that_never_joins_is_ended() {
    let game = Game::start().await;
    let mut socket = Socket::open(game.address).await;
    tokio::time::pause();
    assert_eq!(socket.refusal().await, Reason::TimedOut);
}

#[tokio::test]
async fn a_quiet_socket_is_pinged_and_a_dead_one_is_ended() {
    let game = Game::start().await;
    let mut quiet = Socket::join(game.address, NEW_ROOM, 0).await;
    let room = RoomChoice::Code(quiet.welcome().await.0);
    let mut dead = Socket::join(game.address, room, 1).await;
    dead.welcome().await;

    game.wait_with_timers(20_000).await;
    while !quiet.0.next().await.unwrap().unwrap().is_ping() {}
    // The answer to the server's ping goes out ahead of this one.
    quiet.send(ClientMessage::Ping { sent: 0.0 }).await;
    quiet.wait_for(|message| matches!(message, ServerMessage::Pong { .. }).then_some(())).await;
    game.wait_with_timers(20_000).await;

    let roster = quiet.wait_for(|message| match message {
        ServerMessage::Roster(roster) => Some(roster),
        _ => None,
    });
    assert_eq!(roster.await.iter().map(|racer| racer.present).collect::<Vec<_>>(), [true, false]);
}

#[tokio::test]
async fn an_ended_room_frees_its_code_and_its_place() {
    let game = Game::with(|config| config.limits.rooms = 1).await;
    let mut socket = Socket::join(game.address, NEW_ROOM, 0).await;
    let room = RoomChoice::Code(socket.welcome().await.0);
    game.wait(30 * 60_000);
    while socket.receive().await.is_some() {}
    tokio::time::pause();
    tokio::time::sleep(std::time::Duration::from_secs(1)).await;
    tokio::time::resume();
    assert_eq!(Socket::join(game.address, room, 0).await.refusal().await, Reason::NoSuchRoom);
    Socket::join(game.address, NEW_ROOM, 0).await.welcome().await;
}
