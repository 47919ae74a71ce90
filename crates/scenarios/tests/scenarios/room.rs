//! A visit to a room, with the test as the server.

use crate::harness::{AHEAD, Device, TICK, Tab, english, run_of};
use wingbeat_client::Action;
use wingbeat_client::activity::{ActivityView, RoomView};
use wingbeat_client::dialog::{DialogView, EntranceAction};
use wingbeat_game::{Label, Phase};
use wingbeat_protocol::{
    Bird, ClientMessage, Finish, Race, Racer, Reason, RoomChoice, ServerMessage, Standing,
};
use wingbeat_shell::effect::Effect;
use wingbeat_shell::event::Event;
use wingbeat_shell::playfield::{Button, Input};
use wingbeat_shell::race::SocketEvent;
use wingbeat_shell::speaker::AudioEvent;
use wingbeat_sim::Ruleset;

pub const YOU: u32 = 0;
pub const BO: u32 = 1;
pub const START: f64 = 5000.0;
const FINISH: Finish = Finish { score: 0, ticks: 120, goal: None };
const CRASHED: ClientMessage = ClientMessage::Crashed { race: 1 };

impl Tab {
    pub fn joining() -> Tab {
        Tab::joining_on(&Device::online())
    }

    pub fn joining_on(device: &Device) -> Tab {
        let mut tab = Tab::on(device, "");
        tab.act(Action::OpenEntrance);
        tab.act(Action::Entrance(EntranceAction::Create { name: "Ada".into() }));
        tab
    }

    pub fn seated() -> Tab {
        let mut tab = Tab::joining();
        tab.admit();
        tab
    }

    /// At tick 0 of a race against Bo.
    fn racing() -> Tab {
        let mut tab = Tab::seated();
        tab.hear(ServerMessage::Race(race(&[YOU, BO])));
        tab.pass_until(START + 1.0);
        tab
    }

    pub fn welcome(&mut self) {
        let (room, now) = ("407123".parse().unwrap(), (self.now + AHEAD) as u64);
        self.hear(ServerMessage::Welcome { room, ruleset: Ruleset::Classic, you: YOU, now });
    }

    pub fn admit(&mut self) {
        self.send(Event::Socket(SocketEvent::Opened));
        self.welcome();
        self.hear(roster(2));
        self.sent.clear();
        self.effects.clear();
    }

    pub fn drop_line(&mut self) {
        self.send(Event::Socket(SocketEvent::Closed));
    }

    pub fn pass_until(&mut self, end: f64) {
        while self.now < end {
            self.frame_after((end - self.now).min(10.0));
        }
    }

    pub fn flap_at(&mut self, tick: u32) {
        self.pass_until(START + (f64::from(tick) + 0.5) * TICK);
        self.press();
    }

    pub fn room(&self) -> RoomView {
        let ActivityView::Room(room) = self.view().activity else { panic!("not in a room") };
        *room
    }

    pub fn entrance_status(&self) -> String {
        let Some(DialogView::Entrance(view)) = self.view().dialog else { panic!("no entrance") };
        view.status.as_ref().map(english).unwrap_or_default()
    }

    pub fn take_sent(&mut self) -> Vec<ClientMessage> {
        std::mem::take(&mut self.sent)
    }

    pub fn connections(&self) -> usize {
        self.effects.iter().filter(|it| **it == Effect::Connect).count()
    }

    pub fn ghost_names(&self) -> Vec<String> {
        let labels = self.scene().ghosts.into_iter().filter_map(|ghost| ghost.label);
        labels
            .map(|label| if let Label::Name(name) = label { name.to_string() } else { panic!() })
            .collect()
    }
}

fn name(id: u32) -> String {
    ["Ada", "Bo", "Cy"].get(id as usize).unwrap_or(&"Marguerite de Valois").to_string()
}

pub fn roster(racers: u32) -> ServerMessage {
    ServerMessage::Roster(
        (0..racers).map(|id| Racer { id, name: name(id), present: true, look: 0 }).collect(),
    )
}

pub fn race(ids: &[u32]) -> Race {
    let birds =
        ids.iter().map(|&id| Bird { id, name: name(id), flaps: vec![0], finish: None, look: 0 });
    Race {
        format: None,
        number: 1,
        seed: run_of(1).level.seed().unwrap(),
        start: (START + AHEAD) as u64,
        birds: birds.collect(),
    }
}

