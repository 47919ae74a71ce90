use crate::client::{Client, Socket};
use crate::harness::{Game, TODAY};
use futures_util::{SinkExt, future::join_all};
use std::num::NonZeroU32;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::Message;
use wingbeat_protocol::*;
use wingbeat_server::Config;
use wingbeat_sim::Ruleset::Classic;

const NEW_ROOM: RoomChoice = RoomChoice::New(Classic);

fn one_player_per_address(config: &mut Config) {
    config.limits.players_per_address = NonZeroU32::MIN;
}

/// Whether any of many quick requests is refused, each claiming the address that `claim` gives.
async fn hits_the_rate_limit(client: &mut Client, claim: impl Fn(u8) -> u8) -> bool {
    for count in 0..200 {
        client.forwarded_for = Some(format!("192.0.2.{}", claim(count)));
        if let Err(reason) = client.get::<Board>("/api/boards/classic").await {
            assert_eq!(reason, Reason::RateLimited);
            return true;
        }
    }
    false
}

/// Opens a room and leaves it. By its return, the server has let go of the socket.
async fn abandon_a_room(game: &Game, number: usize) -> RoomChoice {
    let mut socket = Socket::join(game.address, NEW_ROOM, number).await;
    let room = RoomChoice::Code(socket.welcome().await.0);
    socket.send(ClientMessage::Leave).await;
    while socket.receive().await.is_some() {}
    room
}

async fn raw_reply(game: &Game, request: &str) -> String {
    let mut stream = TcpStream::connect(game.address).await.unwrap();
    stream.write_all(request.as_bytes()).await.unwrap();
    let mut reply = Vec::new();
    // The server may hang up on the part that it didn't read.
    _ = stream.read_to_end(&mut reply).await;
    String::from_utf8(reply).unwrap()
}

#[tokio::test]
async fn a_class_of_fifty_fits_behind_one_address() {
    let game = Game::start().await;
    let pupil = async |number| {
        let mut page: Vec<Client> = (0..6).map(|_| game.visitor(number)).collect();
        for connection in &mut page {
            connection.ticket(Classic, None).await.unwrap();
        }
        page[0].set_name("Sam").await.unwrap();
        for pipes in 1..=2 {
            game.play(&mut page[0], Some(TODAY), pipes).await;
            page[0].get::<Flock>("/api/flocks/classic").await.unwrap();
        }
        page
    };
    let _pages = join_all((0..50).map(pupil)).await;
    // Only now: playing moves the clock so far that an open socket would count as dead.
    let mut host = Socket::join(game.address, NEW_ROOM, 0).await;
    let room = RoomChoice::Code(host.welcome().await.0);
    let mut sockets =
        join_all((1..50).map(|number| Socket::join(game.address, room, number))).await;
    join_all(sockets.iter_mut().map(Socket::welcome)).await;

    let Some(ServerMessage::Refused(refusal)) =
        Socket::join(game.address, room, 50).await.receive().await
    else {
        panic!("a 51st racer was let in")
    };
    assert_eq!(refusal.reason, Reason::RoomFull);
    sockets[0].send(ClientMessage::Start).await;
    assert_eq!(sockets[0].race().await.birds.len(), 50);
    assert_eq!(game.visitor(0).board(Some(TODAY)).await.players, 50);
}

#[tokio::test]
async fn a_school_of_five_hundred_races_from_one_address() {
    let game = Game::start().await;
    let class = async |class: usize| {
        let (screen, room, _) = Socket::attend(game.address, NEW_ROOM, 1000 + class).await;
        let mut pupils = Vec::new();
        for number in 25 * class..25 * (class + 1) {
            let mut page: Vec<Client> = (0..2).map(|_| game.visitor(number)).collect();
            for connection in &mut page {
                connection.ticket(Classic, None).await.unwrap();
            }
            let mut socket = Socket::join(game.address, RoomChoice::Code(room), number).await;
            socket.welcome().await;
            pupils.push((page, socket));
        }
        (screen, pupils)
    };
    for (screen, _) in &mut join_all((0..20).map(class)).await {
        screen.send(ClientMessage::Start).await;
        assert_eq!(screen.race().await.birds.len(), 25);
    }
}

#[tokio::test]
async fn forwarded_addresses_count_only_from_a_trusted_proxy() {
    let direct = Game::with(one_player_per_address).await;
    assert!(hits_the_rate_limit(&mut direct.visitor(1), |count| count).await);

    let proxied = Game::with(|config| {
        one_player_per_address(config);
        config.trusted_proxies = vec!["127.0.0.1/32".parse().unwrap()];
    })
    .await;
    assert!(hits_the_rate_limit(&mut proxied.visitor(1), |_| 255).await);
    assert!(!hits_the_rate_limit(&mut proxied.visitor(1), |count| count).await);
}

