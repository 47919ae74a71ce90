//! A room and a real game together, with the test as the server.

use crate::harness::{Tab, run_of};
use wingbeat_game::messages::{Command, Mode, Phase};
use wingbeat_game::online::{Effect, Failure, Room, Stage};
use wingbeat_game::scene::ghosts;
use wingbeat_protocol::{
    Bird, ClientMessage, Finish, Join, Race, Racer, Reason, RoomChoice, ServerMessage, Standing,
};
use wingbeat_sim::Ruleset;

const YOU: u32 = 0;
const BO: u32 = 1;
/// How far the server's clock is ahead of the page's.
const AHEAD: f64 = 70_000.0;
const START: f64 = 5000.0;
const TICK: f64 = 1000.0 / 120.0;
const FINISH: Finish = Finish { score: 0, ticks: 120 };

struct Client {
    tab: Tab,
    room: Room,
    /// All but commands, redraws and pings.
    effects: Vec<Effect>,
    answers_pings: bool,
}

impl Client {
    fn new() -> Client {
        let room = RoomChoice::New(Ruleset::Classic);
        let join = Join { room, name: "Ada".into(), seat_key: "key".into(), secret: None };
        let room = Room::new(join, 0.0);
        Client { tab: Tab::new(), room, effects: Vec::new(), answers_pings: true }
    }

    fn seated() -> Client {
        let mut client = Client::new();
        client.tab.notices.clear();
        client.welcome();
        client
    }

    /// At tick 0 of a race against Bo.
    fn racing() -> Client {
        let mut client = Client::seated();
        client.hear(ServerMessage::Race(race(&[YOU, BO])));
        client.pass_until(START + 1.0);
        client
    }

    fn welcome(&mut self) {
        self.room.socket_opened(self.tab.now);
        let (room, now) = ("407123".parse().unwrap(), (self.tab.now + AHEAD) as u64);
        self.hear(ServerMessage::Welcome { room, ruleset: Ruleset::Classic, you: YOU, now });
        let racer = |id| Racer { id, name: name(id), present: true };
        self.hear(ServerMessage::Roster(vec![racer(YOU), racer(BO)]));
        self.effects.clear();
    }

    fn hear(&mut self, message: ServerMessage) {
        self.room.hear(message, self.tab.now);
        self.settle();
    }

    fn press(&mut self) {
        self.tab.press();
        self.settle();
    }

    fn drop_line(&mut self) {
        self.room.socket_closed(self.tab.now);
        self.settle();
    }

    fn pass_until(&mut self, end: f64) {
        while self.tab.now < end {
            self.tab.frame_after((end - self.tab.now).min(10.0));
            self.room.keep_time(self.tab.now);
            self.settle();
        }
    }

    fn flap_at(&mut self, tick: u32) {
        self.pass_until(START + (f64::from(tick) + 0.5) * TICK);
        self.press();
    }

    fn settle(&mut self) {
        let now = self.tab.now;
        for notice in std::mem::take(&mut self.tab.notices) {
            self.room.notice(&notice, now);
        }
        let effects = self.room.take_effects();
        for effect in &effects {
            match *effect {
                Effect::Tell(ref command) => self.tab.obey(command.clone()),
                Effect::Send(ClientMessage::Ping { sent }) if self.answers_pings => {
                    self.room.hear(ServerMessage::Pong { sent, now: (now + AHEAD) as u64 }, now);
                }
                Effect::Redraw | Effect::Send(ClientMessage::Ping { .. }) => {}
                _ => self.effects.push(effect.clone()),
            }
        }
        if !effects.is_empty() {
            self.settle();
        }
    }

