//! A room with a host, through restarts and past its end.

use crate::client::Socket;
use crate::harness::{Game, HOUR, MIDNIGHT};
use tempfile::TempDir;
use wingbeat_protocol::*;
use wingbeat_sim::Ruleset::Classic;

const HOST: usize = 77;
const NEW_ROOM: RoomChoice = RoomChoice::New(Classic);
const RESULTS: &str = "\u{FEFF}series,rank,name,points,pipes,round 1\r\n1,1,R1,1,0,1\r\n";

/// The host's screen and a racer, once they have seen the standings of a round.
async fn after_a_round(game: &Game) -> (Socket, Socket, RoomCode) {
    let (mut screen, code, _) = Socket::attend(game.address, NEW_ROOM, HOST).await;
    let mut racer = Socket::join(game.address, RoomChoice::Code(code), 1).await;
    racer.welcome().await;
    screen.send(ClientMessage::Command(Command::Format(Format::LastFlying(Classic)))).await;
    screen.send(ClientMessage::Start).await;
    screen.race().await;
    game.wait(9000);
    screen.wait_for(|it| matches!(it, ServerMessage::Standings(_)).then_some(())).await;
    (screen, racer, code)
}

async fn exported(game: &Game, code: RoomCode) -> String {
    let (mut screen, _, is_host) = Socket::attend(game.address, RoomChoice::Code(code), HOST).await;
    assert!(is_host);
    screen.send(ClientMessage::Command(Command::Export)).await;
    screen.wait_for(|it| if let ServerMessage::Results(csv) = it { Some(csv) } else { None }).await
}

async fn close(screen: &mut Socket) {
    screen.send(ClientMessage::Command(Command::Close)).await;
    assert_eq!(screen.refusal().await, Reason::RoomClosed);
}

async fn ended_rooms(game: &Game, host: usize) -> Vec<EndedRoom> {
    game.visitor(host).get("/api/rooms").await.unwrap()
}

async fn results(game: &Game, host: usize, path: &str) -> Option<String> {
    let reply = game.visitor(host).send("GET", path, Vec::new()).await.unwrap();
    (reply.status() == 200).then(|| String::from_utf8(reply.body().to_vec()).unwrap())
}

#[tokio::test]
async fn standings_that_anyone_has_seen_outlast_a_kill_or_a_stop() {
    let game = Game::start().await;
    let (_screen, _racer, code) = after_a_round(&game).await;
    // The files of a running server are what a kill would leave.
    let killed = TempDir::new().unwrap();
    for name in ["wingbeat.db", "wingbeat.db-wal"] {
        std::fs::copy(game.data.path().join(name), killed.path().join(name)).unwrap();
    }
    for data in [killed, game.stop().await] {
        let game = Game::in_folder(data, |_| ()).await;
        assert_eq!(exported(&game, code).await, RESULTS);
        let mut racer = Socket::join(game.address, RoomChoice::Code(code), 1).await;
        assert_eq!(racer.welcome().await.1, 0);
    }
}

#[tokio::test]
async fn only_its_host_can_export_or_reopen_an_ended_room() {
    let game = Game::start().await;
    let (mut screen, _racer, code) = after_a_round(&game).await;
    close(&mut screen).await;
    let [room] = &ended_rooms(&game, HOST).await[..] else { panic!("not one room") };
    assert_eq!((room.code, room.rounds, ended_rooms(&game, 1).await), (code, 1, vec![]));

    let path = format!("/api/rooms/{}/results?separator=semicolon", room.id);
    assert_eq!(results(&game, HOST, &path).await, Some(RESULTS.replace(',', ";")));
    assert_eq!(results(&game, 1, &path).await, None);

    let path = format!("/api/rooms/{}/reopen", room.id);
    let reopen = async |key| game.visitor(key).call::<RoomCode>("POST", &path, None::<()>).await;
    assert_eq!(reopen(1).await, Err(Reason::NotFound));
    assert_eq!((reopen(HOST).await, reopen(HOST).await), (Ok(code), Ok(code)));
    assert_eq!(exported(&game, code).await, RESULTS);
    assert_eq!(ended_rooms(&game, HOST).await, []);
}

