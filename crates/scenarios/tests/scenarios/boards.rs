//! Tickets, the outbox, names and the leaderboards.

use crate::harness::{DAY, Device, TODAY, Tab, empty_folder, english, run_of};
use std::collections::BTreeSet;
use wingbeat_client::Action;
use wingbeat_client::dialog::{DialogView, NameAction, RanksAction, RanksView};
use wingbeat_protocol::PlayerChange;
use wingbeat_shell::api::{Reply, Request};
use wingbeat_shell::effect::Effect;
use wingbeat_shell::event::Event;
use wingbeat_shell::playfield::{Button, Input};
use wingbeat_shell::storage::Storage;
use wingbeat_sim::Ruleset::{Classic, Drift};

fn ranks(tab: &Tab) -> RanksView {
    let Some(DialogView::Ranks(view)) = tab.view().dialog else { panic!("Ranks is not open") };
    view
}

fn submissions(tab: &Tab) -> usize {
    tab.effects
        .iter()
        .filter(|it| matches!(it, Effect::Call(call) if matches!(call.request, Request::Submit(_))))
        .count()
}

#[test]
fn a_run_stays_private_until_its_player_picks_a_name_which_they_can_delete() {
    let device = Device::online();
    let mut tab = Tab::on(&device, "");
    tab.play(2);
    assert_eq!(
        (submissions(&tab), &*tab.rank_note()),
        (0, "Join the ranks with this run: press the cup.")
    );
    tab.pick_name("");
    assert_eq!(ranks(&tab).name, None);
    tab.act(Action::Close);
    tab.pick_name("Ada");
    assert_eq!(tab.rank_note(), "Your all-time rank: 1 of 1");

    tab.act(Action::OpenRanks);
    tab.act(Action::Ranks(RanksAction::EditName));
    tab.act(Action::Name(NameAction::Confirm));
    assert_eq!(ranks(&tab).rows.len(), 1, "it wasn't asked");
    tab.act(Action::Name(NameAction::Delete));
    tab.act(Action::Name(NameAction::Confirm));
    assert_eq!((ranks(&tab).name, ranks(&tab).name_form, ranks(&tab).rows.len()), (None, None, 0));
}

#[test]
fn no_course_repeats_while_the_server_answers_and_old_ones_come_round_while_it_does_not() {
    let device = Device::online();
    let mut tab = Tab::named(&device);
    tab.hertz = 15.0;
    let mut fly =
        |runs| (0..runs).map(|_| tab.play(1).level.seed().unwrap()).collect::<BTreeSet<_>>().len();
    assert_eq!(fly(45), 45);
    assert_eq!(device.server().scores_taken().len(), 45);
    device.server().is_down = true;
    assert!((20..=36).contains(&fly(45)));
    assert!(tab.rank_note().ends_with("Your run will be sent later."));
}

#[test]
fn runs_flown_in_an_outage_reach_their_boards_after_a_reload_in_any_ruleset_and_either_model() {
    let device = Device::online();
    let mut tab = Tab::named(&device);
    device.server().is_down = true;
    tab.close();
    tab.load_starter();
    tab.play(3);
    tab.load_the_rest();
    tab.choose(Drift);
    tab.play(2);
    assert_eq!(tab.rank_note(), "The server can't be reached. Your run will be sent later.");

    device.server().is_down = false;
    tab.sleep(30_000.0);
    assert_eq!([Classic, Drift].map(|it| device.server().scores(it, None)), [[3], [2]]);
    assert_eq!(tab.rank_note(), "Your all-time rank: 1 of 1");
    tab.effects.clear();
    tab.sleep(600_000.0);
    assert!(tab.effects.is_empty(), "an idle page never calls");
}

