//! A room with a host.

use super::*;
use crate::store::Verdict;
use wingbeat_protocol::{Command, Format, HostControls, Hosting, Separator};
use wingbeat_sim::World;

pub const HOST: u8 = 200;

impl Table {
    pub fn hosted(format: Format) -> (Table, Guest) {
        let room = Room::new(RoomCode::from_random(0), Classic, Some(SecretHash([HOST; 32])), 0);
        let mut table = Table { room, now: 0, sockets: 0 };
        let host = table.attend(HOST);
        table.order(&host, Command::Format(format));
        (table, host)
    }

    pub fn attend(&mut self, key: u8) -> Guest {
        self.connect(|link| RoomEvent::Attend { key: SecretHash([key; 32]), link })
    }

    pub fn order(&mut self, from: &Guest, command: Command) {
        self.say(from, ClientMessage::Command(command));
    }

    pub fn start(&mut self, host: &mut Guest) -> Race {
        self.say(host, ClientMessage::Start);
        host.race()
    }

    /// A round in which only `winner` flies, past two pipes.
    pub fn round(&mut self, host: &mut Guest, winner: &Guest) {
        let race = self.start(host);
        flaps(&race, 2).into_iter().for_each(|tick| self.flap(winner, &race, tick, 50));
        self.wait(4000);
    }

    /// What a screen that arrives now is told: the series, and the names.
    pub fn state(&mut self) -> (Hosting, Vec<String>) {
        let heard = self.attend(HOST).heard();
        let heard = Vec::from_iter(heard.into_iter().filter(|it| *it != ServerMessage::Restarted));
        let (Roster(roster), ServerMessage::Hosting(hosting)) = (&heard[1], &heard[2]) else {
            panic!("{heard:?}")
        };
        (hosting.clone(), roster.iter().map(|racer| racer.name.clone()).collect())
    }

    pub fn controls(&mut self) -> HostControls {
        let mut heard = self.attend(HOST).heard().into_iter();
        let controls = |it| if let ServerMessage::Controls(it) = it { Some(it) } else { None };
        heard.find_map(controls).unwrap()
    }

    /// Without the headings.
    pub fn csv(&self) -> Vec<String> {
        self.room.results(Separator::Comma).lines().skip(1).map(String::from).collect()
    }

    pub fn judge(&mut self, key: u8, verdict: Verdict) {
        self.room.handle(RoomEvent::Verdict { player: SecretHash([key; 32]), verdict }, self.now);
    }

    pub fn points(&mut self) -> Vec<(String, u32)> {
        self.state().0.totals.into_iter().map(|total| (total.name, total.points)).collect()
    }
}

pub const LAST_FLYING: Format = Format::LastFlying(Classic);

#[test]
fn no_racer_watcher_or_other_rooms_host_can_do_what_the_host_can() {
    let (mut table, mut host) = Table::hosted(LAST_FLYING);
    // To this room, another room's host is a screen with another key.
    let mut others = [table.join(0), table.attend(7), table.join(HOST)];
    let before = table.state();
    let commands = [
        Command::Format(Format::Timed { ruleset: Classic, seconds: 10 }),
        Command::Rounds(9),
        Command::Lock(true),
        Command::Aliases(vec!["Wren".into()]),
        Command::Rename { id: 0, name: "Oaf".into() },
        Command::Remove { id: 0 },
        Command::LetBack { id: 0 },
        Command::Undo,
        Command::ExportWithSemicolons,
        Command::EndRound,
        Command::NewSeries,
        Command::Export,
        Command::Close,
    ];
    host.heard();
    for message in commands.map(ClientMessage::Command).into_iter().chain([ClientMessage::Start]) {
        for other in &mut others {
            other.heard();
            table.say(other, message.clone());
            assert!(
                matches!(&other.heard()[..], [Refused(it)] if it.reason == Reason::NotHost),
                "{message:?}"
            );
        }
    }
    assert!(table.wait(100));
    assert_eq!((host.heard(), table.state()), (vec![], before));
}

