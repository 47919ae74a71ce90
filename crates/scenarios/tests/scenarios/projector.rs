//! A room's big screen, with the test as the server.

use crate::harness::{AHEAD, Device, TICK, Tab, english, run_of};
use crate::hosted_room::{TIMED, hosting, standings, timed_race};
use crate::room::{BO, START, race, roster};
use wingbeat_game::Species;
use wingbeat_host::{HostAction, ProjectorAction, ProjectorView, RoleView, RoundKind};
use wingbeat_protocol::{
    Attend, ClientMessage, Command, Format, HostControls, Race, Racer, Reason, RoomChoice,
    Separator, ServerMessage, Standing, Undoable,
};
use wingbeat_shell::api::Reply;
use wingbeat_shell::effect::Effect;
use wingbeat_shell::event::Event;
use wingbeat_shell::race::SocketEvent;
use wingbeat_sim::Ruleset::{Classic, Drift};

const ROOM: &str = "407123";

impl Tab {
    fn hosting_on(device: &Device, address: &str) -> Tab {
        let mut tab = Tab::on(device, address);
        tab.greeting();
        tab.attend(true);
        tab
    }

    fn hosting() -> Tab {
        Tab::hosting_on(&Device::online(), "?screen=room")
    }

    fn greeting(&mut self) -> Attend {
        self.send(Event::Socket(SocketEvent::Opened));
        let Some(ClientMessage::Attend(attend)) = self.take_sent().pop() else {
            panic!("no greeting")
        };
        attend
    }

    fn attend(&mut self, is_host: bool) {
        self.hear(ServerMessage::Attending {
            room: ROOM.parse().unwrap(),
            is_host,
            now: (self.now + AHEAD) as u64,
        });
        self.hear(roster(2));
        self.hear(hosting(0));
    }

    fn hall(&self) -> ProjectorView {
        let RoleView::Room(view) = self.screen().role else { panic!("no room") };
        *view
    }

    fn control(&mut self, action: ProjectorAction) {
        self.act_as_host(HostAction::Room(action));
    }
}

#[test]
fn hosting_survives_a_reload_and_a_dropped_line_and_its_key_is_never_on_show() {
    let device = Device::online();
    let mut tab = Tab::on(&device, "?screen=room");
    let first = tab.greeting();
    tab.attend(true);
    assert_eq!((first.room, tab.address()), (RoomChoice::New(Classic), "?screen=room#room=407123"));
    assert!(!format!("{:?}", tab.screen()).contains(&first.key));

    let again = Attend { room: RoomChoice::Code(ROOM.parse().unwrap()), key: first.key };
    tab.drop_line();
    tab.control(ProjectorAction::Start);
    tab.pass(1000.0);
    assert_eq!(
        (tab.toasts(), tab.greeting()),
        (vec!["Connection lost. Trying again…".into()], again.clone())
    );
    tab.reload();
    assert_eq!(tab.greeting(), again);
    assert_eq!(Tab::on(&device, "?screen=room").greeting(), again);
}

#[test]
fn a_room_that_has_ended_gives_way_to_a_new_one() {
    let gone = || ServerMessage::Refused(Reason::NoSuchRoom.because(""));
    let mut tab = Tab::hosting();
    let mut next_day = Tab::on(&tab.device, "?screen=room");
    next_day.greeting();
    next_day.hear(gone());
    assert_eq!(next_day.greeting().room, RoomChoice::New(Classic));

    tab.hear(gone());
    assert_eq!(tab.hall().show, "ended");
    tab.control(ProjectorAction::NewRoom);
    assert_eq!(tab.greeting().room, RoomChoice::New(Classic));
}

#[test]
fn the_code_holds_an_address_that_phones_can_reach_or_the_screen_says_that_none_can() {
    assert_eq!(Tab::hosting().screen().invitation.link, "https://example.org/bird/#room=407123");
    for local in ["localhost:4747", "127.0.0.1:4747", "[::1]:4747", "0.0.0.0:4747"] {
        let (device, address) = (Device::online(), format!("http://{local}/?screen=room"));
        let invitation = Tab::hosting_on(&device, &address).screen().invitation;
        assert!(
            invitation.reach == wingbeat_host::Reach::Closed && invitation.code.is_none(),
            "{local}"
        );

        device.server().invitations =
            vec!["http://192.168.1.5:4747/".into(), "http://10.0.0.5:4747/".into()];
        device.server().restart();
        let mut tab = Tab::hosting_on(&device, &address);
        assert_eq!(tab.screen().invitation.link, "http://192.168.1.5:4747/#room=407123");
        tab.act_as_host(HostAction::NextAddress);
        assert_eq!(tab.screen().invitation.address, "10.0.0.5:4747");
    }
}

