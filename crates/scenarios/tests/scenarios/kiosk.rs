//! A kiosk, from one visitor to the next.

use crate::harness::{DAY, Device, Tab, empty_folder, english};
use crate::live_board::{at_fair, create_event, fair};
use wingbeat_host::{HostAction, KioskAction, KioskView, RoleView};
use wingbeat_protocol::{EndTime, KioskKey, Screening, VisitorRun};
use wingbeat_shell::api::Request;
use wingbeat_shell::effect::{Effect, ElementId};
use wingbeat_shell::storage::Storage;
use wingbeat_sim::Ruleset::Classic;

const KEY_IN_FIXTURES: &str = "a-key-that-the-host-has-made";

impl Tab {
    /// The host opens it for event 1, and refuses the name `rude`.
    fn kiosk_on(device: &Device) -> Tab {
        let screening = Screening { refused: "rude".into(), ..Screening::default() };
        device.server().as_host::<()>("PUT", "host/screening", screening);
        let KioskKey { key, .. } = device.server().as_host("POST", "host/events/1/kiosks", ());
        let mut tab = Tab::on(device, &format!("?kiosk#key={key}"));
        tab.pass(100.0);
        tab
    }

    fn kiosk(&self) -> KioskView {
        let RoleView::Kiosk(view) = self.screen().role else { panic!("no kiosk") };
        *view
    }

    fn use_kiosk(&mut self, action: KioskAction) {
        self.act_as_host(HostAction::Kiosk(action));
    }

    fn try_for(&mut self, pipes: u32) {
        self.press();
        self.score(pipes);
        self.pass(5100.0);
    }

    fn visit(&mut self, name: &str, tries: [u32; 2]) {
        tries.into_iter().for_each(|pipes| self.try_for(pipes));
        self.use_kiosk(KioskAction::Name(name.into()));
    }

    /// The all-time board, in the order in which its runs arrived.
    fn ranked(&self) -> Vec<String> {
        let mut rows = self.device.server().board(KEY_IN_FIXTURES, Classic, None).top;
        rows.sort_by_key(|row| row.run);
        rows.iter().map(|row| format!("{} {}", row.name, row.score)).collect()
    }
}

fn offline_with_a_wrong_clock() -> Tab {
    let device = at_fair();
    device.clock_error.set(400 * DAY);
    let tab = Tab::kiosk_on(&device);
    device.server().is_down = true;
    tab
}

/// The true time at the end of the visit, and what the kiosk then tells the server of its run.
fn visit_and_reconnect(tab: &mut Tab) -> (u64, EndTime) {
    tab.visit("Ada", [2, 0]);
    let flown = tab.device.true_date();
    tab.device.server().is_down = false;
    tab.pass(3000.0);
    assert_eq!(tab.ranked(), ["Ada 2"]);
    let last_sent = tab.effects.iter().rev().find_map(|it| match it {
        Effect::Call(call) if let Request::Other { body, .. } = &call.request => body.as_ref(),
        _ => None,
    });
    (flown, serde_json::from_str::<VisitorRun>(last_sent.unwrap()).unwrap().ended.unwrap())
}

#[test]
fn each_visitor_has_their_tries_and_a_row_of_their_own_and_leaves_nothing_on_show() {
    let mut tab = Tab::kiosk_on(&at_fair());
    let welcome = tab.screen();
    tab.visit("Sam", [3, 1]);
    let first = tab.kiosk();
    tab.use_kiosk(KioskAction::Name("Sam".into()));
    tab.press();
    assert_eq!((tab.kiosk().show, first.best, first.place), ("placed", 3, Some((1, 1))));
    tab.use_kiosk(KioskAction::HandOver);
    assert_eq!(tab.screen(), welcome);
    assert!(tab.effects.contains(&Effect::Fill(ElementId::HostName, String::new())));
    assert!(!tab.device.storage.text("wingbeat.kiosk").unwrap().contains("Sam"));

    tab.visit("Sam", [1, 2]);
    assert_eq!(
        (tab.kiosk().place, tab.ranked()),
        (Some((2, 2)), vec!["Sam 3".into(), "Sam 2".into()])
    );
    assert_ne!(tab.kiosk().claim.unwrap(), first.claim.unwrap());
}

#[test]
fn runs_survive_an_outage_and_a_reload_and_arrive_once() {
    let mut tab = Tab::kiosk_on(&at_fair());
    tab.device.server().is_down = true;
    for (name, pipes) in [("Ada", 2), ("rude", 3), ("Cy", 1)] {
        tab.visit(name, [pipes, 0]);
        assert!(
            english(&tab.kiosk().note.unwrap()).starts_with("Your run is saved here")
                && tab.kiosk().claim.is_some()
        );
        tab.reload();
        tab.pass(100.0);
    }
    assert_eq!(english(&tab.kiosk().note.unwrap()), "Runs waiting for the server: 3");
    tab.device.server().is_down = false;
    tab.pass(3000.0);
    tab.reload();
    tab.pass(3000.0);
    assert_eq!(tab.ranked(), ["Ada 2", "🐦 3", "Cy 1"]);
    assert_eq!(tab.device.server().scores_taken(), [2, 3, 1]);
}