#[test]
fn a_room_without_a_host_has_no_screens_and_takes_no_commands() {
    let mut table = Table::new();
    let mut ada = table.join(0);
    table.order(&ada, Command::Close);
    assert_eq!(ada.refusals(), [Reason::NotHost]);
    assert_eq!(table.attend(0).refusals(), [Reason::NoSuchRoom]);
}

#[test]
fn a_series_adds_up_takes_latecomers_and_is_exported() {
    let (mut table, mut host) = Table::hosted(LAST_FLYING);
    let (ada, bo) = (table.join_as(0, "Ada"), table.join_as(1, "=Bo"));
    table.round(&mut host, &ada);
    let late = table.join_as(2, "李");
    table.round(&mut host, &late);
    assert!(!table.state().0.is_decided());
    table.round(&mut host, &ada);
    assert!(table.state().0.is_decided());
    assert_eq!(table.points(), [("Ada".into(), 6), ("李".into(), 4), ("=Bo".into(), 3)]);

    table.round(&mut host, &bo);
    assert_eq!(table.points()[0], ("=Bo".into(), 3));
    table.order(&host, Command::Export);
    let csv = host
        .heard()
        .into_iter()
        .find_map(|it| if let ServerMessage::Results(csv) = it { Some(csv) } else { None });
    let csv = csv.unwrap();
    let lines: Vec<_> = csv.lines().skip(1).take(4).collect();
    assert_eq!(
        lines,
        ["1,1,Ada,6,4,2,1,3", "1,2,李,4,2,,3,1", "1,3,'=Bo,3,0,1,1,1", "2,1,'=Bo,3,2,3,,"]
    );
}

#[test]
fn in_a_timed_round_a_crashed_bird_comes_back_and_most_pipes_wins() {
    let format = Format::Timed { ruleset: Classic, seconds: 20 };
    let (mut table, mut host) = Table::hosted(format);
    let (ada, bo) = (table.join(0), table.join(1));
    let race = table.start(&mut host);
    // Ada scores two and stops. Bo crashes at once, and flaps on whenever he is low or down.
    let steady = flaps(&race, 2);
    let mut world = World::on_level(format.level(race.seed));
    for tick in 0..format.last_tick().unwrap() {
        if steady.contains(&tick) {
            table.flap(&ada, &race, tick, 50);
        }
        let back = world.back_at(tick);
        let is_low = |world: &World| {
            world.hurtbox().bottom + 12 * wingbeat_sim::PIXEL
                > world.next_pipe().unwrap().gap.bottom
        };
        let flaps = tick > 300
            && (back.is_some() || !world.is_over() && is_low(&world) && world.speed() > 0);
        if flaps {
            world = back.unwrap_or(world);
            table.flap(&bo, &race, tick, 50);
        }
        world.step(flaps);
        host.heard();
    }
    table.wait(race.start + 21_100 - table.now);
    assert!(world.score() > 2);
    assert_eq!(host.standings(), [(1, 1, world.score()), (2, 0, 2)]);
}

#[test]
fn a_level_is_won_by_finishing_it() {
    let level = "1-1".parse().unwrap();
    let (mut table, mut host) = Table::hosted(Format::Level(level));
    let (_ada, bo) = (table.join(0), table.join(1));
    let race = table.start(&mut host);
    level.three_star_run().flaps.iter().for_each(|&tick| table.flap(&bo, &race, tick, 50));
    table.wait(6000);
    let Some(Standings(standings)) = host.heard().pop() else { panic!("no standings") };
    let goals: Vec<_> =
        standings.iter().map(|it| (it.id, it.finish.goal.map(|goal| goal.berries))).collect();
    assert_eq!(goals, [(1, Some(level.three_star_run().fly().berries())), (0, None)]);
}

