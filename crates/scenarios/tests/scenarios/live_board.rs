//! An event's board, on a big screen and in a player's Ranks.

use crate::harness::{DAY, Device, Tab, english, run_of};
use wingbeat_client::Action;
use wingbeat_client::dialog::{DialogView, NameAction, RanksAction, RanksView};
use wingbeat_game::Phase;
use wingbeat_host::{BoardView, RoleView};
use wingbeat_protocol::{Event, EventPlan};
use wingbeat_shell::api::Request;
use wingbeat_shell::effect::Effect;
use wingbeat_shell::storage::Storage;
use wingbeat_sim::Ruleset::Classic;

/// It is on from this morning until noon tomorrow, with two tries for a visitor.
pub fn fair() -> EventPlan {
    EventPlan {
        name: "Fair".into(),
        ruleset: Classic,
        start: "2026-12-13T09:00".into(),
        end: "2026-12-14T12:00".into(),
        time_zone: "UTC".into(),
        prize: "A kite".into(),
        link: String::new(),
        kiosks_only: false,
        tries: 2,
    }
}

pub fn create_event(device: &Device, plan: EventPlan) {
    device.server().as_host::<Event>("POST", "host/events", plan);
}

/// A device whose server has the [`fair`] as its event 1.
pub fn at_fair() -> Device {
    let device = Device::online();
    create_event(&device, fair());
    device
}

/// As the host's list has the code.
fn claim_line(tab: &Tab) -> String {
    format!("Your claim code: {}", tab.device.server().player("Ada").claim)
}

fn board(tab: &Tab) -> BoardView {
    let RoleView::Board(view) = tab.screen().role else { panic!("no board") };
    *view
}

fn ranks(tab: &Tab) -> RanksView {
    let Some(DialogView::Ranks(view)) = tab.view().dialog else { panic!("no ranks") };
    view
}

fn scores(tab: &Tab) -> Vec<u32> {
    board(tab).rows.iter().map(|row| row.score).collect()
}

#[test]
fn a_new_score_shows_within_two_seconds_and_its_run_plays_again_and_again() {
    let mut tab = Tab::on(&at_fair(), "?screen=board");
    tab.pass(30_000.0);
    assert_eq!(
        (english(&board(&tab).heading), board(&tab).prize),
        ("Fair".into(), "A kite".into())
    );
    for (name, pipes) in [("Ada", 1), ("Bo", 2)] {
        tab.device.server().add(name, run_of(pipes));
        tab.pass(1300.0);
        assert_eq!(english(&board(&tab).leader.unwrap()), format!("In the lead: {name}"));
    }
    let mut phases = Vec::new();
    for _ in 0..60 {
        tab.pass(400.0);
        phases.push(tab.phase());
    }
    phases.dedup();
    assert_eq!(phases[..4], [Phase::Playing, Phase::Over, Phase::Playing, Phase::Over]);
}

#[test]
fn it_keeps_its_rows_through_an_outage_comes_back_and_never_piles_up_requests() {
    let mut tab = Tab::on(&at_fair(), "?screen=board");
    tab.device.server().add("Ada", run_of(1));
    tab.pass(2000.0);
    tab.device.server().is_down = true;
    tab.pass(10_000.0);
    assert_eq!(
        (scores(&tab), english(&board(&tab).status.unwrap())),
        (vec![1], "The server can't be reached. Trying again…".into())
    );
    (tab.holds_replies, tab.device.server().is_down) = (true, false);
    tab.pass(20_000.0);
    assert_eq!(tab.calls.len(), 2);
    tab.device.server().add("Bo", run_of(2));
    tab.release_replies();
    assert_eq!((scores(&tab), board(&tab).status), (vec![2, 1], None));
}

#[test]
fn with_no_event_it_is_the_all_time_board_and_a_daily_one_follows_the_servers_day() {
    let device = Device::online();
    device.server().add_daily("Ada", 1);
    device.clock_error.set(3 * DAY);
    let [mut all_time, mut daily] =
        ["", "&board=daily"].map(|it| Tab::on(&device, &format!("?screen=board{it}")));
    for expected in [vec![1], vec![]] {
        [&mut all_time, &mut daily].into_iter().for_each(|tab| tab.sleep(6000.0));
        assert_eq!((scores(&all_time), scores(&daily)), (vec![1], expected));
        device.wait(DAY);
    }
}

#[test]
fn a_player_is_told_their_place_and_claim_code_and_a_late_run_says_its_age() {
    let mut tab = Tab::named(&at_fair());
    tab.device.server().is_down = true;
    tab.play(2);
    tab.sleep(60_000.0);
    tab.device.server().is_down = false;
    tab.sleep(31_000.0);
    let mut ages = tab.effects.iter().filter_map(|it| match it {
        Effect::Call(call) if let Request::Submit(run) = &call.request => run.age,
        _ => None,
    });
    assert!((60_000..91_000).contains(&ages.next_back().unwrap()));
    assert_eq!(tab.rank_note(), "Your rank in the event: 1 of 1");

    tab.act(Action::OpenRanks);
    assert_eq!(english(&ranks(&tab).event.unwrap().line), claim_line(&tab));
    tab.act(Action::Ranks(RanksAction::Today(false)));
    assert_eq!(ranks(&tab).event, None);
}

#[test]
fn with_two_events_on_a_player_sees_their_own_and_can_choose_the_other() {
    let mut tab = Tab::named(&at_fair());
    create_event(&tab.device, EventPlan { name: "Stall".into(), kiosks_only: true, ..fair() });
    tab.play(2);
    tab.act(Action::OpenRanks);
    let note = ranks(&tab).event.unwrap();
    assert_eq!((note.id, note.choices.len(), ranks(&tab).rows.len()), (1, 2, 1));
    assert_eq!(english(&note.line), claim_line(&tab));
    tab.act(Action::Ranks(RanksAction::ChooseEvent(2)));
    assert_eq!((ranks(&tab).event.unwrap().id, ranks(&tab).rows.len()), (2, 0));
}

#[test]
fn the_big_screen_says_how_many_more_share_the_last_score() {
    let mut tab = Tab::on(&at_fair(), "?screen=board");
    (0..13).for_each(|number| tab.device.server().add(&format!("P{number}"), run_of(2)));
    tab.pass(2000.0);
    assert!(english(&board(&tab).ties.unwrap()).starts_with("3 more scored 2."));
}

#[test]
fn someone_who_only_raced_can_delete_their_name() {
    let device = Device::online();
    let player = r#"{"version":1,"secret":"0123456789abcdef0123456789abcdef","name":null,"racer_name":"Ada"}"#;
    device.storage.set("wingbeat.player", player).unwrap();
    let mut tab = Tab::on(&device, "");
    tab.act(Action::OpenRanks);
    assert!(english(&ranks(&tab).raced_as.unwrap()).starts_with("You raced as Ada."));
    tab.act(Action::Ranks(RanksAction::EditName));
    assert!(ranks(&tab).name_form.unwrap().can_delete);
    [NameAction::Delete, NameAction::Confirm].into_iter().for_each(|it| tab.act(Action::Name(it)));
    assert!(
        tab.effects
            .iter()
            .any(|it| matches!(it, Effect::Call(call) if call.request == Request::DeletePlayer))
    );
    assert_eq!(ranks(&tab).raced_as, None);
}

#[test]
fn a_static_host_says_that_it_has_no_screens() {
    assert!(Tab::on(&Device::default(), "?kiosk").toasts()[0].contains("no screens for hosts"));
}