#[test]
fn a_reload_in_mid_flight_keeps_the_score_and_gives_no_further_try() {
    let mut tab = Tab::kiosk_on(&at_fair());
    tab.press();
    tab.fly_past(2);
    tab.reload();
    assert_eq!((english(&tab.kiosk().tries), tab.kiosk().best), ("Try 2 of 2".into(), 2));
    tab.press();
    tab.reload();
    assert_eq!(tab.kiosk().show, "naming");
}

#[test]
fn a_refused_name_is_asked_for_again() {
    let mut tab = Tab::kiosk_on(&at_fair());
    tab.visit(" ", [1, 0]);
    tab.use_kiosk(KioskAction::Name("rude".into()));
    assert_eq!(
        (tab.kiosk().show, english(&tab.kiosk().note.unwrap())),
        ("naming", "This server doesn't show that name. Pick another.".into())
    );
    tab.use_kiosk(KioskAction::Name("Ada".into()));
    assert_eq!(tab.ranked(), ["Ada 1"]);
}

#[test]
fn it_warns_and_resets_when_idle_and_back_leads_nowhere() {
    let mut tab = Tab::kiosk_on(&at_fair());
    assert_eq!(tab.address(), "?kiosk");
    tab.try_for(1);
    (0..5).for_each(|_| tab.go_back());
    tab.sleep(35_000.0);
    assert!(tab.kiosk().warning.is_some() && !tab.has_left);
    tab.sleep(5000.0);
    assert_eq!((tab.kiosk().show, tab.kiosk().best, tab.ranked()), ("welcome", 0, vec![]));
}

#[test]
fn after_weeks_offline_it_still_flies_and_knows_when() {
    let mut tab = offline_with_a_wrong_clock();
    tab.device.wait(20 * DAY);
    let (flown, ended) = visit_and_reconnect(&mut tab);
    assert!((flown - 30_000..flown).contains(&ended.estimate));
}

#[test]
fn with_its_clock_set_back_in_an_outage_it_counts_the_time_on_through_a_reload() {
    let mut tab = offline_with_a_wrong_clock();
    tab.sleep(120_000.0);
    tab.try_for(1);
    tab.device.clock_error.set(0);
    tab.reload();
    let (flown, ended) = visit_and_reconnect(&mut tab);
    assert!((flown - 30_000..flown).contains(&ended.earliest));
}

#[test]
fn setting_the_clock_neither_ends_a_turn_nor_stops_the_reset() {
    let mut tab = Tab::kiosk_on(&at_fair());
    tab.try_for(1);
    tab.device.clock_error.set(DAY);
    tab.try_for(0);
    assert_eq!((tab.kiosk().show, tab.kiosk().best), ("naming", 1));
    tab.use_kiosk(KioskAction::Name(" ".into()));
    tab.device.clock_error.set(0);
    tab.sleep(46_000.0);
    assert_eq!(tab.kiosk().show, "welcome");
}

#[test]
fn a_run_that_is_too_early_holds_up_no_other_and_is_kept_until_it_is_taken() {
    let mut tab = Tab::kiosk_on(&at_fair());
    let ticketed = tab.device.true_date();
    tab.device.server().is_down = true;
    for (name, pipes) in [("Too early", 8), ("Maximiliane Oberhuber", 1)] {
        tab.visit(name, [pipes, 0]);
        tab.use_kiosk(KioskAction::HandOver);
    }
    // By the server's clock there has been time for the short run only.
    let lag = tab.device.true_date() - ticketed - 6000;
    tab.device.server().clock_lag = lag;
    tab.device.server().is_down = false;
    tab.pass(3000.0);
    assert_eq!(tab.ranked(), ["Maximiliane Oberhube 1"]);
    tab.device.server().clock_lag = 0;
    tab.pass(5000.0);
    assert_eq!(tab.ranked()[1..], ["Too early 8"]);
}

#[test]
fn a_run_waits_out_a_server_on_the_wrong_folder_and_holds_up_no_other() {
    let mut tab = Tab::kiosk_on(&at_fair());
    let right_folder = tab.device.server().restart_on(empty_folder());
    create_event(&tab.device, fair());
    for name in ["Unknown course", "Known course"] {
        tab.visit(name, [1, 0]);
        tab.use_kiosk(KioskAction::HandOver);
        tab.pass(3000.0);
    }
    assert_eq!(tab.ranked(), ["Known course 1"]);
    tab.device.server().restart_on(right_folder);
    tab.sleep(30_000.0);
    assert_eq!(tab.ranked(), ["Unknown course 1"]);
}

#[test]
fn the_runs_in_a_save_of_each_version_are_sent_on() {
    for save in
        [include_str!("../fixtures/kiosk-v1.json"), include_str!("../fixtures/kiosk-v2.json")]
    {
        let device = at_fair();
        // The run is on the server's first course, but only the server can sign its ticket.
        let ticket = device.server().ticket(KEY_IN_FIXTURES, Classic, None);
        let save = save.replace("\"ticket-1\"", &format!("\"{}\"", ticket.token));
        device.storage.set("wingbeat.kiosk", &save).unwrap();
        device.wait(20_000);
        let mut tab = Tab::on(&device, "?kiosk");
        assert_eq!(tab.kiosk().heading, "Fair");
        tab.pass(100.0);
        assert_eq!(tab.ranked(), ["Ada 2"]);
    }
}
