//! The host's page.

use crate::harness::{Device, HOST_KEY, NOON, Tab, english};
use wingbeat_host::{Listing, PageAction, PageDialogView};
use wingbeat_protocol::{Change, ChangeKind, Separator};
use wingbeat_shell::effect::Effect;
use wingbeat_shell::storage::Storage;

impl Tab {
    fn manage(&mut self, action: PageAction) {
        self.act_on_page(action);
    }
}

fn at_fair() -> Tab {
    Tab::on(&crate::live_board::at_fair(), &format!("host/#key={HOST_KEY}"))
}

fn unlocked() -> Tab {
    Tab::on(&Device::online(), &format!("host/#key={HOST_KEY}"))
}

#[test]
fn the_key_leaves_the_address_and_is_remembered_until_signing_out() {
    let mut tab = unlocked();
    assert_eq!((tab.host_page().show, tab.address()), ("open", "host/"));
    tab.reload();
    assert_eq!(tab.host_page().show, "open");
    tab.manage(PageAction::SignOut);
    tab.reload();
    assert_eq!((tab.host_page().show, &tab.effects[..]), ("locked", &[][..]));

    tab.device.storage.set("wingbeat.host", include_str!("../fixtures/host-v1.json")).unwrap();
    tab.reload();
    assert_eq!(tab.host_page().show, "open");
}

#[test]
fn a_wrong_key_shows_nothing_and_is_tried_once_and_a_pasted_link_works_as_it_comes() {
    let mut tab = Tab::on(&Device::online(), "host/#key=a-key-that-has-been-replaced");
    tab.sleep(60_000.0);
    let calls = tab.effects.iter().filter(|it| matches!(it, Effect::Call(_))).count();
    assert_eq!((tab.host_page().show, calls), ("locked", 1));
    assert!(english(&tab.host_page().trouble.unwrap()).starts_with("That key is wrong"));
    for pasted in [
        format!(" {HOST_KEY}\n"),
        format!("It is at <http://x/host/#key={HOST_KEY}>."),
        format!("x/host/%23key%3D{HOST_KEY}"),
    ] {
        tab.manage(PageAction::SignOut);
        tab.manage(PageAction::Unlock(pasted));
        assert_eq!(tab.host_page().show, "open");
    }
}

#[test]
fn a_second_tap_makes_no_second_event_and_a_failure_keeps_the_form() {
    let mut tab = unlocked();
    tab.manage(PageAction::EditEvent(None));
    let Some(PageDialogView::Event { plan, .. }) = tab.host_page().dialog else {
        panic!("no form")
    };
    assert_eq!((&*plan.start, &*plan.time_zone), ("2026-12-13T00:00", "Asia/Kolkata"));
    tab.device.server().is_down = true;
    tab.manage(PageAction::SaveEvent(plan.clone()));
    assert_eq!(english(&tab.host_page().complaint.unwrap()), "The server can't be reached.");

    (tab.holds_replies, tab.device.server().is_down) = (true, false);
    (0..2).for_each(|_| tab.manage(PageAction::SaveEvent(plan.clone())));
    tab.release_replies();
    assert_eq!(
        (tab.host_page().dialog, tab.device.server().orders.clone()),
        (None, vec!["POST host/events?exact=true".into()])
    );
}

#[test]
fn replacing_the_key_is_asked_about_first() {
    let mut tab = unlocked();
    tab.manage(PageAction::ShowKey);
    tab.manage(PageAction::Confirm);
    tab.manage(PageAction::Ask);
    tab.manage(PageAction::Close);
    tab.manage(PageAction::Confirm);
    assert!(tab.device.server().orders.is_empty());
    tab.manage(PageAction::Ask);
    tab.manage(PageAction::Confirm);
    assert_eq!(tab.device.server().orders, ["POST host/key"]);
}

#[test]
fn a_kiosk_that_may_hold_unsent_runs_is_not_switched_off_by_one_tap() {
    let mut tab = at_fair();
    tab.manage(PageAction::ShowKiosks(1));
    tab.manage(PageAction::CloseKiosk(7));
    assert!(english(&tab.host_page().question.unwrap()).contains("yet to send"));
    assert!(tab.device.server().orders.is_empty());
    (0..2).for_each(|_| tab.manage(PageAction::Confirm));
    assert_eq!(tab.device.server().orders, ["DELETE host/kiosks/7"]);
}

#[test]
fn results_drops_an_old_search_and_after_a_reload_export_still_saves_that_board() {
    let mut tab = at_fair();
    tab.manage(PageAction::Find("Ada".into()));
    tab.manage(PageAction::ShowResults(1));
    assert_eq!(tab.host_page().search, "");
    tab.reload();
    tab.manage(PageAction::Export(Separator::Semicolon));
    assert!(tab.device.server().orders[0].ends_with("&separator=semicolon&event=1"));

    tab.device.server().event = None;
    tab.reload();
    assert_eq!((tab.host_page().listing, tab.address()), (Listing::Latest, "host/"));
}

#[test]
fn hours_whose_runs_are_not_all_there_are_asked_about_first() {
    let mut tab = at_fair();
    tab.device.server().misses_runs = true;
    tab.manage(PageAction::EditEvent(Some(1)));
    let plan = tab.device.server().event.clone().unwrap().plan;
    tab.manage(PageAction::SaveEvent(plan));
    assert!(english(&tab.host_page().question.unwrap()).contains("may lack some players"));
    tab.manage(PageAction::Confirm);
    assert_eq!(tab.device.server().orders, ["PUT host/events/1?exact=false"]);
}

#[test]
fn a_double_tap_undoes_one_change() {
    let mut tab = unlocked();
    let (kind, subject) = (ChangeKind::PlayerRemoved, "Maximiliane Oberhuber");
    let change =
        |id| Change { id, made: NOON - 180_000, kind, subject: subject.into(), is_undone: false };
    tab.device.server().changes = vec![change(2), change(1)];
    tab.reload();
    let row = tab.host_page().changes.remove(0);
    assert_eq!(
        [english(&row.what), english(&row.when)],
        [&format!("Removed {subject}"), "3 min ago"]
    );
    for (change, pause) in [(2, 200.0), (1, 1000.0)] {
        tab.manage(PageAction::Undo(change));
        tab.sleep(pause);
    }
    assert_eq!(tab.device.server().orders, ["PATCH host/changes/2"]);
    tab.manage(PageAction::Undo(1));
    assert_eq!(tab.device.server().orders.len(), 2);
}
