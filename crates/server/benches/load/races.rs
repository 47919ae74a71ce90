//! How quickly flaps reach the other racers, and how much memory the server needs for it.

use crate::client::Socket;
use crate::{Process, percentiles, pilot};
use futures_util::future::join_all;
use std::{pin::pin, time::Duration};
use tokio::time::{Instant, sleep, sleep_until};
use wingbeat_protocol::{ClientMessage, Race, RoomChoice, ServerMessage};
use wingbeat_sim::Ruleset::Classic;

const ROOMS: usize = 100;
const RACERS_PER_ROOM: usize = 20;
const PIPES: u32 = 15;

/// Rooms start this far apart, as real ones don't start on the same millisecond.
const STAGGER: Duration = Duration::from_millis(10);

/// A hosted room also has a big screen, and flies a timed round that ends soon after the last crash.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rooms {
    Plain,
    Hosted,
}

pub async fn measure(server: &Process, kind: Rooms) {
    let mut rooms = Vec::new();
    for room in 0..ROOMS {
        rooms.push(gather(server, room * RACERS_PER_ROOM, kind).await);
    }
    let races = rooms.into_iter().zip(0..).map(async |((host, mut sockets), index)| {
        sleep(STAGGER * index).await;
        sockets[0].send(ClientMessage::Ping { sent: 0.0 }).await;
        let server_time = sockets[0].wait_for(|message| match message {
            ServerMessage::Pong { now, .. } => Some(now),
            _ => None,
        });
        let (server_time, own_time) = (server_time.await, Instant::now());
        match host {
            Some(host) => drop(tokio::spawn(preside(host))),
            None => sockets[0].send(ClientMessage::Start).await,
        }
        let mut racers = Vec::new();
        for (mut socket, id) in sockets.into_iter().zip(0..) {
            let race = socket.race().await;
            let start = own_time + Duration::from_millis(race.start - server_time);
            racers.push(tokio::spawn(fly(socket, id, race, start)));
        }
        join_all(racers).await.into_iter().flat_map(Result::unwrap).collect::<Vec<_>>()
    });
    let (times, _, cores) = server.watch(join_all(races)).await;
    let times = times.concat();
    println!(
        "{} racers in {ROOMS} rooms ({kind:?}), {} flaps delivered: {}; {cores} and at most {} MB",
        ROOMS * RACERS_PER_ROOM,
        times.len(),
        percentiles(times),
        server.peak_megabytes().map_or("?".into(), |megabytes| megabytes.to_string()),
    );
}

async fn gather(server: &Process, first: usize, kind: Rooms) -> (Option<Socket>, Vec<Socket>) {
    let (mut room, mut host, mut sockets) = (RoomChoice::New(Classic), None, Vec::new());
    if kind == Rooms::Hosted {
        let (socket, code, _) = Socket::attend(server.address, room, first).await;
        (room, host) = (RoomChoice::Code(code), Some(socket));
    }
    for number in first..first + RACERS_PER_ROOM {
        let mut socket = Socket::join(server.address, room, number).await;
        room = RoomChoice::Code(socket.welcome().await.0);
        sockets.push(socket);
    }
    (host, sockets)
}

async fn preside(mut host: Socket) {
    host.send(ClientMessage::Start).await;
    host.wait_for(|message| matches!(message, ServerMessage::Standings(_)).then_some(())).await;
}

/// Returns the delay of each flap of the others. It counts from when the flap was due, so a
/// benchmark that falls behind makes the figure worse, never better.
async fn fly(mut socket: Socket, id: u32, race: Race, start: Instant) -> Vec<Duration> {
    let due = |tick| start + Duration::from_millis(Classic.rules().millis(tick));
    let run = pilot::fly(Classic, race.seed, PIPES, race.seed as usize + id as usize);
    let mut flaps = &run.flaps[1..];
    let mut next_flap = pin!(sleep_until(due(flaps[0])));
    let mut delays = Vec::new();
    loop {
        tokio::select! {
            () = &mut next_flap, if !flaps.is_empty() => {
                socket.send(ClientMessage::Flap { race: race.number, tick: flaps[0] }).await;
                flaps = &flaps[1..];
                if let Some(&tick) = flaps.first() {
                    next_flap.as_mut().reset(due(tick));
                }
            }
            message = socket.receive() => match message.expect("a racer was dropped") {
                ServerMessage::Flaps(flaps) => {
                    let others = flaps.into_iter().filter(|&(bird, _)| bird != id);
                    delays.extend(others.map(|(_, tick)| due(tick).elapsed()));
                }
                ServerMessage::Standings(standings) => {
                    assert!(standings.iter().all(|standing| standing.finish.score == PIPES));
                    return delays;
                }
                ServerMessage::Refused(refusal) => panic!("{refusal:?}"),
                _ => {}
            },
        }
    }
}
