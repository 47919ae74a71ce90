//! A room with queues for sockets and a number for a clock.

mod hosted;
mod restarts;
mod shared_devices;
mod slips;

use super::link::{OUTBOX, SocketLink};
use super::race::LONGEST_RACE;
use super::room::{COUNTDOWN, EMPTY_ROOM_KEPT, IDLE_ROOM_KEPT, Room, RoomEvent, STANDINGS_SHOWN};
use super::seats::SEAT_KEPT;
use crate::secret::SecretHash;
use axum::extract::ws::Utf8Bytes;
use tokio::sync::mpsc;
use wingbeat_protocol::ServerMessage::{self, Flaps, Out, Refused, Roster, Standings, Welcome};
use wingbeat_protocol::{ClientMessage, Finish, LATE_ALLOWANCE_MS, Race, Reason, RoomCode};
use wingbeat_sim::{Level, Replay, Ruleset::Classic, solve};

struct Table {
    room: Room,
    now: u64,
    sockets: u64,
}

struct Guest {
    socket: u64,
    inbox: mpsc::Receiver<Utf8Bytes>,
}

impl Guest {
    fn heard(&mut self) -> Vec<ServerMessage> {
        let texts = std::iter::from_fn(|| self.inbox.try_recv().ok());
        texts.map(|text| serde_json::from_str(&text).unwrap()).collect()
    }

    fn refusals(&mut self) -> Vec<Reason> {
        let reason =
            |message| if let Refused(refusal) = message { Some(refusal.reason) } else { None };
        self.heard().into_iter().filter_map(reason).collect()
    }

    fn race(&mut self) -> Race {
        let Some(ServerMessage::Race(race)) = self.heard().pop() else { panic!("no race") };
        race
    }

    /// `(id, present)`
    fn roster(&mut self) -> Vec<(u32, bool)> {
        let Some(Roster(roster)) = self.heard().pop() else { panic!("no roster") };
        roster.iter().map(|racer| (racer.id, racer.present)).collect()
    }

    /// `(place, id, score)`
    fn standings(&mut self) -> Vec<(u32, u32, u32)> {
        let Some(Standings(lines)) = self.heard().pop() else { panic!("no standings") };
        lines.iter().map(|line| (line.place, line.id, line.finish.score)).collect()
    }
}

impl Table {
    fn new() -> Self {
        Table { room: Room::new(RoomCode::from_random(0), Classic, None, 0), now: 0, sockets: 0 }
    }

    /// Two guests, at the start of a countdown.
    fn racing() -> (Table, Guest, Guest, Race) {
        let mut table = Table::new();
        let (mut ada, mut bo) = (table.join(0), table.join(1));
        table.say(&ada, ClientMessage::Start);
        let race = ada.race();
        assert_eq!((bo.race(), race.start), (race.clone(), COUNTDOWN));
        (table, ada, bo, race)
    }

    fn join(&mut self, key: u8) -> Guest {
        self.join_as(key, &format!("R{key}"))
    }

    fn join_as(&mut self, key: u8, name: &str) -> Guest {
        self.join_renaming(key, name, None)
    }

    fn join_renaming(&mut self, key: u8, name: &str, former_name: Option<&str>) -> Guest {
        let (hash, name) = (SecretHash([key; 32]), name.into());
        let former_name = former_name.map(String::from);
        let guest = super::Guest { key: hash, player: hash, name, former_name, look: key };
        self.connect(|link| RoomEvent::Join { guest, link })
    }

    fn connect(&mut self, greeting: impl FnOnce(SocketLink) -> RoomEvent) -> Guest {
        self.sockets += 1;
        let (outbox, inbox) = mpsc::channel(OUTBOX);
        self.room.handle(greeting(SocketLink { socket: self.sockets, outbox }), self.now);
        Guest { socket: self.sockets, inbox }
    }

