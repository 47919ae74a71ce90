//! The birds to earn.

use crate::harness::{DAY, Device, Tab, english};
use wingbeat_client::Action;
use wingbeat_client::dialog::DialogView;
use wingbeat_game::Species;
use wingbeat_shell::effect::Effect;
use wingbeat_shell::storage::Storage;
use wingbeat_sim::Ruleset::Breeze;

/// What each bird that is yet to be earned still takes.
fn goals(tab: &mut Tab) -> Vec<String> {
    tab.act(Action::OpenBirds);
    let Some(DialogView::Birds(choices)) = tab.view().dialog else { panic!("no birds") };
    tab.act(Action::Close);
    choices.iter().filter_map(|choice| choice.goal.as_ref()).map(english).collect()
}

#[test]
fn poor_runs_add_up_to_a_bird_which_the_board_presents_once_and_a_reload_keeps() {
    let mut tab = Tab::new();
    (0..9).for_each(|_| drop(tab.play(2)));
    assert_eq!((tab.view().news.new_bird, &*goals(&mut tab)[0]), (None, "18/20 pipes"));
    tab.play(2);
    assert_eq!(tab.view().news.new_bird, Some(Species::Chick));
    assert!(tab.effects.contains(&Effect::LoadSheet("birds")));
    tab.pass(1000.0);
    tab.act(Action::ChooseNewBird);
    tab.play(2);
    assert_eq!(tab.view().news.new_bird, None);
    tab.reload();
    assert_eq!((tab.view().species, goals(&mut tab).len()), (Species::Chick, 7));
}

#[test]
fn a_bird_that_a_quick_retry_has_swept_off_the_board_gets_a_toast() {
    for (wait, toasts) in [(450.0, 1), (950.0, 1), (2000.0, 0)] {
        let mut tab = Tab::new();
        tab.choose(Breeze);
        tab.play(20);
        tab.pass(wait);
        tab.press();
        let told = tab.toasts().iter().filter(|toast| toast.contains("Yolk")).count();
        assert_eq!((told, tab.view().news.new_bird), (toasts, None), "{wait}");
    }
}

#[test]
fn a_bird_that_is_yet_to_be_earned_cannot_be_chosen() {
    let mut tab = Tab::new();
    tab.act(Action::OpenBirds);
    tab.act(Action::ChooseBird(Species::Phoenix));
    assert_eq!(tab.view().species, Species::Bird);
}

#[test]
fn a_bird_that_a_streak_earned_outlasts_the_streak() {
    let device = Device::default();
    for _ in 0..3 {
        let mut tab = Tab::on(&device, "");
        tab.open_daily_course();
        tab.score(0);
        device.wait(DAY);
    }
    let mut tab = Tab::on(&device, "");
    tab.sleep(5.0 * DAY as f64);
    let streaks = Vec::from_iter(goals(&mut tab).into_iter().filter(|goal| goal.contains("days")));
    assert_eq!(streaks, ["3/7 days of Daily"]);
}

#[test]
fn the_totals_of_an_old_history_count() {
    let device = Device::default();
    let old = include_str!("../fixtures/history-v1.json");
    device.storage.set("wingbeat.history", old).unwrap();
    let books: serde_json::Value = serde_json::from_str(old).unwrap();
    let tallies =
        ["classic", "drift"].map(|name| books["books"][name]["tallies"].as_object().unwrap());
    let pipes: u64 =
        tallies.iter().flat_map(|it| it.values()).map(|it| it["pipes"].as_u64().unwrap()).sum();
    assert!(pipes > 0 && goals(&mut Tab::on(&device, "")).contains(&format!("{pipes}/2000 pipes")));
}

#[test]
fn a_theme_s_own_bird_is_the_only_one() {
    let mut tab = Tab::new();
    tab.choose(Breeze);
    tab.play(20);
    tab.act(Action::ChooseNewBird);
    let mut themed = Tab::on(&Device { has_own_bird: true, ..tab.device.clone() }, "");
    themed.act(Action::OpenBirds);
    assert_eq!((tab.view().species, themed.view().species), (Species::Chick, Species::Bird));
    assert!(
        themed.view().dialog.is_none() && !themed.effects.contains(&Effect::LoadSheet("birds"))
    );
}