#[test]
fn each_round_of_generated_levels_is_on_the_level_of_its_seed() {
    let (mut table, mut host) = Table::hosted(Format::Generated(2));
    let (_ada, bo) = (table.join(0), table.join(1));
    table.order(&host, Command::Format(Format::Generated(8)));
    assert!(
        matches!(host.heard().pop(), Some(Refused(refusal)) if refusal.message.contains("1 to 7"))
    );
    let race = table.start(&mut host);
    let run = wingbeat_sim::Replay::generate(race.seed, 2);
    run.flaps.iter().for_each(|&tick| table.flap(&bo, &race, tick, 50));
    table.wait(6000);
    let Some(Standings(standings)) = host.heard().pop() else { panic!("no standings") };
    assert_eq!(standings[0].finish.goal.map(|goal| goal.flaps), Some(run.fly().flaps()));
}

#[test]
fn names_are_told_apart_and_the_host_has_the_last_word() {
    let (mut table, host) = Table::hosted(LAST_FLYING);
    let _racers =
        [table.join_as(0, "Ms Lily"), table.join_as(1, "ms. LiIy"), table.join_as(2, "Bo")];
    assert_eq!(table.state().1, ["Ms Lily", "ms. LiIy 2", "Bo"]);
    table.order(&host, Command::Rename { id: 1, name: " Sam ".into() });
    let _back = table.join_renaming(1, "Ms Lily", Some("ms. LiIy"));
    table.order(&host, Command::Aliases(vec!["Wren".into(), "Lark".into()]));
    assert_eq!(table.state().1, ["Wren", "Sam", "Wren 2"]);
    table.order(&host, Command::Aliases(Vec::new()));
    assert_eq!(table.state().1, ["Ms Lily", "Sam", "Bo"]);
}

#[test]
fn a_lock_keeps_out_only_newcomers_and_a_removal_holds_under_any_name() {
    let (mut table, mut host) = Table::hosted(LAST_FLYING);
    let (ada, mut bo) = (table.join(0), table.join(1));
    table.round(&mut host, &bo);
    table.order(&host, Command::Lock(true));
    drop(ada);
    table.wait(SEAT_KEPT + 1);
    assert_eq!(table.join(0).refusals(), []);
    assert_eq!(
        (table.join(2).refusals(), table.attend(7).refusals()),
        (vec![Reason::RoomLocked], vec![Reason::RoomLocked])
    );

    table.order(&host, Command::Lock(false));
    table.order(&host, Command::Remove { id: 1 });
    assert_eq!(
        (bo.refusals(), table.join_as(1, "Not Bo").refusals()),
        (vec![Reason::Removed], vec![Reason::Removed])
    );
    assert_eq!(table.points(), [("R0".into(), 1)]);
}

#[test]
fn a_ban_takes_a_bird_out_of_the_air_in_any_room() {
    let (mut table, mut ada, mut bo, _) = Table::racing();
    table.judge(1, Verdict::Banned);
    assert_eq!(bo.refusals(), [Reason::Banned]);
    assert_eq!(ada.race().birds.iter().map(|bird| bird.id).collect::<Vec<_>>(), [0]);
}

#[test]
fn a_round_goes_on_without_its_host_who_returns_to_it_and_can_end_it_and_the_room() {
    let (mut table, mut host) = Table::hosted(Format::Timed { ruleset: Classic, seconds: 300 });
    let mut ada = table.join(0);
    let race = table.start(&mut host);
    drop(host);
    table.wait(10_000);
    let mut host = table.attend(HOST);
    assert_eq!(host.race(), race);
    table.order(&host, Command::EndRound);
    table.wait(LATE_ALLOWANCE_MS + 20);
    assert_eq!(ada.standings(), [(1, 0, 0)]);
    table.order(&host, Command::Close);
    assert!(!table.wait(1));
    assert_eq!(ada.refusals(), [Reason::RoomClosed]);
}