#[test]
fn late_tickets_replace_a_waiting_course_but_not_one_in_flight_and_still_rank_a_daily_run() {
    let device = Device::online();
    let late = || {
        let mut tab = Tab::blank(&device.another(), "");
        tab.holds_replies = true;
        tab.load_the_rest();
        tab
    };
    let (mut waiting, mut flying, mut daily) = (late(), late(), late());
    waiting.press();
    flying.press();
    let run = flying.fly_past(1);
    daily.open_daily_course();
    daily.score(4);
    [&mut waiting, &mut flying, &mut daily].into_iter().for_each(Tab::release_replies);
    flying.finish(&run);
    waiting.score(2);
    [&mut waiting, &mut flying, &mut daily].into_iter().for_each(|tab| tab.pick_name("Ada"));
    daily.sleep(10_000.0);
    let notes = [&waiting, &flying, &daily].map(Tab::rank_note);
    assert_eq!(
        notes,
        [
            "Your all-time rank: 1 of 1",
            "Not ranked. This course didn't come from the server.",
            "Your rank today: 1 of 1"
        ]
    );
}

#[test]
fn a_daily_run_with_no_ticket_reaches_its_board_after_an_outage_that_is_probed_gently() {
    let device = Device::online();
    let mut tab = Tab::named(&device);
    device.wait(3 * DAY);
    device.server().is_down = true;
    tab.reload();
    tab.effects.clear();
    tab.choose(Drift);
    tab.open_daily_course();
    tab.score(2);
    tab.sleep(60_000.0);
    assert!(tab.effects.iter().filter(|it| matches!(it, Effect::Call(_))).count() < 15);
    device.server().is_down = false;
    tab.sleep(40_000.0);
    assert_eq!(tab.rank_note(), "Your rank today: 1 of 1");
}