#[tokio::test]
async fn names_and_joins_share_a_slower_limit() {
    let game = Game::with(one_player_per_address).await;
    for number in 0..5 {
        game.player(number).await;
    }
    let response = game.visitor(5).send("PUT", "/api/player", br#"{"name":"A"}"#.into()).await;
    let response = response.unwrap();
    assert_eq!(response.status(), 429);
    assert!(response.headers().contains_key("retry-after"));
    assert_eq!(Socket::open(game.address).await.refusal().await, Reason::RateLimited);
}

#[tokio::test]
async fn oversized_requests_are_refused_without_waiting_for_them() {
    let game = Game::start().await;
    let head = format!("POST /api/runs HTTP/1.1\r\nWingbeat-Secret: {:032}\r\n", 1);
    let announced = format!("{head}Content-Length: 301001\r\n\r\n");
    let endless =
        format!("{head}Transfer-Encoding: chunked\r\n\r\nFFFFFF\r\n") + &" ".repeat(301_001);
    for request in [announced, endless] {
        let reply = raw_reply(&game, &request).await;
        assert!(reply.starts_with("HTTP/1.1 413") && reply.contains("too_large"), "{reply}");
    }
    let reply = raw_reply(&game, &format!("{head}Padding: {}", "a".repeat(33_000))).await;
    assert!(reply.starts_with("HTTP/1.1 431"), "{reply}");
}

#[tokio::test]
async fn a_request_that_stalls_is_ended() {
    let game = Game::start().await;
    tokio::time::pause();
    assert_eq!(raw_reply(&game, "GET /healthz HT").await, "");
}

#[tokio::test]
async fn connections_are_limited_in_all_and_for_each_address() {
    let few_in_all = |config: &mut Config| config.limits.connections = 8;
    for game in [Game::with(few_in_all).await, Game::with(one_player_per_address).await] {
        let mut socket = Socket::join(game.address, NEW_ROOM, 0).await;
        socket.welcome().await;
        let mut held: Vec<Client> = (0..7).map(|number| game.visitor(number)).collect();
        for client in &mut held {
            client.board(None).await;
        }
        assert_eq!(game.visitor(9).get::<Board>("/api/boards/classic").await, Err(Reason::Busy));
        assert_eq!(Socket::open(game.address).await.refusal().await, Reason::Busy);
        let page = game.visitor(9).send("GET", "/", vec![]).await.unwrap();
        assert!(page.status() == 503 && page.body().starts_with(b"The game is full."));
        drop(socket);
        while game.visitor(9).get::<Board>("/api/boards/classic").await.is_err() {}
    }
}

#[tokio::test]
async fn rooms_and_racers_are_limited() {
    let game = Game::with(|config| (config.limits.rooms, config.limits.racers) = (1, 2)).await;
    let mut first = Socket::join(game.address, NEW_ROOM, 0).await;
    let room = RoomChoice::Code(first.welcome().await.0);
    assert_eq!(Socket::join(game.address, NEW_ROOM, 1).await.refusal().await, Reason::Busy);
    let mut second = Socket::join(game.address, room, 1).await;
    second.welcome().await;
    assert_eq!(Socket::join(game.address, room, 2).await.refusal().await, Reason::Busy);
}

#[tokio::test]
async fn a_class_that_keeps_abandoning_rooms_can_still_make_one() {
    let game = Game::with(|it| it.limits.players_per_address = 100.try_into().unwrap()).await;
    for _ in 0..5 {
        join_all((0..50).map(|number| abandon_a_room(&game, number))).await;
    }
    Socket::join(game.address, NEW_ROOM, 0).await.welcome().await;
}

#[tokio::test]
async fn the_room_that_has_been_empty_longest_gives_way_on_a_full_server() {
    let game = Game::with(|config| config.limits.rooms = 3).await;
    let mut host = Socket::join(game.address, NEW_ROOM, 0).await;
    let mut rooms = vec![RoomChoice::Code(host.welcome().await.0)];
    for number in 1..=3 {
        game.wait(1000);
        rooms.push(abandon_a_room(&game, number).await);
    }
    let ended = rooms.remove(1);
    assert_eq!(Socket::join(game.address, ended, 9).await.refusal().await, Reason::NoSuchRoom);
    for room in rooms {
        Socket::join(game.address, room, 9).await.welcome().await;
    }
}

#[tokio::test]
async fn a_bad_message_closes_its_socket_with_the_reason() {
    let game = Game::start().await;
    let ping = Message::text(r#"{"ping":{"sent":0}}"#);
    for (message, count, reason) in [
        (Message::text("x".repeat(2049)), 1, Reason::TooLarge),
        (Message::text("{"), 1, Reason::Malformed),
        (Message::binary(vec![1]), 1, Reason::Malformed),
        (ping, 2000, Reason::RateLimited),
    ] {
        let mut socket = Socket::join(game.address, NEW_ROOM, 0).await;
        socket.welcome().await;
        for _ in 0..count {
            socket.0.feed(message.clone()).await.unwrap();
        }
        socket.0.flush().await.unwrap();
        assert_eq!(socket.refusal().await, reason);
        assert_eq!(socket.receive().await, None);
    }
}
