//! Several games and servers on one host, which a browser gives one storage.

use crate::harness::{Device, Tab};
use std::collections::BTreeSet;
use wingbeat_client::Action;
use wingbeat_client::records::{History, Player};
use wingbeat_shell::effect::Effect;
use wingbeat_shell::playfield::Save;
use wingbeat_shell::storage::{Document, Storage, Stored};
use wingbeat_sim::Ruleset::Classic;

const OLD_SECRET: &str = "0123456789abcdef0123456789abcdef";

fn game(browser: &Device, id: &'static str) -> Device {
    Device { site: Some((id, "/")), ..browser.clone() }
}

fn server(browser: &Device, id: &'static str, folder: &'static str) -> Device {
    Device { site: Some((id, folder)), server: Device::online().server, ..browser.clone() }
}

/// The best score and the number of runs.
fn records(site: &Device) -> (u32, u64) {
    let storage = site.site_storage();
    let (save, history) = (Stored::<Save>::open(&storage), Stored::<History>::open(&storage));
    (save.get().best[Classic], history.get().books[Classic].total().runs)
}

fn player(site: &Device) -> Player {
    Stored::<Player>::open(&site.site_storage()).get().clone()
}

fn secrets_sent(tab: &Tab) -> BTreeSet<&str> {
    let secrets = tab.effects.iter().filter_map(|effect| match effect {
        Effect::Call(call) => Some(&*call.secret),
        _ => None,
    });
    secrets.collect()
}

#[test]
fn each_game_has_records_of_its_own_and_a_new_one_has_none() {
    let browser = Device::default();
    Tab::starting(&game(&browser, ""), "").play(2);
    let mut tab = Tab::on(&game(&browser, "bagel"), "");
    tab.play(1);
    tab.pass(450.0);
    tab.press();
    tab.fly_past(4);
    tab.close();
    for id in ["", "deep-sea"] {
        Tab::on(&game(&browser, id), "").act(Action::CountRun);
    }
    assert_eq!(
        ["", "bagel", "deep-sea"].map(|id| records(&game(&browser, id))),
        [(2, 1), (4, 1), (0, 0)]
    );
}

#[test]
fn every_game_starts_from_the_records_that_they_all_once_shared() {
    let browser = Device::holding(Save::KEY, include_str!("../fixtures/save-v2.json"));
    browser.storage.set(History::KEY, include_str!("../fixtures/history-v2.json")).unwrap();
    let ((best, runs), old) = (records(&browser), browser.storage.items.borrow().clone());
    Tab::on(&game(&browser, ""), "?rules=classic").play(best + 1);
    assert_eq!(records(&game(&browser, "")), (best + 1, runs + 1));
    assert_eq!((records(&game(&browser, "bagel")), runs), ((best, 1), 1));
    // A game of an early release may still be using them.
    assert!(old.into_iter().all(|(key, text)| browser.storage.text(&key) == Some(text)));
}

#[test]
fn a_secret_and_an_outbox_stay_with_their_server_and_records_with_their_game() {
    let browser = Device::default();
    let (first, second) = (server(&browser, "bagel", "/a/"), server(&browser, "bagel", "/b/"));
    let mut tab = Tab::named(&first);
    first.server().is_down = true;
    tab.play(2);

    let other = Tab::named(&second);
    assert!(secrets_sent(&tab).is_disjoint(&secrets_sent(&other)));
    assert_eq!((records(&second), other.toasts().len()), ((2, 1), 0));
    assert_eq!(player(&game(&browser, "bagel")), Player::default());

    first.server().is_down = false;
    browser.wait(5000);
    Tab::on(&Device { site: Some(("another-theme", "/a/")), ..first.clone() }, "");
    assert_eq!([first, second].map(|it| it.server().scores(Classic, None)), [vec![2], vec![]]);
}

#[test]
fn an_old_secret_goes_to_the_first_server_only_and_no_static_site_takes_it_away() {
    let browser = Device::holding(Player::KEY, include_str!("../fixtures/player-v1.json"));
    assert_eq!(player(&game(&browser, "")).secret.as_deref(), Some(OLD_SECRET));
    for (folder, has_it) in [("/first/", true), ("/second/", false), ("/first/", true)] {
        let tab = Tab::on(&server(&browser, "", folder), "");
        assert_eq!(secrets_sent(&tab).contains(OLD_SECRET), has_it, "{folder}");
    }
    let claim = browser.storage.text("wingbeat.server").unwrap();
    assert_eq!(claim, include_str!("../fixtures/server-v1.json").trim());
}