pub fn standings(ids: &[u32]) -> ServerMessage {
    ServerMessage::Standings(
        ids.iter()
            .zip(1..)
            .map(|(&id, place)| Standing { place, id, name: name(id), finish: FINISH })
            .collect(),
    )
}

fn flap(tick: u32) -> ClientMessage {
    ClientMessage::Flap { race: 1, tick }
}

#[test]
fn the_others_hover_in_the_lobby_until_the_countdown_which_closes_any_dialog() {
    let mut tab = Tab::seated();
    tab.hear(standings(&[BO]));
    tab.press();
    assert_eq!(
        (tab.room().stage, tab.phase(), tab.address()),
        ("lobby", Phase::Ready, "#room=407123")
    );
    assert_eq!(tab.ghost_names(), ["Bo"]);

    tab.act(Action::OpenSettings);
    tab.hear(ServerMessage::Race(race(&[YOU, BO])));
    tab.pass_until(START - 3010.0);
    assert_eq!(
        (&*english(&tab.room().status), tab.room().can_start),
        ("The race is about to start…", false)
    );
    tab.pass_until(START - 2990.0);
    assert_eq!(
        (tab.room().stage, tab.playfield().countdown, tab.view().dialog),
        ("flying", Some(3), None)
    );
    assert_eq!(tab.take_sent(), []);
}

#[test]
fn a_reload_in_a_room_keeps_the_seat_whatever_arrives_between_the_welcome_and_the_roster() {
    let mut tab = Tab::joining();
    tab.send(Event::Socket(SocketEvent::Opened));
    let [ClientMessage::Join(first)] = &tab.take_sent()[..] else { panic!() };
    tab.admit();
    tab.reload();
    tab.send(Event::Socket(SocketEvent::Opened));
    tab.welcome();
    tab.send(Event::Audio(AudioEvent::Running(true)));
    tab.tell(Input::StorageChanged);
    tab.hear(roster(2));
    let [ClientMessage::Join(again)] = &tab.take_sent()[..] else { panic!("it left") };
    assert_eq!(
        (again.room, &again.seat_key),
        (RoomChoice::Code("407123".parse().unwrap()), &first.seat_key)
    );
    assert_eq!((tab.room().roster.len(), tab.address()), (2, "#room=407123"));
}

#[test]
fn a_reload_with_no_network_keeps_the_link_and_tries_until_it_is_back_or_the_player_gives_up() {
    let mut tab = Tab::seated();
    tab.reload();
    for _ in 0..5 {
        tab.drop_line();
        tab.sleep(4100.0);
    }
    assert_eq!((tab.connections(), tab.address()), (6, "#room=407123"));
    assert_eq!(tab.entrance_status(), "The server can't be reached. Trying again…");
    tab.admit();
    assert_eq!((tab.room().stage, tab.view().dialog), ("lobby", None));

    tab.reload();
    tab.act(Action::Close);
    tab.sleep(60_000.0);
    assert_eq!(
        (tab.connections(), tab.address(), tab.effects.contains(&Effect::HangUp)),
        (1, "", true)
    );
}

#[test]
fn a_room_is_found_in_whatever_a_chat_app_made_of_its_link() {
    for rest in [
        "?lang=en#room=407123",
        "#room=407123).",
        "#room=407123。快来",
        "#room%3D407123",
        "#room=407%20123",
        "#room=407123?fbclid=99",
        "#utm_source=chat&room=407123&x=1",
        "#room=407123 at 5",
        "?fbclid=x%23room=407123",
        "#room=407123%E3%80%82%E5%BF%AB%E6%9D%A5",
    ] {
        assert!(Tab::on(&Device::online(), rest).address().ends_with("#room=407123"), "{rest}");
        let mut tab = Tab::on(&Device::online(), "");
        tab.act(Action::OpenEntrance);
        tab.act(Action::Entrance(EntranceAction::Either {
            name: "Ada".into(),
            code: format!("Race me! http://host/{rest}"),
        }));
        assert_eq!(tab.address(), "#room=407123", "{rest}");
    }
    for rest in ["#room=40712", "#room=4071234", "#room=", "#room=%ff"] {
        assert!(
            Tab::on(&Device::online(), rest).entrance_status().contains("cut off or altered"),
            "{rest}"
        );
    }
    for rest in ["#bedroom=407123", "?room=407123"] {
        assert_eq!(Tab::on(&Device::online(), rest).view().dialog, None, "{rest}");
    }
}