    fn say(&mut self, guest: &Guest, message: ClientMessage) {
        self.room.handle(RoomEvent::Message { socket: guest.socket, message }, self.now);
    }

    /// Whether the room is still open.
    fn wait(&mut self, millis: u64) -> bool {
        self.now += millis;
        let is_open = self.room.tick(self.now).is_continue();
        if is_open {
            self.room.announce_standings()
        } else {
            self.room.announce_ending()
        }
        is_open
    }

    /// The flap arrives `delay` after its tick, or behind the one before it.
    fn flap(&mut self, guest: &Guest, race: &Race, tick: u32, delay: i64) {
        let arrival = (race.start + Classic.rules().millis(tick)).saturating_add_signed(delay);
        self.wait(arrival.saturating_sub(self.now));
        self.say(guest, ClientMessage::Flap { race: race.number, tick });
    }
}

fn flaps(race: &Race, pipes: u32) -> Vec<u32> {
    solve(Classic, race.seed, pipes).unwrap().flaps
}

#[test]
fn a_slow_and_jittery_connection_loses_nothing() {
    let (mut table, mut ada, mut bo, race) = Table::racing();
    for (tick, delay) in flaps(&race, 20).into_iter().zip([200, 990, 50, 450].into_iter().cycle()) {
        table.flap(&bo, &race, tick, delay);
    }
    table.wait(4000);
    assert_eq!(bo.refusals(), []);
    assert_eq!(ada.standings(), [(1, 1, 20), (2, 0, 0)]);
}

#[test]
fn flaps_outside_the_allowances_are_refused_and_gain_nothing() {
    let (mut table, mut ada, mut bo, race) = Table::racing();
    table.flap(&ada, &race, 60, -300);
    table.flap(&ada, &race, u32::MAX, i64::MIN);
    table.flap(&bo, &race, 60, LATE_ALLOWANCE_MS as i64 + 20);
    assert_eq!(ada.refusals(), [Reason::FlapTooEarly; 2]);
    assert_eq!(bo.refusals(), [Reason::FlapTooLate]);

    table.wait(4000);
    let fall = Replay::new(Level::endless(Classic, race.seed), vec![0]).fly();
    let finish = Finish { score: 0, ticks: fall.tick(), goal: None };
    let outs = [Out { id: 0, finish, flying: 1 }, Out { id: 1, finish, flying: 0 }];
    assert_eq!(ada.heard()[..2], outs);
    assert_eq!(bo.standings(), [(1, 0, 0), (1, 1, 0)]);
}

#[test]
fn flaps_are_relayed_together_in_order_and_once() {
    let (mut table, mut ada, bo, race) = Table::racing();
    table.wait(race.start + 600);
    for (guest, race, tick) in
        [(&bo, 1, 40), (&ada, 1, 50), (&bo, 1, 40), (&bo, 7, 55), (&bo, 1, 60)]
    {
        table.say(guest, ClientMessage::Flap { race, tick });
    }
    table.say(&bo, ClientMessage::Flap { race: 1, tick: 45 });
    table.wait(0);
    assert_eq!(ada.heard(), [Flaps(vec![(1, 40), (0, 50), (1, 60)])]);
}

#[test]
fn an_owned_up_crash_is_announced_without_the_allowance() {
    let (mut table, mut ada, bo, race) = Table::racing();
    table.wait(race.start + 1500);
    assert_eq!(ada.heard(), []);
    table.say(&bo, ClientMessage::Crashed { race: 1 });
    table.say(&bo, ClientMessage::Flap { race: 1, tick: 100 });
    table.wait(0);
    assert!(matches!(ada.heard()[..], [Out { id: 1, flying: 1, .. }]));
}

