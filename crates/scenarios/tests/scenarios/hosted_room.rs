//! A racer's side of a room with a host.

use crate::harness::{TICK, Tab, english};
use crate::room::{BO, START, YOU, race};
use wingbeat_client::Action;
use wingbeat_game::{Phase, Stance};
use wingbeat_protocol::{
    ClientMessage, Finish, Format, Hosting, Race, Reason, ServerMessage, Standing, Total,
};
use wingbeat_shell::effect::Effect;
use wingbeat_shell::playfield::{Button, Input};
use wingbeat_sim::Ruleset::Classic;

pub const TIMED: Format = Format::Timed { ruleset: Classic, seconds: 10 };

pub fn hosting(flown: u8) -> ServerMessage {
    let total = |place, id, name: &str| Total {
        place,
        id,
        name: name.into(),
        points: 5 - place,
        gained: place,
        pipes: 0,
    };
    let totals =
        if flown > 0 { vec![total(1, YOU, "Ada"), total(2, BO, "Bo")] } else { Vec::new() };
    ServerMessage::Hosting(Hosting {
        format: TIMED,
        rounds: 2,
        flown,
        locked: false,
        aliases: false,
        totals,
    })
}

/// Bo has won.
pub fn standings() -> ServerMessage {
    let line = |place, id, name: &str| Standing {
        place,
        id,
        name: name.into(),
        finish: Finish { score: 2 - place, ticks: 1200, goal: None },
    };
    ServerMessage::Standings(vec![line(1, BO, "Bo"), line(2, YOU, "Ada")])
}

pub fn timed_race() -> Race {
    Race { format: Some(TIMED), ..race(&[YOU, BO]) }
}

fn in_round(race: Race) -> Tab {
    let mut tab = Tab::seated();
    tab.hear(hosting(0));
    tab.hear(ServerMessage::Race(race));
    tab.pass_until(START + 1.0);
    tab
}

fn flap(tick: u32) -> ClientMessage {
    ClientMessage::Flap { race: 1, tick }
}

#[test]
fn a_racer_cannot_start_and_sees_the_points_of_the_series() {
    let mut tab = Tab::seated();
    tab.hear(hosting(0));
    tab.act(Action::StartRace);
    assert_eq!(
        (tab.take_sent(), english(&tab.room().status)),
        (vec![], "You fly as Ada. The host starts the race.".into())
    );
    for (flown, verdict, status) in
        [(1, "Bo wins the round!", "Round 1 of 2"), (2, "You win!", "Final points")]
    {
        tab.hear(hosting(flown));
        tab.hear(standings());
        tab.pass(6000.0);
        tab.press();
        let room = tab.room();
        assert_eq!([english(&room.verdict.unwrap()), english(&room.status)], [verdict, status]);
        assert_eq!((room.standings[0].score, tab.take_sent()), (4, vec![]));
    }
    tab.hear(hosting(0));
    assert_eq!(tab.room().stage, "lobby");
}

#[test]
fn a_crashed_bird_rests_glides_and_comes_back_with_a_flap_until_time_is_up() {
    let mut tab = in_round(timed_race());
    tab.flap_at(200);
    assert!(matches!(tab.moment().stance, Stance::Crashed(..)) && tab.take_sent().is_empty());
    tab.pass_until(START + 500.0 * TICK);
    assert!(tab.room().is_gliding && tab.scene().camera > 0.0);
    tab.flap_at(600);
    tab.flap_at(640);
    assert_eq!(
        (tab.room().is_gliding, tab.world().crash(), tab.take_sent()),
        (false, None, vec![flap(600), flap(640)])
    );
    assert_eq!(english(&tab.room().count), "0:05");

    tab.pass_until(START + 10_020.0);
    assert_eq!(
        (tab.phase(), tab.take_sent()),
        (Phase::Over, vec![ClientMessage::Crashed { race: 1 }])
    );
    assert_eq!(english(&tab.room().news.unwrap()), "Time is up!");
    assert_eq!(tab.device.history().books[Classic].recent.len(), 1);
}

#[test]
fn others_come_back_too() {
    let mut tab = in_round(timed_race());
    tab.pass_until(START + 600.0 * TICK);
    assert_eq!(tab.ghost_names(), [""; 0]);
    tab.hear(ServerMessage::Flaps(vec![(BO, 595)]));
    tab.pass_until(START + 640.0 * TICK);
    assert_eq!(tab.ghost_names(), ["Bo"]);
}

#[test]
fn after_a_lost_flap_or_a_reload_the_bird_is_where_the_server_has_it() {
    let mut tab = in_round(timed_race());
    (1..=6).for_each(|beat| tab.flap_at(50 * beat));
    assert_eq!(tab.world().crash(), None);
    tab.take_sent();
    tab.hear(ServerMessage::Race(timed_race()));
    // Of the flaps that can still arrive, the first after the bird's rest brings it back.
    assert_eq!((tab.take_sent(), tab.world().crash()), (vec![flap(300)], None));

    let mut tab = Tab::seated();
    tab.pass_until(START + 600.0 * TICK);
    tab.hear(ServerMessage::Race(timed_race()));
    tab.flap_at(650);
    assert_eq!(tab.take_sent(), [flap(650)]);
}

#[test]
fn a_level_is_raced_to_its_finish_line() {
    let level = "1-1".parse().unwrap();
    let mut tab = in_round(Race {
        format: Some(Format::Level(wingbeat_journey::KnownLevel::Journey(level))),
        ..timed_race()
    });
    let run = level.three_star_run();
    tab.fly_until(run, run.fly().tick() + 5);
    assert!(tab.world().has_finished());
    assert_eq!(tab.take_sent().len(), run.flaps.len());
}

#[test]
fn the_screen_stays_awake_for_as_long_as_the_visit_which_a_removal_ends() {
    let wishes = |tab: &mut Tab| -> Vec<bool> {
        tab.effects
            .drain(..)
            .filter_map(|it| if let Effect::StayAwake(wish) = it { Some(wish) } else { None })
            .collect()
    };
    let mut tab = Tab::joining();
    tab.welcome();
    tab.tell(Input::LookedBack);
    tab.click(Button::Home);
    tab.tell(Input::LookedBack);
    assert_eq!(wishes(&mut tab), [true, false]);

    let mut tab = in_round(timed_race());
    tab.hear(ServerMessage::Refused(Reason::Removed.because("")));
    assert_eq!(
        (wishes(&mut tab), tab.entrance_status()),
        (vec![false], "The host has removed you from this room.".into())
    );
}

#[test]
fn a_round_that_a_restart_cut_off_is_given_up_and_a_limit_on_the_way_back_is_named() {
    let mut tab = in_round(timed_race());
    tab.hear(ServerMessage::Refused(Reason::Busy.because("")));
    assert!(english(&tab.room().news.unwrap()).contains("all the players that it allows"));
    tab.pass(1000.0);
    tab.admit();
    tab.hear(ServerMessage::Restarted);
    assert_eq!((tab.room().stage, tab.room().news), ("lobby", None));
    assert_eq!(tab.toasts(), ["The server restarted, so this round will be flown again."]);

    let start = timed_race().start + 4000;
    tab.hear(ServerMessage::Race(Race { seed: 7, start, ..timed_race() }));
    tab.pass_until(START + 4001.0);
    assert_eq!((tab.room().stage, tab.seed()), ("flying", 7));
}
