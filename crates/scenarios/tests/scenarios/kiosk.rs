//! A kiosk, from one visitor to the next.

use crate::harness::{DAY, Device, Tab, english};
use crate::live_board::at_fair;
use wingbeat_host::{HostAction, KioskAction, KioskView, RoleView};
use wingbeat_protocol::{EndTime, VisitorRun};
use wingbeat_shell::api::Request;
use wingbeat_shell::effect::{Effect, ElementId};
use wingbeat_shell::storage::Storage;

const KEY: &str = "a-key-that-the-host-has-made";

impl Tab {
    fn kiosk_on(device: &Device) -> Tab {
        let mut tab = Tab::on(device, &format!("?kiosk#key={KEY}"));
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

    fn ranked(&self) -> Vec<String> {
        let server = self.device.server();
        server
            .runs
            .iter()
            .map(|run| format!("{} {}", server.names[&run.secret], run.score))
            .collect()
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
fn a_refused_run_holds_up_no_other_and_is_kept_until_it_is_taken() {
    let mut tab = Tab::kiosk_on(&at_fair());
    tab.device.server().is_down = true;
    for name in ["Too early", "Unknown course", "Maximiliane Oberhuber"] {
        tab.visit(name, [1, 0]);
        tab.use_kiosk(KioskAction::HandOver);
    }
    let issued = tab.device.server().issued.clone();
    tab.device.server().issued.get_mut("ticket-1").unwrap().3 += DAY;
    tab.device.server().issued.remove("ticket-3");
    tab.device.server().is_down = false;
    tab.pass(3000.0);
    assert_eq!(tab.ranked(), ["Maximiliane Oberhube 1"]);
    tab.device.server().issued.extend(issued);
    tab.pass(5000.0);
    assert_eq!(tab.ranked()[1..], ["Too early 1", "Unknown course 1"]);
}

#[test]
fn the_runs_in_a_save_of_each_version_are_sent_on() {
    for save in
        [include_str!("../fixtures/kiosk-v1.json"), include_str!("../fixtures/kiosk-v2.json")]
    {
        let device = at_fair();
        device.storage.set("wingbeat.kiosk", save).unwrap();
        device.server().issued.insert("ticket-1".into(), (KEY.into(), 1_000_001, None, 0));
        device.server().tickets_made = 20;
        let mut tab = Tab::on(&device, "?kiosk");
        assert_eq!(tab.kiosk().heading, "Fair");
        tab.pass(100.0);
        assert_eq!(tab.ranked(), ["Ada 2"]);
    }
}