#[test]
fn quick_choices_add_up_and_a_screen_that_only_watches_has_no_say() {
    let mut tab = Tab::hosting();
    tab.control(ProjectorAction::Ruleset(Drift));
    tab.control(ProjectorAction::Kind(RoundKind::Level));
    tab.control(ProjectorAction::Kind(RoundKind::LastFlying));
    assert_eq!(
        tab.take_sent().pop(),
        Some(ClientMessage::Command(Command::Format(Format::LastFlying(Drift))))
    );
    tab.control(ProjectorAction::Close);
    tab.control(ProjectorAction::Pick(1));
    // The list moves under the open dialog.
    tab.hear(roster(1));
    tab.control(ProjectorAction::Remove);
    tab.control(ProjectorAction::Remove);
    assert_eq!(tab.take_sent(), [ClientMessage::Command(Command::Remove { id: BO })]);

    let mut watcher = Tab::on(&Device::online(), "?screen=room#room=407123");
    watcher.greeting();
    watcher.attend(false);
    watcher.control(ProjectorAction::Start);
    assert_eq!((watcher.hall().is_host, watcher.take_sent()), (false, vec![]));
}

#[test]
fn a_race_shows_every_bird_by_name_with_live_standings_and_then_a_podium() {
    let mut tab = Tab::hosting();
    let mut record = Race { format: Some(TIMED), ..race(&(0..50).collect::<Vec<_>>()) };
    record.birds[BO as usize].flaps = run_of(3).flaps;
    tab.hear(ServerMessage::Race(record));
    tab.pass_until(START - 100.0);
    assert_eq!((tab.ghost_names().len(), tab.scene().bird), (50, None));

    tab.pass_until(START + 1100.0 * TICK);
    let rows = tab.hall().rows;
    assert_eq!(
        (&*rows[0].name, rows[0].result, rows[1].result, rows.len()),
        ("Bo", Some((1, 3)), Some((2, 0)), 50)
    );
    tab.pass_until(START + 11_000.0);
    tab.hear(hosting(1));
    tab.hear(standings());
    tab.pass(4000.0);
    let hall = tab.hall();
    assert_eq!(
        (hall.show, &*hall.podium[0].racers[0].name, &*hall.rows[0].name),
        ("podium", "Bo", "Ada")
    );
    assert_eq!(english(&hall.verdict.unwrap()), "Bo wins the round!");
    assert!(!tab.playfield().is_moving);

    tab.hear(ServerMessage::Race(Race { number: 2, ..timed_race() }));
    assert_eq!(tab.hall().show, "race");
}

#[test]
fn joint_winners_all_stand_on_the_podium_each_as_their_own_bird() {
    let mut tab = Tab::hosting();
    let ServerMessage::Standings(standings) = standings() else { unreachable!() };
    let tied = (0..5).map(|id| Standing { id, place: 1 + id / 4 * 4, ..standings[0].clone() });
    let racer = Racer { id: 2, name: "Cy".into(), present: true, look: Species::Owl as u8 };
    tab.hear(ServerMessage::Roster(vec![racer]));
    tab.hear(hosting(1));
    tab.hear(ServerMessage::Standings(tied.collect()));
    let hall = tab.hall();
    assert_eq!((hall.podium.len(), hall.podium[0].racers[2].species), (1, Species::Owl));
    assert_eq!(english(&hall.verdict.unwrap()), "4 share first place!");
}

#[test]
fn of_fifty_names_most_show_before_the_start_and_none_is_ever_printed_over_another() {
    let mut tab = Tab::hosting();
    let mut record = Race { format: Some(TIMED), ..race(&(0..50).collect::<Vec<_>>()) };
    for bird in &mut record.birds {
        (bird.name, bird.flaps) = (format!("Wren {}", bird.id), run_of(3).flaps);
    }
    tab.hear(ServerMessage::Race(record));
    for (time, fewest) in [(-1000.0, 45), (1500.0, 12), (4000.0, 12)] {
        tab.pass_until(START + time);
        let clear = tab.scene().ghosts.into_iter().filter(|ghost| ghost.name_opacity > 0.9);
        let places = Vec::from_iter(clear.map(|it| (it.bird.x, it.bird.y - it.name_lift)));
        assert!(places.len() >= fewest, "{} at {time}", places.len());
        for (index, (x, y)) in places.iter().enumerate() {
            let is_apart = |it: &(f64, f64)| (x - it.0).abs() > 35.0 || (y - it.1).abs() > 10.0;
            assert!(places[..index].iter().all(is_apart), "{x}, {y} at {time}");
        }
    }
}

