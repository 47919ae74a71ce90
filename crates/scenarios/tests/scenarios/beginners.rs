//! Breeze, and the way to it.

use crate::harness::{Device, TODAY, Tab};
use wingbeat_client::Action;
use wingbeat_game::Phase;
use wingbeat_shell::playfield::Button;
use wingbeat_sim::{
    Ruleset::{Breeze, Classic, Drift},
    daily_seed,
};

fn offers_after(tab: &mut Tab, pipes: u32) -> bool {
    tab.play(pipes);
    tab.pass(2500.0);
    tab.view().news.offers_help
}

#[test]
fn three_poor_runs_in_a_row_bring_one_offer_ever() {
    let mut tab = Tab::new();
    let offers = [0, 1, 2, 0, 1, 0, 0, 0, 0].map(|pipes| offers_after(&mut tab, pipes));
    assert_eq!(offers, [false, false, false, false, false, true, false, false, false]);
    tab.reload();
    assert!(!offers_after(&mut tab, 0));
}

#[test]
fn an_offer_that_a_quick_restart_hid_comes_back_and_leads_to_breeze() {
    let mut tab = Tab::new();
    (0..4).for_each(|_| drop(tab.play(0)));
    assert!(tab.view().news.offers_help);
    tab.pass(1000.0);
    tab.act(Action::FlyRuleset(Breeze));
    assert_eq!((tab.phase(), tab.playfield().ruleset), (Phase::Ready, Breeze));
    tab.choose(Classic);
    assert!(!offers_after(&mut tab, 0), "taking it has used it up");
}

#[test]
fn an_offer_is_not_used_up_unseen() {
    let ways_to_miss_it: [fn(&mut Tab); 4] = [
        Tab::reload,
        |tab| tab.pass(600.0),
        |tab| {
            tab.sleep(60_000.0);
            tab.reload();
        },
        |tab| _ = tab.play(2),
    ];
    for miss in ways_to_miss_it {
        let mut tab = Tab::new();
        (0..3).for_each(|_| drop(tab.play(0)));
        miss(&mut tab);
        assert!([0; 3].map(|pipes| offers_after(&mut tab, pipes)).contains(&true));
    }
}

#[test]
fn poor_runs_in_breeze_bring_no_offer() {
    let mut tab = Tab::on(&Device::default(), "?rules=breeze");
    assert_eq!([0; 4].map(|pipes| offers_after(&mut tab, pipes)), [false; 4]);
}

#[test]
fn a_zero_is_not_offered_for_sharing() {
    let mut tab = Tab::new();
    tab.play(0);
    assert!(!tab.view().can_share);
    tab.play(1);
    assert!(tab.view().can_share);
}

#[test]
fn a_theme_s_ruleset_holds_until_the_player_chooses_one() {
    let device = Device { theme_ruleset: Breeze, ..Device::default() };
    let mut tab = Tab::starting(&device, "");
    tab.play(1);
    tab.reload();
    assert_eq!((tab.playfield().ruleset, tab.playfield().best), (Breeze, 1));
    let turns = [0; 2].map(|_| (tab.click(Button::NextRuleset), tab.playfield().ruleset).1);
    tab.reload();
    assert_eq!((turns, tab.playfield().ruleset), ([Classic, Drift], Drift));
}

#[test]
fn breeze_has_a_daily_course_a_rank_and_links_of_its_own() {
    let device = Device::online();
    let mut tab = Tab::named(&device);
    tab.choose(Breeze);
    tab.open_daily_course();
    let run = tab.score(3);
    tab.pass(1000.0);
    assert_eq!(
        (tab.seed(), &*tab.rank_note()),
        (daily_seed(Breeze, TODAY), "Your rank today: 1 of 1")
    );
    assert_eq!(tab.shared_run(), run);

    let friend = Tab::on(&Device::default(), &format!("#r={}", run.to_code()));
    assert_eq!((friend.world().level(), friend.scene().ghosts.len()), (&run.level, 1));
}