#[tokio::test]
async fn an_ended_room_is_kept_for_a_week_but_not_the_name_of_a_player_who_deletes_it() {
    let mut game = Game::start().await;
    let (mut screen, _racer, _) = after_a_round(&game).await;
    close(&mut screen).await;
    let path = format!("/api/rooms/{}/results", ended_rooms(&game, HOST).await[0].id);
    game.visitor(1).delete().await.unwrap();
    while results(&game, HOST, &path).await != Some(RESULTS.replace("R1", "🐦")) {}

    for (hours_later, is_kept) in [(7 * 24, true), (7 * 24 + 1, false)] {
        let time = std::sync::Arc::new((MIDNIGHT + (hours_later - 12) * HOUR).into());
        let clock = wingbeat_server::Clock::manual(time);
        game = Game::in_folder(game.stop().await, |config| config.clock = clock).await;
        // Writes keep their order, so the clearing out is done after this one.
        game.player(2).await;
        assert_eq!(results(&game, HOST, &path).await.is_some(), is_kept);
    }
}

#[tokio::test]
async fn a_room_that_gives_way_on_a_full_server_keeps_its_results() {
    let game = Game::with(|config| config.limits.rooms = 1).await;
    drop(after_a_round(&game).await);
    while ended_rooms(&game, HOST).await.is_empty() {
        Socket::join(game.address, NEW_ROOM, 2).await.receive().await;
    }
    assert_eq!(ended_rooms(&game, HOST).await[0].rounds, 1);
}

#[tokio::test]
async fn an_address_at_its_limit_ends_only_its_own_empty_rooms() {
    let game = Game::with(|config| {
        config.limits.players_per_address = std::num::NonZeroU32::MIN;
        config.trusted_proxies = vec!["127.0.0.1/32".parse().unwrap()];
    })
    .await;
    let mut rooms = Vec::new();
    for address in ["192.0.2.1", "192.0.2.2", "192.0.2.2", "192.0.2.2"] {
        let mut socket = Socket::open_from(game.address, Some(address)).await;
        socket.ask_for_seat(NEW_ROOM, 0).await;
        rooms.push(RoomChoice::Code(socket.welcome().await.0));
        socket.send(ClientMessage::Leave).await;
        while socket.receive().await.is_some() {}
        game.wait(1000);
    }
    Socket::join(game.address, rooms[0], 0).await.welcome().await;
    assert_eq!(Socket::join(game.address, rooms[1], 0).await.refusal().await, Reason::NoSuchRoom);
}

#[tokio::test]
async fn the_rooms_and_changes_in_a_database_of_version_3_still_work() {
    let game = Game::in_folder(crate::storage::fixture("v3.db"), |_| ()).await;
    let path = format!("/api/rooms/{}/results", ended_rooms(&game, HOST).await[0].id);
    assert_eq!(results(&game, HOST, &path).await.unwrap(), RESULTS);
    let overview: Overview = game.host().get("/api/host").await.unwrap();
    assert_eq!(overview.changes[0].kind, ChangeKind::PlayerBanned);

    let code = "328000".parse().unwrap();
    assert_eq!(exported(&game, code).await, RESULTS.replace("R1", "Sam"));
    let (mut screen, ..) = Socket::attend(game.address, RoomChoice::Code(code), HOST).await;
    for step in [Undoable::NewSeries, Undoable::Rounds, Undoable::Removal, Undoable::Rename] {
        let controls = |it| if let ServerMessage::Controls(it) = it { Some(it) } else { None };
        assert_eq!(screen.wait_for(controls).await.undo, Some(step));
        screen.send(ClientMessage::Command(Command::Undo)).await;
    }
    screen.wait_for(|it| matches!(it, ServerMessage::Controls(_)).then_some(())).await;
    assert_eq!(exported(&game, code).await, RESULTS);
}