#[test]
fn everyone_who_shares_one_of_the_first_three_places_is_on_the_podium() {
    let ServerMessage::Standings(standings) = standings() else { unreachable!() };
    for (places, steps) in [
        (vec![1, 2, 2, 2, 2, 2, 7], vec![(1, 1), (2, 5)]),
        (vec![1, 2, 3, 3, 3, 3, 3], vec![(1, 1), (2, 1), (3, 5)]),
        (vec![1; 50], vec![(1, 50)]),
    ] {
        let mut tab = Tab::hosting();
        let lines =
            (0..).zip(places).map(|(id, place)| Standing { id, place, ..standings[0].clone() });
        tab.hear(hosting(1));
        tab.hear(ServerMessage::Standings(lines.collect()));
        let podium = tab.hall().podium.into_iter().map(|step| (step.place, step.racers.len()));
        assert_eq!(Vec::from_iter(podium), steps);
    }
}

#[test]
fn the_winners_name_is_never_cut() {
    let mut tab = Tab::hosting();
    tab.hear(hosting(1));
    tab.hear(crate::room::standings(&[7]));
    assert_eq!(english(&tab.hall().verdict.unwrap()), "Marguerite de Valois wins the round!");
}

#[test]
fn rounds_shows_what_the_room_will_keep_and_a_double_click_undoes_one_step() {
    let mut tab = Tab::hosting();
    let undo = Some(Undoable::Removal);
    let controls = HostControls { rounds: 3, fewest_rounds: 2, undo, removed: Vec::new() };
    tab.hear(ServerMessage::Controls(controls));
    tab.control(ProjectorAction::Rounds(1));
    assert_eq!(tab.hall().controls.rounds, 2);
    assert_eq!(english(&tab.hall().undo.unwrap().into()), "Undo removal");

    tab.take_sent();
    for pause in [0.0, 150.0, 900.0] {
        tab.pass(pause);
        tab.control(ProjectorAction::Undo);
    }
    assert_eq!(tab.take_sent(), vec![ClientMessage::Command(Command::Undo); 2]);

    tab.drop_line();
    tab.control(ProjectorAction::Rounds(9));
    assert_eq!(tab.hall().controls.rounds, 2);
}

#[test]
fn a_screen_that_is_turned_away_at_a_limit_says_so_and_gives_up_a_round_that_a_restart_cut_off() {
    let mut tab = Tab::on(&Device::online(), "?screen=room#room=407123");
    tab.greeting();
    tab.hear(ServerMessage::Refused(Reason::Busy.because("")));
    assert!(english(&tab.hall().trouble.unwrap()).contains("all the players that it allows"));
    tab.pass(1000.0);
    tab.attend(true);
    tab.hear(ServerMessage::Race(timed_race()));
    assert_eq!((tab.hall().trouble, tab.hall().show), (None, "race"));
    tab.hear(ServerMessage::Restarted);
    assert_eq!(tab.hall().show, "lobby");
}

#[test]
fn a_room_that_has_ended_can_be_exported_and_opened_again() {
    let mut tab = Tab::hosting();
    tab.holds_replies = true;
    let answer = |tab: &mut Tab, route: &str, body: &str| {
        let [call] = &std::mem::take(&mut tab.calls)[..] else { panic!("not one call") };
        assert_eq!(call.request.to_http().1, route);
        tab.send(Event::Replied(call.clone(), Reply::Success(body.into())));
    };
    tab.hear(ServerMessage::Refused(Reason::RoomClosed.because("")));
    answer(&mut tab, "api/rooms", r#"[{"id":9,"code":"407123","ended":1,"rounds":2}]"#);
    assert!(tab.hall().has_just_ended);

    (0..2).for_each(|_| tab.control(ProjectorAction::ExportEnded(None, Separator::Semicolon)));
    answer(&mut tab, "api/rooms/9/results?separator=semicolon", "series;rank");
    let file = Effect::SaveFile("room-407123.csv".into(), "\u{FEFF}series;rank".into());
    assert!(tab.effects.contains(&file));

    tab.control(ProjectorAction::Reopen(None));
    answer(&mut tab, "api/rooms/9/reopen", r#""407123""#);
    assert_eq!(tab.greeting().room, RoomChoice::Code(ROOM.parse().unwrap()));
    // It would leave this room's racers behind.
    tab.attend(true);
    tab.calls.clear();
    tab.control(ProjectorAction::Reopen(Some(9)));
    assert_eq!(tab.calls, []);
}
