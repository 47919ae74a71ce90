//! The host's page.

use crate::harness::{DAY, Device, Tab, english, run_of};
use crate::live_board::{at_fair, create_event, fair};
use wingbeat_host::{Listing, PageAction, PageDialogView};
use wingbeat_protocol::{EventPlan, KioskKey, Separator};
use wingbeat_shell::api::Request;
use wingbeat_shell::effect::Effect;
use wingbeat_shell::storage::Storage;

impl Tab {
    fn manage(&mut self, action: PageAction) {
        self.act_on_page(action);
    }

    /// What the server has been asked by the page, but for its two lists.
    fn orders(&self) -> Vec<String> {
        let server = self.device.server();
        let orders = server.answered.iter().filter_map(|(request, _)| match request {
            Request::Other { route, .. }
                if route == "host" || route.starts_with("host/players?") =>
            {
                None
            }
            Request::Other { method, route, .. } => Some(format!("{method} {route}")),
            _ => None,
        });
        orders.collect()
    }
}

fn unlocked_on(device: &Device) -> Tab {
    let key = device.server().host_key();
    Tab::on(device, &format!("host/#key={key}"))
}

fn unlocked() -> Tab {
    unlocked_on(&Device::online())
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

    let key = tab.device.server().host_key();
    let save =
        include_str!("../fixtures/host-v1.json").replace("the-key-of-the-servers-host", &key);
    tab.device.storage.set("wingbeat.host", &save).unwrap();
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
    let key = tab.device.server().host_key();
    for pasted in [
        format!(" {key}\n"),
        format!("It is at <http://x/host/#key={key}>."),
        format!("x/host/%23key%3D{key}"),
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
    let plan = EventPlan { name: "Fair".into(), ..plan };
    tab.device.server().is_down = true;
    tab.manage(PageAction::SaveEvent(plan.clone()));
    assert_eq!(english(&tab.host_page().complaint.unwrap()), "The server can't be reached.");

    (tab.holds_replies, tab.device.server().is_down) = (true, false);
    (0..2).for_each(|_| tab.manage(PageAction::SaveEvent(plan.clone())));
    tab.release_replies();
    assert_eq!(
        (tab.host_page().dialog, tab.orders()),
        (None, vec!["POST host/events?exact=true".into()])
    );
    assert_eq!(tab.device.server().overview().events[0].event.plan, plan);
}

#[test]
fn replacing_the_key_is_asked_about_first() {
    let mut tab = unlocked();
    tab.manage(PageAction::ShowKey);
    tab.manage(PageAction::Confirm);
    tab.manage(PageAction::Ask);
    tab.manage(PageAction::Close);
    tab.manage(PageAction::Confirm);
    assert!(tab.orders().is_empty());
    tab.manage(PageAction::Ask);
    tab.manage(PageAction::Confirm);
    assert_eq!(tab.orders(), ["POST host/key"]);
    tab.reload();
    assert_eq!(tab.host_page().show, "open", "it has kept the new key");
}

#[test]
fn a_kiosk_that_may_hold_unsent_runs_is_not_switched_off_by_one_tap() {
    let device = at_fair();
    let KioskKey { id, .. } = device.server().as_host("POST", "host/events/1/kiosks", ());
    let mut tab = unlocked_on(&device);
    tab.manage(PageAction::ShowKiosks(1));
    tab.manage(PageAction::CloseKiosk(id));
    assert!(english(&tab.host_page().question.unwrap()).contains("yet to send"));
    assert!(tab.orders().is_empty());
    (0..2).for_each(|_| tab.manage(PageAction::Confirm));
    assert_eq!(tab.orders(), [format!("DELETE host/kiosks/{id}")]);
    assert_eq!(device.server().overview().events[0].kiosks, []);
}

#[test]
fn results_drops_an_old_search_and_after_a_reload_export_still_saves_that_board() {
    let mut tab = unlocked_on(&at_fair());
    tab.manage(PageAction::Find("Ada".into()));
    tab.manage(PageAction::ShowResults(1));
    assert_eq!(tab.host_page().search, "");
    tab.reload();
    tab.manage(PageAction::Export(Separator::Semicolon));
    assert!(tab.orders()[0].ends_with("&separator=semicolon&event=1"));
    assert!(
        matches!(tab.effects.last(), Some(Effect::SaveFile(_, csv)) if csv.contains("rank;name;"))
    );

    tab.device.server().as_host::<()>("DELETE", "host/events/1", ());
    tab.reload();
    assert_eq!((tab.host_page().listing, tab.address()), (Listing::Latest, "host/"));
}

#[test]
fn hours_whose_runs_are_not_all_there_are_asked_about_first() {
    // A month on, a start of the server clears out the run that is on no board.
    let device = Device::online();
    [2, 1].into_iter().for_each(|pipes| device.server().add("Bo", run_of(pipes)));
    device.wait(31 * DAY);
    device.server().restart();
    create_event(&device, EventPlan { start: "2026-12-14T09:00".into(), ..fair() });

    let mut tab = unlocked_on(&device);
    tab.manage(PageAction::EditEvent(Some(1)));
    tab.manage(PageAction::SaveEvent(fair()));
    assert!(english(&tab.host_page().question.unwrap()).contains("may lack some players"));
    tab.manage(PageAction::Confirm);
    assert_eq!(tab.orders(), ["PUT host/events/1?exact=true", "PUT host/events/1?exact=false"]);
    assert_eq!(device.server().overview().events[0].event.plan, fair());
}

#[test]
fn a_double_tap_undoes_one_change() {
    let device = Device::online();
    for name in ["Ada", "Bo"] {
        device.server().add(name, run_of(1));
        let route = format!("host/players/{}", device.server().player(name).id);
        device.server().as_host::<()>("DELETE", &route, ());
    }
    device.wait(180_000);
    let mut tab = unlocked_on(&device);
    let row = tab.host_page().changes.remove(0);
    assert_eq!([english(&row.what), english(&row.when)], ["Removed Bo", "3 min ago"]);
    for (change, pause) in [(2, 200.0), (1, 1000.0)] {
        tab.manage(PageAction::Undo(change));
        tab.sleep(pause);
    }
    assert_eq!(tab.orders(), ["PATCH host/changes/2"]);
    tab.manage(PageAction::Undo(1));
    assert_eq!((tab.orders().len(), device.server().players().len()), (2, 2));
}