    fn take(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    fn ghost_names(&self) -> Vec<&str> {
        ghosts(&self.tab.game).map(|ghost| ghost.name).collect()
    }
}

fn name(id: u32) -> String {
    ["Ada", "Bo", "Cy"][id as usize].into()
}

fn race(ids: &[u32]) -> Race {
    let birds = ids.iter().map(|&id| Bird { id, name: name(id), flaps: vec![0], finish: None });
    Race { number: 1, seed: run_of(1).seed, start: (START + AHEAD) as u64, birds: birds.collect() }
}

fn standings() -> ServerMessage {
    ServerMessage::Standings(vec![Standing { place: 1, id: BO, name: name(BO), finish: FINISH }])
}

fn flap(tick: u32) -> Effect {
    Effect::Send(ClientMessage::Flap { race: 1, tick })
}

const CRASHED: Effect = Effect::Send(ClientMessage::Crashed { race: 1 });

#[test]
fn the_others_hover_in_the_lobby_until_the_countdown() {
    let mut client = Client::seated();
    client.hear(standings());
    client.press();
    assert_eq!((client.room.stage(), client.tab.game.phase()), (Stage::Lobby, Phase::Ready));
    assert_eq!(client.ghost_names(), ["Bo"]);

    client.hear(ServerMessage::Race(race(&[YOU, BO])));
    client.pass_until(START - 3010.0);
    assert!(client.room.is_starting() && !client.room.can_start());
    client.pass_until(START - 2990.0);
    assert_eq!((client.room.stage(), client.tab.game.countdown()), (Stage::Flying, Some(3)));
    assert_eq!(client.take(), []);
}

#[test]
fn each_flap_is_sent_with_its_tick_and_then_the_crash() {
    let (mut client, run) = (Client::racing(), run_of(3));
    run.flaps[1..].iter().for_each(|&tick| client.flap_at(tick));
    client.pass_until(client.tab.now + 3000.0);
    let flaps = run.flaps[1..].iter().copied().map(flap);
    assert_eq!(client.take(), flaps.chain([CRASHED]).collect::<Vec<_>>());
    assert_eq!((client.tab.game.score(), client.room.stage()), (3, Stage::Out));
    assert_eq!(client.room.leader(), Some("Bo"));
}

#[test]
fn the_quickest_ping_sets_the_clock_unless_the_device_has_slept_since() {
    // Each ping is its times out and back, and how far the server is ahead.
    let starts_after = |pings: &[(f64, f64, f64)]| {
        let mut client = Client::new();
        client.room.socket_opened(0.0);
        let (room, now) = ("407123".parse().unwrap(), (AHEAD + 390.0) as u64);
        let welcome = ServerMessage::Welcome { room, ruleset: Ruleset::Classic, you: YOU, now };
        client.room.hear(welcome, 400.0);
        for &(out, back, ahead) in pings {
            let pong = ServerMessage::Pong { sent: 1000.0, now: (1000.0 + out + ahead) as u64 };
            client.room.hear(pong, 1000.0 + out + back);
        }
        client.room.hear(ServerMessage::Race(race(&[YOU, BO])), START - 100.0);
        client.room.take_effects().into_iter().find_map(|effect| match effect {
            Effect::Tell(Command::StartRace { at, .. }) => Some(at),
            _ => None,
        })
    };
    let pings = [(300.0, 20.0, AHEAD), (20.0, 20.0, AHEAD), (20.0, 250.0, AHEAD)];
    assert_eq!(starts_after(&pings), Some(START));
    assert_eq!(starts_after(&[pings[1], (90.0, 90.0, AHEAD + 900.0)]), Some(START - 900.0));
}

/// The largest step that Bo's ghost takes in 10 ms, and whether it ever seems to crash, when each
/// flap takes `delay` ms to arrive and up to `jitter` more.
fn watch_ghost(delay: f64, jitter: f64) -> (f64, bool) {
    let (mut client, run) = (Client::racing(), run_of(12));
    let arrival = |(index, &tick): (usize, &u32)| {
        (START + f64::from(tick) * TICK + delay + jitter * (index as f64 * 0.618).fract(), tick)
    };
    let mut arrivals = run.flaps.iter().enumerate().skip(1).map(arrival).peekable();
    let ghost = |client: &Client| ghosts(&client.tab.game).next().map(|it| (it.bird.y, it.opacity));
    let (mut largest_step, mut faded) = (0.0f64, false);
    while arrivals.peek().is_some() {
        let before = ghost(&client);
        while let Some((_, tick)) = arrivals.next_if(|&(at, _)| at <= client.tab.now) {
            client.hear(ServerMessage::Flaps(vec![(BO, tick)]));
        }
        client.pass_until(client.tab.now + 10.0);
        let (Some(before), Some(after)) = (before, ghost(&client)) else { return (f64::MAX, true) };
        largest_step = largest_step.max((after.0 - before.0).abs());
        faded |= after.1 < before.1;
    }
    (largest_step, faded)
}

#[test]
fn a_ghost_flies_smoothly_however_unevenly_its_flaps_arrive() {
    let (on_time, _) = watch_ghost(0.0, 0.0);
    for (delay, jitter) in [(40.0, 30.0), (200.0, 60.0), (400.0, 120.0)] {
        let (step, faded) = watch_ghost(delay, jitter);
        assert!(step < 1.5 * on_time && !faded, "{delay} ms: {step} against {on_time}, {faded}");
    }
}

#[test]
fn a_late_joiner_watches_and_sends_nothing() {
    let mut client = Client::seated();
    client.pass_until(START + 2000.0);
    let mut race = race(&[BO, 2]);
    race.birds[0].flaps = run_of(9).flaps;
    race.birds[1].finish = Some(FINISH);
    client.hear(ServerMessage::Race(race));
    client.pass_until(START + 8000.0);
    client.press();
    assert_eq!((client.room.stage(), client.room.count()), (Stage::Waiting, (1, 2)));
    assert!(client.tab.game.is_spectating() && client.tab.frame_after(0.0).bird.is_none());
    assert_eq!(client.ghost_names(), ["Bo"]);
    let x = ghosts(&client.tab.game).next().unwrap().bird.x;
    assert!((100.0..200.0).contains(&x), "the camera has left the leader at {x}");
    assert_eq!(client.take(), []);
}

#[test]
fn the_servers_ruling_ends_a_flight_and_late_flaps_are_told_once() {
    let mut client = Client::racing();
    let late = Reason::FlapTooLate.because("");
    client.hear(ServerMessage::Refused(late.clone()));
    client.hear(ServerMessage::Refused(late.clone()));
    client.hear(ServerMessage::Out { id: BO, finish: FINISH, flying: 1 });
    assert_eq!(client.tab.game.phase(), Phase::Playing);
    client.hear(ServerMessage::Out { id: YOU, finish: FINISH, flying: 0 });
    assert_eq!((client.tab.game.phase(), client.room.count()), (Phase::Over, (0, 2)));
    assert_eq!(client.take(), [Effect::Warn(Failure::Refused(late))]);
}

#[test]
fn a_race_goes_on_behind_a_hidden_tab() {
    let mut client = Client::racing();
    client.tab.game.look_away();
    client.tab.frame_after(5000.0);
    client.settle();
    assert_eq!((client.tab.game.phase(), client.take()), (Phase::Over, vec![CRASHED]));
}

#[test]
fn one_press_asks_for_the_rematch_but_not_one_meant_for_the_bird() {
    let mut client = Client::racing();
    client.pass_until(START + 2000.0);
    client.hear(standings());
    client.press();
    assert_eq!((client.room.stage(), client.take()), (Stage::Standings, vec![CRASHED]));
    client.pass_until(START + 3300.0);
    client.press();
    assert_eq!(client.take(), [Effect::Send(ClientMessage::Start)]);
}

#[test]
fn a_racer_who_reloads_gets_their_standings_and_the_one_press_rematch() {
    let mut client = Client::seated();
    let own = Standing { place: 1, id: YOU, name: name(YOU), finish: FINISH };
    client.hear(ServerMessage::Standings(vec![own]));
    client.pass_until(1300.0);
    client.press();
    assert_eq!(client.room.stage(), Stage::Standings);
    assert_eq!(client.take(), [Effect::Send(ClientMessage::Start)]);
}

#[test]
fn after_a_dropped_line_the_same_seat_is_asked_for_and_the_missed_flaps_are_sent() {
    let mut client = Client::racing();
    client.flap_at(20);
    client.drop_line();
    client.flap_at(30);
    client.flap_at(60);
    assert_eq!(client.take(), [flap(20), Effect::HangUp, Effect::Connect]);
    client.room.socket_opened(client.tab.now);
    let [Effect::Send(ClientMessage::Join(join))] = &client.room.take_effects()[..] else {
        panic!()
    };
    assert_eq!((join.room, &*join.seat_key), (RoomChoice::Code("407123".parse().unwrap()), "key"));

    client.welcome();
    let mut race = race(&[YOU, BO]);
    race.birds[0].flaps.push(20);
    client.hear(ServerMessage::Race(race));
    assert_eq!(client.take(), [flap(30), flap(60)]);
    assert_eq!((client.tab.game.phase(), client.ghost_names()), (Phase::Playing, vec!["Bo"]));
}

#[test]
fn a_silent_line_is_given_up_and_tried_again() {
    let mut client = Client::seated();
    client.pass_until(30_000.0);
    assert_eq!(client.take(), []);
    client.answers_pings = false;
    client.pass_until(41_000.0);
    assert_eq!(client.take(), [Effect::HangUp, Effect::Connect]);
    assert!(!client.room.can_start());
}

#[test]
fn a_visit_ends_on_a_final_refusal_a_failed_first_connection_or_the_title() {
    let refuse = |mut client: Client, reason: Reason| {
        client.hear(ServerMessage::Refused(reason.because("")));
        client.effects.pop()
    };
    let ended = |reason: Reason| Some(Effect::End(Some(Failure::Refused(reason.because("")))));
    assert_eq!(refuse(Client::seated(), Reason::SeatTaken), ended(Reason::SeatTaken));
    assert_eq!(refuse(Client::new(), Reason::Busy), ended(Reason::Busy));
    assert_eq!(refuse(Client::seated(), Reason::Busy), Some(Effect::HangUp));

    let mut client = Client::new();
    client.drop_line();
    assert_eq!(client.take(), [Effect::Connect, Effect::End(Some(Failure::Unreachable))]);

    let mut client = Client::seated();
    client.tab.obey(Command::ShowTitle);
    client.settle();
    assert_eq!(client.take(), [Effect::Send(ClientMessage::Leave), Effect::End(None)]);
    assert_eq!(client.tab.game.mode(), Mode::Solo);
}