#[test]
fn the_entrance_says_what_is_wrong_and_a_link_to_another_room_asks_first() {
    let mut tab = Tab::seated();
    tab.follow_link("#room=123456");
    assert!(tab.entrance_status().contains("takes you out of the room"));
    for (name, code, complaint) in
        [("Ada", "12345", "six digits"), (" ", "123456", "Type a name first")]
    {
        tab.act(Action::Entrance(EntranceAction::Join { name: name.into(), code: code.into() }));
        assert!(tab.entrance_status().contains(complaint));
    }
    tab.act(Action::Close);
    assert_eq!((tab.take_sent(), tab.address()), (vec![], "#room=407123"));

    tab.follow_link("#room=123456");
    for _ in 0..2 {
        tab.act(Action::Entrance(EntranceAction::Join {
            name: "Ada".into(),
            code: "１２３４５６".into(),
        }));
    }
    assert_eq!((tab.take_sent(), tab.connections()), (vec![ClientMessage::Leave], 1));
}

#[test]
fn each_flap_is_sent_with_its_tick_and_then_the_crash_and_the_run_counts_for_the_players_records() {
    let (mut tab, run) = (Tab::racing(), run_of(3));
    run.flaps[1..].iter().for_each(|&tick| tab.flap_at(tick));
    tab.pass_until(tab.now + 3000.0);
    assert_eq!(
        tab.take_sent(),
        run.flaps[1..].iter().copied().map(flap).chain([CRASHED]).collect::<Vec<_>>()
    );
    assert_eq!((tab.playfield().score, tab.playfield().best, tab.room().stage), (3, 3, "out"));
    assert_eq!(english(&tab.room().news.unwrap()), "Watching Bo");
    tab.hear(standings(&[BO, YOU]));
    assert_eq!(
        (tab.last_announcement(), english(&tab.room().standings[0].time)),
        ("Bo wins! Your place: 2 of 2.".into(), "1.00 s".into())
    );
    assert_eq!(tab.device.history().books[Ruleset::Classic].total().runs, 1);
}

#[test]
fn the_quickest_ping_sets_the_clock_unless_the_device_has_slept_since() {
    // Each ping is its times out and back, and how far the server is ahead.
    let starts_after = |pings: &[(f64, f64, f64)]| {
        let mut tab = Tab::joining();
        tab.answers_pings = false;
        tab.send(Event::Socket(SocketEvent::Opened));
        tab.sleep(400.0);
        tab.welcome();
        for &(out, back, ahead) in pings {
            // A ping goes out on the room's timer.
            tab.sleep(100.0 - tab.now % 100.0);
            let sent = tab.now;
            tab.sleep(out + back);
            tab.hear(ServerMessage::Pong { sent, now: (sent + out + ahead) as u64 });
        }
        tab.hear(ServerMessage::Race(race(&[YOU, BO])));
        while tab.phase() != Phase::Playing {
            tab.frame_after(10.0);
        }
        tab.now
    };
    let pings = [(300.0, 20.0, AHEAD), (20.0, 20.0, AHEAD), (20.0, 250.0, AHEAD)];
    assert_eq!(starts_after(&pings), START);
    assert_eq!(starts_after(&[pings[1], (90.0, 90.0, AHEAD + 900.0)]), START - 900.0);
}

