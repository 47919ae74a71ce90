//! A long endless run flies through the Journey's worlds.

use crate::harness::{Device, Tab};
use wingbeat_client::Travel;
use wingbeat_shell::effect::Effect;

fn after(pipes: u32, device: &Device) -> Tab {
    let mut tab = Tab::on(device, "?seed=42");
    tab.hertz = 20.0;
    tab.press();
    tab.fly_past(pipes);
    tab
}

#[test]
fn each_ten_pipes_lead_to_the_next_world_whose_art_is_fetched_in_good_time() {
    let travel = |pipes| {
        let tab = after(pipes, &Device::default());
        let Travel { world, is_leaving, .. } = tab.view().travel;
        (
            world,
            is_leaving,
            tab.effects.iter().filter(|it| matches!(it, Effect::LoadSheet(_))).count(),
        )
    };
    assert_eq!(travel(3), (None, false, 0));
    assert_eq!(travel(9), (None, true, 1));
    assert_eq!(travel(21), (Some("harbour"), false, 2));
}

#[test]
fn a_crash_on_the_border_leaves_the_landscape_standing_and_the_next_run_starts_at_home() {
    let mut tab = Tab::on(&Device::default(), "?seed=42");
    tab.play(19);
    assert_eq!((tab.view().travel.world, tab.view().travel.is_leaving), (Some("orchard"), false));
    tab.pass(450.0);
    tab.press();
    assert_eq!(tab.view().travel, Travel::default());
}

#[test]
fn a_theme_with_its_own_landscape_keeps_it() {
    let tab = after(12, &Device { has_own_landscape: true, ..Device::default() });
    assert_eq!(tab.view().travel, Travel::default());
}