#[test]
fn a_run_that_is_early_for_its_day_waits_and_holds_up_no_other() {
    let mut tab = Tab::named(&Device::online());
    tab.holds_replies = true;
    tab.open_daily_course();
    tab.score(2);
    tab.click(Button::Home);
    tab.play(1);
    let call = tab.calls.pop().unwrap();
    tab.send(Event::Replied(call, Reply::Error(r#"{"reason":"wrong_day","message":""}"#.into())));
    tab.release_replies();
    assert_eq!(tab.device.server().scores(Classic, None), [1]);
    tab.sleep(1000.0);
    assert_eq!(tab.device.server().scores(Classic, Some(TODAY)), [2]);
}

#[test]
fn tickets_from_a_server_that_has_started_afresh_are_replaced() {
    let device = Device::online();
    let mut tab = Tab::named(&device);
    device.server().restart_on(empty_folder());
    tab.play(1);
    assert_eq!(tab.rank_note(), "Not ranked. The server didn't issue this course.");
    tab.play(2);
    tab.pick_name("Ada");
    device.server().restart_on(empty_folder());
    tab.reload();
    tab.play(3);
    tab.pick_name("Ada");
    assert_eq!(device.server().scores_taken(), [2, 3]);
}

#[test]
fn only_the_servers_own_final_refusal_ends_the_retries() {
    let error = |body: &str| Reply::Error(body.into());
    for (reply, note) in [
        (
            error("<h1>Bad gateway</h1>"),
            "The server can't be reached. Your run will be sent later.",
        ),
        (
            Reply::Success("<h1>Sign in to the Wi-Fi</h1>".into()),
            "The server can't be reached. Your run will be sent later.",
        ),
        (
            error(r#"{"reason":"busy","message":""}"#),
            "The server has all the players that it allows just now, in all or from this network. Your run will be sent later.",
        ),
        (
            error(r#"{"reason":"too_fast","message":""}"#),
            "Not ranked. The run took less real time than it lasts.",
        ),
        (
            error(r#"{"reason":"new","message":"Closed on <b>Sundays</b>."}"#),
            "Not ranked. Closed on <b>Sundays</b>.",
        ),
    ] {
        let mut tab = Tab::named(&Device::online());
        tab.holds_replies = true;
        tab.play(1);
        let call = tab.calls.remove(0);
        tab.send(Event::Replied(call, reply));
        assert_eq!(tab.rank_note(), note);
        tab.sleep(250.0);
        assert_eq!(tab.calls.len(), usize::from(note.ends_with("later.")));
    }
}

#[test]
fn a_tab_does_not_promise_to_send_a_run_that_another_has_sent() {
    let device = Device::online();
    let mut first = Tab::named(&device);
    device.server().is_down = true;
    first.play(2);
    device.server().is_down = false;
    Tab::on(&device, "");
    first.tell(Input::StorageChanged);
    assert_eq!(first.rank_note(), "Your all-time rank: 1 of 1");
}

#[test]
fn a_banned_player_is_told_once_before_they_fly_and_in_ranks() {
    let device = Device::online();
    let mut tab = Tab::named(&device);
    device.server().change_player("Ada", PlayerChange::Banned(true));
    tab.reload();
    assert_eq!(tab.toasts(), ["The host has banned this player."]);
    tab.pass(4000.0);
    tab.play(1);
    tab.act(Action::OpenRanks);
    assert_eq!(
        (english(&ranks(&tab).status), tab.toasts().len()),
        ("The host has banned this player.".into(), 1)
    );
}

#[test]
fn every_row_of_a_board_can_be_reached_and_a_slow_reply_replaces_no_later_one() {
    let device = Device::online();
    (0..69).for_each(|number| device.server().add(&format!("Bird {number}"), run_of(2)));
    let mut tab = Tab::named(&device);
    tab.play(1);
    tab.act(Action::OpenRanks);
    let gaps = |tab: &Tab| {
        ranks(tab)
            .rows
            .iter()
            .filter(|it| it.is_after_gap)
            .map(|it| it.row.rank)
            .collect::<Vec<_>>()
    };
    assert_eq!((ranks(&tab).rows.len(), gaps(&tab)), (14, vec![67]));
    while ranks(&tab).has_more {
        tab.act(Action::Ranks(RanksAction::More));
    }
    assert!(ranks(&tab).rows.iter().map(|it| it.row.rank).eq(1..=70));

    tab.holds_replies = true;
    tab.act(Action::Ranks(RanksAction::Choose(Classic)));
    tab.act(Action::Ranks(RanksAction::Choose(Drift)));
    tab.deliver(1);
    tab.deliver(0);
    assert!(english(&ranks(&tab).status).starts_with("Nobody is on this board"));
}

#[test]
fn an_import_carries_the_name_and_says_what_becomes_of_runs_that_waited() {
    let device = Device::online();
    let mut home = Tab::named(&device);
    let backup = home.export();

    let mut away = Tab::on(&device.another(), "");
    away.play(3);
    away.import(&backup);
    away.act(Action::Close);
    assert!(away.toasts()[0].contains("can't be ranked under the imported name"));
    away.play(1);
    away.pick_name("Ada L.");
    home.act(Action::OpenRanks);
    assert_eq!(
        (ranks(&home).name.as_deref(), device.server().scores(Classic, None)),
        (Some("Ada L."), vec![1])
    );
}

#[test]
fn each_version_of_the_outbox_and_the_tickets_opens_whole() {
    let sent_from = |documents: &[(&str, &str)]| {
        let mut tab = Tab::blank(&Device::online(), "");
        let player = ("wingbeat.player", include_str!("../fixtures/player-v1.json"));
        documents
            .iter()
            .chain([&player])
            .for_each(|(key, text)| tab.device.storage.set(key, text).unwrap());
        tab.holds_replies = true;
        tab.load_the_rest();
        tab.press();
        let sent = tab.calls.iter().find_map(|call| {
            if let Request::Submit(it) = &call.request { Some(it.ticket.clone()) } else { None }
        });
        (sent, tab.seed())
    };
    assert_eq!(
        sent_from(&[("wingbeat.outbox", include_str!("../fixtures/outbox-v1.json"))]).0.as_deref(),
        Some("a-ticket")
    );
    let with_tickets = [
        ("wingbeat.outbox", include_str!("../fixtures/outbox-v2.json")),
        ("wingbeat.tickets", include_str!("../fixtures/tickets-v1.json")),
    ];
    assert_eq!(sent_from(&with_tickets), (Some(format!("for-day-{TODAY}")), 77));
}

#[test]
fn a_run_on_an_expired_course_does_not_push_out_one_that_can_rank() {
    let device = Device::online();
    let mut tab = Tab::on(&device, "");
    let old = tab.play(1);
    device.wait(8 * DAY);
    tab.reload();
    tab.play(2);
    tab.follow_link(&format!("#r={}", old.to_code()));
    tab.play(3);
    tab.pick_name("Ada");
    assert_eq!(device.server().scores(Classic, None), [2]);
}
