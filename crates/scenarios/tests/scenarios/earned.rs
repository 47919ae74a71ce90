//! Whatever a player has earned is stored by the time the page is hidden.

use crate::harness::{Device, TODAY, Tab, english, run_of};
use wingbeat_client::Action;
use wingbeat_client::activity::ActivityView;
use wingbeat_game::Phase;
use wingbeat_shell::playfield::{Button, Input, Mode};
use wingbeat_shell::storage::StorageError;
use wingbeat_sim::Ruleset::Classic;

fn offer(tab: &Tab) -> Option<String> {
    let ActivityView::Title(offer) = tab.view().activity else { panic!("not the title") };
    offer.map(|offer| english(&offer.text))
}

fn scores(device: &Device) -> Vec<u32> {
    device.history().books[Classic].recent.iter().map(|run| run.score).collect()
}

#[test]
fn a_run_that_is_left_for_the_title_still_counts() {
    let mut tab = Tab::new();
    tab.press();
    tab.fly_past(3);
    tab.key("p");
    tab.click(Button::Home);
    assert_eq!((tab.playfield().best, scores(&tab.device)), (3, vec![3]));
}

#[test]
fn a_run_that_a_reload_cut_short_can_be_resumed_and_is_the_same_run() {
    let mut tab = Tab::starting(&Device::default(), "");
    tab.play(2);
    tab.pass(500.0);
    tab.press();
    let run = tab.fly_past(11);
    tab.reload();
    assert_eq!((tab.playfield().best, offer(&tab).as_deref()), (11, Some("Unfinished run: 11")));

    tab.act(Action::ResumeRun);
    tab.pass(1210.0);
    tab.finish(&run);
    assert_eq!((tab.shared_run(), tab.playfield().new_best), (run, true));
    tab.reload();
    assert_eq!((offer(&tab), scores(&tab.device)), (None, vec![2, 13]));
}

#[test]
fn an_unfinished_daily_run_earns_its_streak_and_rank_whatever_the_player_does_next() {
    let choices: [fn(&mut Tab); 3] =
        [|tab| tab.act(Action::CountRun), Tab::press, |tab| tab.act(Action::Practise)];
    for choose in choices {
        let device = Device::online();
        let mut tab = Tab::named(&device);
        tab.open_daily_course();
        tab.fly_past(4);
        device.wait(5000);
        tab.reload();
        tab.choose(Classic);
        choose(&mut tab);
        tab.sleep(10_000.0);
        assert_eq!(tab.toasts(), ["Your unfinished run counts as 4."]);
        assert_eq!(
            (device.history().streak(TODAY), device.server().scores(Classic, Some(TODAY))),
            (1, vec![4])
        );
    }
}

#[test]
fn a_resumed_daily_run_is_a_daily_run() {
    let mut tab = Tab::new();
    tab.open_daily_course();
    tab.fly_past(1);
    tab.reload();
    tab.act(Action::ResumeRun);
    assert_eq!((tab.playfield().mode, tab.playfield().countdown), (Mode::Daily, Some(3)));
}

#[test]
fn a_paused_run_that_another_tab_takes_up_counts_once() {
    let device = Device::default();
    let mut first = Tab::on(&device, "");
    first.press();
    let run = first.fly_past(2);
    first.tell(Input::LookedAway);

    let mut second = Tab::on(&device, "");
    second.act(Action::ResumeRun);
    first.tell(Input::StorageChanged);
    assert_eq!(
        (first.phase(), first.toasts()),
        (Phase::Title, vec!["This run was taken up in another tab.".into()])
    );
    second.pass(1210.0);
    second.finish(&run);
    assert_eq!(scores(&device), [4]);
}

#[test]
fn a_link_opened_in_another_tab_leaves_a_paused_run_alone() {
    let mut first = Tab::new();
    first.press();
    first.fly_past(2);
    first.tell(Input::LookedAway);
    let second = Tab::on(&first.device, &format!("#r={}", run_of(1).to_code()));
    first.tell(Input::StorageChanged);
    assert_eq!((first.phase(), second.playfield().mode), (Phase::Paused, Mode::Challenge));
    assert_eq!(scores(&first.device), [0; 0]);
}

#[test]
fn a_page_that_slept_through_the_counting_of_its_run_lets_go_of_it() {
    let mut first = Tab::new();
    first.press();
    first.fly_past(2);
    first.tell(Input::LookedAway);
    Tab::on(&first.device, "").act(Action::CountRun);
    first.tell(Input::LookedBack);
    assert_eq!((first.phase(), scores(&first.device)), (Phase::Title, vec![2]));
}

#[test]
fn a_daily_run_keeps_its_ticket_through_reloads_and_is_sent_at_once() {
    let device = Device::online();
    let mut tab = Tab::named(&device);
    tab.open_daily_course();
    tab.fly_past(4);
    for _ in 0..3 {
        device.wait(2000);
        tab.reload();
    }
    tab.act(Action::CountRun);
    assert_eq!(device.server().scores(Classic, Some(TODAY)), [4]);
}

#[test]
fn runs_that_end_before_the_menus_arrive_count_once_they_do_even_on_a_later_visit() {
    let mut tab = Tab::starting(&Device::default(), "");
    tab.play(2);
    tab.close();
    tab.load_starter();
    tab.play(1);
    tab.load_the_rest();
    tab.reload();
    assert_eq!(scores(&tab.device), [2, 1]);
}

#[test]
fn with_storage_blocked_the_handover_still_carries_runs_and_settings() {
    let device = Device::default();
    device.storage.trouble.set(Some(StorageError::Blocked));
    let mut tab = Tab::starting(&device, "");
    tab.key("m");
    tab.pass(4000.0);
    tab.play(3);
    tab.load_the_rest();
    device.storage.trouble.set(None);
    tab.play(1);
    assert_eq!((tab.playfield().best, tab.playfield().muted, tab.toasts().len()), (3, true, 1));
    assert_eq!(scores(&device), [3, 1]);
}

#[test]
fn version_1_of_the_uncounted_runs_opens_whole() {
    let device =
        Device::holding("wingbeat.uncounted", include_str!("../fixtures/uncounted-v1.json"));
    let tab = Tab::on(&device, "");
    assert_eq!((scores(&device), offer(&tab).as_deref()), (vec![2], Some("Unfinished run: 3")));
}