#[test]
fn a_late_joiner_watches_and_flies_the_rematch_without_the_creator() {
    let (mut table, creator, mut bo, race) = Table::racing();
    drop(creator);
    table.flap(&bo, &race, 60, 0);
    let mut late = table.join(2);
    let seen: Vec<_> = late.race().birds.into_iter().map(|bird| (bird.id, bird.flaps)).collect();
    assert_eq!(seen, [(0, vec![0]), (1, vec![0, 60])]);
    table.flap(&late, &race, 70, 0);
    table.say(&late, ClientMessage::Start);
    table.wait(0);
    assert_eq!(late.heard(), []);

    table.wait(4000);
    assert_eq!(bo.standings(), [(1, 1, 0), (2, 0, 0)]);
    table.say(&late, ClientMessage::Start);
    let rematch = bo.race();
    assert_eq!(rematch.birds.iter().map(|bird| bird.id).collect::<Vec<_>>(), [1, 2]);
    assert_eq!((rematch.number, rematch.start), (2, table.now + STANDINGS_SHOWN + COUNTDOWN));
    assert_ne!(rematch.seed, race.seed);
}

#[test]
fn a_reconnect_keeps_the_seat_and_the_bird() {
    let (mut table, mut ada, mut bo, race) = Table::racing();
    for tick in flaps(&race, 3) {
        let mut old = std::mem::replace(&mut bo, table.join(1));
        assert_eq!(old.refusals(), [Reason::SeatTaken]);
        assert!(matches!(bo.heard()[..], [Welcome { you: 1, .. }, Roster(_), _]));
        table.say(&old, ClientMessage::Leave);
        table.flap(&bo, &race, tick, 300);
    }
    table.wait(4000);
    assert_eq!(ada.standings(), [(1, 1, 3), (2, 0, 0)]);
    assert_eq!(table.join(1).standings(), [(1, 1, 3), (2, 0, 0)]);
}

#[test]
fn a_reader_that_falls_behind_is_dropped_and_the_race_ends_at_its_time_limit() {
    let (mut table, slow, mut bo, race) = Table::racing();
    let mut heard = Vec::new();
    for tick in flaps(&race, 450) {
        table.flap(&bo, &race, tick, 0);
        heard.extend(bo.heard());
    }
    assert!(slow.inbox.is_closed());
    let Some(Standings(standings)) = heard.pop() else { panic!("no standings") };
    assert_eq!(u64::from(standings[0].finish.ticks), Classic.rules().ticks_in(LONGEST_RACE));
}

#[test]
fn the_absent_keep_their_seats_for_a_while_but_do_not_count() {
    let mut table = Table::new();
    let (mut ada, bo, cy) = (table.join(0), table.join(1), table.join(2));
    drop(bo);
    table.say(&cy, ClientMessage::Leave);
    table.wait(1);
    assert_eq!(ada.roster(), [(0, true), (1, false)]);
    table.say(&ada, ClientMessage::Start);
    assert_eq!(ada.refusals(), [Reason::TooFewRacers]);
    table.wait(SEAT_KEPT);
    assert_eq!(ada.roster(), [(0, true)]);
}

#[test]
fn in_a_full_room_an_absent_racer_gives_way_once_their_bird_is_down() {
    let mut table = Table::new();
    let mut guests: Vec<Guest> = (0..50).map(|key| table.join(key)).collect();
    table.say(&guests[0], ClientMessage::Start);
    guests.pop();
    assert_eq!(table.join(50).refusals(), [Reason::RoomFull]);
    table.wait(10_000);
    assert!(matches!(table.join(50).heard()[0], Welcome { you: 50, .. }));
}

#[test]
fn empty_and_idle_rooms_end() {
    let mut empty = Table::new();
    drop(empty.join(0));
    assert!(empty.wait(EMPTY_ROOM_KEPT - 1));
    assert!(!empty.wait(1));

    let mut idle = Table::new();
    let mut ada = idle.join(0);
    assert!(idle.wait(IDLE_ROOM_KEPT - 1));
    assert!(!idle.wait(1));
    assert_eq!(ada.refusals(), [Reason::RoomIdle]);
}