/// The largest step that Bo's ghost takes in 10 ms, and whether it ever seems to crash, when each
/// flap takes `delay` ms to arrive and up to `jitter` more.
fn watch_ghost(delay: f64, jitter: f64) -> (f64, bool) {
    let (mut tab, run) = (Tab::racing(), run_of(12));
    let arrival = |(index, &tick): (usize, &u32)| {
        (START + f64::from(tick) * TICK + delay + jitter * (index as f64 * 0.618).fract(), tick)
    };
    let mut arrivals = run.flaps.iter().enumerate().skip(1).map(arrival).peekable();
    let ghost = |tab: &Tab| tab.scene().ghosts.first().map(|it| (it.bird.y, it.opacity));
    let (mut largest_step, mut faded) = (0.0f64, false);
    while arrivals.peek().is_some() {
        let before = ghost(&tab);
        while let Some((_, tick)) = arrivals.next_if(|&(at, _)| at <= tab.now) {
            tab.hear(ServerMessage::Flaps(vec![(BO, tick)]));
        }
        tab.frame_after(10.0);
        let (Some(before), Some(after)) = (before, ghost(&tab)) else { return (f64::MAX, true) };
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
fn names_in_a_crowd_are_cut_short_and_never_lie_on_each_other() {
    let (mut tab, mut race) = (Tab::seated(), race(&Vec::from_iter(0..40)));
    race.birds.iter_mut().for_each(|bird| bird.flaps = run_of(5).flaps);
    tab.hear(ServerMessage::Race(race));
    run_of(5).flaps[1..].iter().take_while(|&&tick| tick < 400).for_each(|&tick| tab.flap_at(tick));
    assert_eq!(tab.ghost_names()[2], "Marguerite de…");
    let named: Vec<_> = tab
        .scene()
        .ghosts
        .into_iter()
        .filter(|it| it.name_opacity > 0.0)
        .map(|it| it.bird)
        .collect();
    assert!((2..8).contains(&named.len()), "{named:?}");
    for (index, bird) in named.iter().enumerate() {
        assert!(
            named[..index]
                .iter()
                .all(|it| (it.x - bird.x).abs() > 40.0 || (it.y - bird.y).abs() > 8.0),
            "{named:?}"
        );
    }
}

#[test]
fn a_late_joiner_watches_and_sends_nothing() {
    let mut tab = Tab::seated();
    tab.pass_until(START + 2000.0);
    let mut race = race(&[BO, 2]);
    race.birds[0].flaps = run_of(9).flaps;
    race.birds[1].finish = Some(FINISH);
    tab.hear(ServerMessage::Race(race));
    tab.pass_until(START + 8000.0);
    tab.press();
    assert_eq!((tab.room().stage, &*english(&tab.room().count)), ("waiting", "1 of 2 flying"));
    assert_eq!(
        (tab.scene().bird, tab.ghost_names(), tab.take_sent()),
        (None, vec!["Bo".into()], vec![])
    );
    let x = tab.scene().ghosts[0].bird.x;
    assert!((100.0..200.0).contains(&x), "the camera has left the leader at {x}");
}

#[test]
fn the_servers_ruling_ends_a_flight_and_late_flaps_are_told_once() {
    let mut tab = Tab::racing();
    (0..2).for_each(|_| tab.hear(ServerMessage::Refused(Reason::FlapTooLate.because(""))));
    tab.hear(ServerMessage::Out { id: BO, finish: FINISH, flying: 1 });
    assert_eq!(tab.phase(), Phase::Playing);
    tab.hear(ServerMessage::Out { id: YOU, finish: FINISH, flying: 0 });
    assert_eq!((tab.phase(), tab.take_sent()), (Phase::Over, vec![]));
    assert_eq!(tab.toasts(), ["Your connection is too slow: a flap came too late to count."]);
}

#[test]
fn a_racer_whose_line_dies_silently_is_warned_and_then_told_why_they_got_less() {
    let (mut tab, run) = (Tab::racing(), run_of(7));
    tab.answers_pings = false;
    run.flaps[1..].iter().for_each(|&tick| tab.flap_at(tick));
    assert_eq!(english(&tab.room().news.unwrap()), "Connection lost. Trying again…");
    tab.fall();
    assert_eq!(tab.connections(), 1);
    tab.admit();
    tab.hear(standings(&[BO, YOU]));
    assert_eq!(
        tab.toasts(),
        ["Your connection dropped, so the server saw your bird only as far as 0."]
    );
    assert_eq!(tab.playfield().best, 7);
}

#[test]
fn a_race_goes_on_behind_a_hidden_tab() {
    let mut tab = Tab::racing();
    tab.tell(Input::LookedAway);
    tab.frame_after(5000.0);
    assert_eq!((tab.phase(), tab.take_sent()), (Phase::Over, vec![CRASHED]));
}

#[test]
fn one_press_asks_for_the_rematch_but_no_flapping_that_is_left_over() {
    let mut tab = Tab::racing();
    tab.pass_until(START + 2000.0);
    tab.hear(standings(&[BO, YOU]));
    for _ in 0..12 {
        tab.press();
        tab.pass(300.0);
    }
    tab.act(Action::StartRace);
    assert_eq!((tab.room().stage, tab.take_sent()), ("standings", vec![CRASHED]));
    tab.pass(600.0);
    tab.press();
    assert_eq!(tab.take_sent(), [ClientMessage::Start]);
}

#[test]
fn a_racer_who_reloads_gets_their_standings_and_the_one_press_rematch() {
    let mut tab = Tab::seated();
    tab.hear(standings(&[YOU]));
    tab.pass_until(1300.0);
    tab.press();
    assert_eq!(
        (english(&tab.room().verdict.unwrap()), tab.take_sent()),
        ("You win!".into(), vec![ClientMessage::Start])
    );
}

#[test]
fn after_a_dropped_line_the_missed_flaps_are_sent() {
    let mut tab = Tab::racing();
    tab.flap_at(20);
    tab.drop_line();
    tab.flap_at(30);
    tab.flap_at(70);
    assert_eq!((tab.take_sent(), tab.connections()), (vec![flap(20)], 1));
    tab.admit();
    let mut race = race(&[YOU, BO]);
    race.birds[0].flaps.push(20);
    tab.hear(ServerMessage::Race(race));
    assert_eq!(
        (tab.take_sent(), tab.phase(), tab.ghost_names()),
        (vec![flap(30), flap(70)], Phase::Playing, vec!["Bo".into()])
    );
}

#[test]
fn a_silent_line_is_given_up_and_tried_again() {
    let mut tab = Tab::seated();
    tab.sleep(30_000.0);
    assert_eq!(tab.connections(), 0);
    tab.answers_pings = false;
    tab.sleep(11_000.0);
    assert_eq!((tab.connections(), tab.room().can_start), (1, false));
}

#[test]
fn a_visit_ends_on_a_final_refusal_a_failed_creation_the_title_or_back() {
    let refused = |mut tab: Tab, reason: Reason| {
        tab.hear(ServerMessage::Refused(reason.because("")));
        tab
    };
    let tab = refused(Tab::seated(), Reason::SeatTaken);
    assert_eq!(
        (&*tab.entrance_status(), tab.phase(), tab.address()),
        ("Your seat is now used by another tab.", Phase::Title, "")
    );
    assert_eq!(
        refused(Tab::joining(), Reason::Busy).entrance_status(),
        "The server has all the players that it allows just now, in all or from this network."
    );
    assert_eq!(
        english(&refused(Tab::seated(), Reason::Busy).room().status),
        "The server has all the players that it allows just now, in all or from this network. Trying again…"
    );

    let mut tab = Tab::joining();
    tab.drop_line();
    tab.sleep(10_000.0);
    assert_eq!((&*tab.entrance_status(), tab.connections()), ("The server can't be reached.", 1));

    for leave in [|tab: &mut Tab| tab.click(Button::Home), Tab::go_back] {
        let mut tab = Tab::seated();
        leave(&mut tab);
        assert_eq!(
            (tab.take_sent(), tab.phase(), tab.address(), tab.has_left),
            (vec![ClientMessage::Leave], Phase::Title, "", false)
        );
    }
}

fn joined_as(tab: &mut Tab) -> Option<(String, Option<String>)> {
    tab.send(Event::Socket(SocketEvent::Opened));
    let ClientMessage::Join(join) = tab.take_sent().pop()? else { return None };
    Some((join.name, join.former_name))
}

#[test]
fn whoever_is_handed_the_device_is_asked_for_their_name_and_is_another_racer_unless_they_say_so() {
    for (is_renaming, former_name) in [(false, None), (true, Some("Ada".to_owned()))] {
        let mut tab = Tab::seated();
        tab.click(Button::Home);
        tab.follow_link("#room=407123");
        assert_eq!((tab.connections(), joined_as(&mut tab)), (0, None));
        assert_eq!(Tab::on(&tab.device, "#room=407123").connections(), 0);

        let mut offer_after_typing = |name: &str| {
            let typed = EntranceAction::Typed { name: name.into(), code: "407 123".into() };
            tab.act(Action::Entrance(typed));
            let Some(DialogView::Entrance(view)) = tab.view().dialog else { panic!() };
            view.renaming.map(|(text, is_on)| (english(&text), is_on))
        };
        assert_eq!(offer_after_typing("ada "), None);
        let offer = "I am Ada, and only changing my name";
        assert_eq!(offer_after_typing("Cy"), Some((offer.into(), false)));
        tab.act(Action::Entrance(EntranceAction::Renaming(is_renaming)));
        tab.act(Action::Entrance(EntranceAction::Join {
            name: "Cy".into(),
            code: "407123".into(),
        }));
        assert_eq!(joined_as(&mut tab), Some(("Cy".into(), former_name)));
    }
}

#[test]
fn a_reload_returns_under_this_tabs_name_and_not_another_tabs() {
    let mut ada = Tab::seated();
    let mut cy = Tab::on(&ada.device, "#room=407123");
    cy.act(Action::Entrance(EntranceAction::Join { name: "Cy".into(), code: "407123".into() }));
    cy.admit();
    ada.reload();
    assert_eq!(joined_as(&mut ada), Some(("Ada".into(), None)));
}
