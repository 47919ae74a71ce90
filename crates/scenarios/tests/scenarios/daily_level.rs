//! The day's level: its dialog, its streak, its calendar and the lines that share it.

use crate::harness::{DAY, Device, TODAY, Tab, english};
use wingbeat_client::dialog::{DailyAction, DailyLevelView, DialogView, ShareAction};
use wingbeat_client::{Action, LevelAction};
use wingbeat_game::Phase;
use wingbeat_journey::{DailyId, KnownLevel};
use wingbeat_shell::effect::{Effect, ElementId};
use wingbeat_shell::event::Event;
use wingbeat_shell::playfield::{Button, Mode};
use wingbeat_sim::{Replay, Ruleset};

fn id(number: u32) -> DailyId {
    DailyId::numbered(number).unwrap()
}

/// With no server, at noon on the day of that level.
fn device_on(number: u32) -> Device {
    let device = Device::default();
    device.wait(u64::from(id(number).day() - TODAY) * DAY);
    device
}

fn dialog(tab: &mut Tab) -> DailyLevelView {
    if tab.view().dialog.is_none() {
        tab.click(Button::Home);
        tab.act(Action::OpenDaily);
    }
    let Some(DialogView::Daily(view)) = tab.view().dialog else { panic!("it is not open") };
    view
}

/// Flies that many percent of the flaps of the level's own run.
fn fly(tab: &mut Tab, number: u32, percent: usize) {
    dialog(tab);
    tab.act(Action::Daily(DailyAction::Choose(number)));
    tab.act(Action::Daily(DailyAction::Fly));
    let mut run = id(number).three_star_run();
    run.flaps.truncate((run.flaps.len() * percent / 100).max(1));
    tab.hertz = 20.0;
    tab.finish(&run);
}

fn shared_lines(tab: &mut Tab) -> Vec<String> {
    let Some(Effect::Copy(text)) = tab.effects.iter().rfind(|it| matches!(it, Effect::Copy(_)))
    else {
        panic!("nothing was copied")
    };
    english(text).lines().map(String::from).collect()
}

#[test]
fn daily_opens_todays_level_with_its_world_its_stars_and_the_time_until_the_next() {
    let mut tab = Tab::on(&device_on(12), "");
    let view = dialog(&mut tab);
    assert_eq!((view.id, view.id.difficulty(), view.world.0), (id(12), 5, "starfall"));
    assert_eq!((view.stars, view.has_best), ([false; 3], false));
    assert_eq!(english(&view.standing), "Next level in 12:00:00");

    fly(&mut tab, 12, 100);
    assert_eq!(tab.address(), "?level=daily-12");
    assert_eq!(english(&tab.view().level.unwrap().name), "Daily No. 12");
    tab.pass(2000.0);
    tab.act(Action::Level(LevelAction::Back));
    let view = dialog(&mut tab);
    assert_eq!((view.stars, view.calendar.last()), ([true; 3], Some(&(id(12), 3))));
    assert!(english(&view.standing).starts_with("1-day streak · Next level in 11:59:"));
    assert_eq!(tab.view().stars, 0, "the Journey's stars are apart");
}

#[test]
fn either_of_the_days_flights_keeps_the_streak_and_a_past_day_mends_nothing() {
    let device = device_on(3);
    let mut tab = Tab::on(&device, "");
    let mut streak_after = |days: u64, flight: &dyn Fn(&mut Tab)| {
        device.wait(days * DAY);
        flight(&mut tab);
        tab.click(Button::Home);
        tab.view().streak
    };
    assert_eq!(streak_after(0, &|tab| fly(tab, 3, 0)), 1);
    let endless = |tab: &mut Tab| {
        tab.open_daily_course();
        tab.score(1);
    };
    assert_eq!(streak_after(1, &endless), 2);
    assert_eq!(streak_after(2, &|tab| fly(tab, 5, 100)), 0);
    assert_eq!(streak_after(0, &|tab| fly(tab, 6, 0)), 1);
    assert_eq!(dialog(&mut tab).calendar[4], (id(5), 3));
}

#[test]
fn the_endless_course_is_in_the_players_own_ruleset_even_after_the_level() {
    let mut tab = Tab::on(&device_on(1), "");
    tab.choose(Ruleset::Drift);
    fly(&mut tab, 1, 0);
    tab.act(Action::Level(LevelAction::Back));
    assert_eq!(english(&dialog(&mut tab).endless), "Endless course: Drift");
    tab.act(Action::Daily(DailyAction::FlyEndless));
    assert_eq!((tab.playfield().mode, tab.playfield().ruleset), (Mode::Daily, Ruleset::Drift));
}

#[test]
fn the_calendar_turns_back_to_the_first_day_and_never_reaches_tomorrow() {
    let mut tab = Tab::on(&device_on(38), "");
    let mut page_after = |action| {
        dialog(&mut tab);
        tab.act(Action::Daily(action));
        let DailyLevelView { id, calendar, can_turn, .. } = dialog(&mut tab);
        (id.number(), calendar[0].0.number(), calendar.last().unwrap().0.number(), can_turn)
    };
    assert_eq!(page_after(DailyAction::Choose(39)), (38, 15, 38, [true, false]));
    assert_eq!(page_after(DailyAction::TurnBack(-1)), (38, 15, 38, [true, false]));
    assert_eq!(page_after(DailyAction::TurnBack(1)), (38, 1, 14, [false, true]));
    assert_eq!(page_after(DailyAction::TurnBack(1)), (38, 1, 14, [false, true]));
    assert_eq!(page_after(DailyAction::Choose(2)), (2, 1, 14, [false, true]));
}

#[test]
fn the_dialog_follows_midnight_and_a_clock_that_is_put_right() {
    let device = device_on(7);
    let mut tab = Tab::on(&device, "");
    dialog(&mut tab);
    device.clock_error.set(DAY / 2);
    tab.sleep(1000.0);
    assert_eq!(dialog(&mut tab).id, id(8));
    device.clock_error.set(0);
    tab.sleep(1000.0);
    assert_eq!(dialog(&mut tab).id, id(7));
    assert_eq!(dialog(&mut Tab::new()).id, id(1), "before the first day");
}

#[test]
fn a_link_names_a_days_level_by_its_number_or_as_todays() {
    let device = device_on(9);
    for (text, number) in [("daily", 9), ("Daily.", 9), ("daily-4", 4)] {
        let tab = Tab::on(&device, &format!("?level={text}"));
        assert_eq!(tab.view().level.unwrap().id, Some(KnownLevel::Daily(id(number))));
        assert_eq!(tab.address(), format!("?level=daily-{number}"));
    }
    let tab = Tab::on(&device, "?level=daily-0");
    assert!(tab.toasts()[0].starts_with("The link's level was ignored"));
}

#[test]
fn share_gives_a_few_lines_whose_link_opens_the_level_with_the_best_run_as_a_ghost() {
    let device = device_on(2);
    let mut tab = Tab::on(&device, "");
    [0, 60, 35].into_iter().for_each(|percent| fly(&mut tab, 2, percent));
    tab.act(Action::OpenShare);
    let lines = shared_lines(&mut tab);
    assert!(
        lines[1].starts_with("Got 6") && lines[1].ends_with("% of the way. Tries: 3."),
        "{lines:?}"
    );
    assert_eq!(lines[2], "🥚🐥🐣");
    tab.act(Action::Close);

    [100, 0].into_iter().for_each(|percent| fly(&mut tab, 2, percent));
    dialog(&mut tab);
    tab.act(Action::Daily(DailyAction::Share));
    let lines = shared_lines(&mut tab);
    assert_eq!(
        lines[..3],
        ["Wingbeat No. 2", "Finished on try 4. Stars: 3 of 3.", "🥚🐥🐣🏁⭐⭐⭐"]
    );
    assert!(lines[3].len() < 140, "{}", lines[3]);
    assert_eq!(Replay::from_link(&lines[3]), Ok(id(2).three_star_run()));
    tab.act(Action::Share(ShareAction::Copy));
    tab.send(Event::Copied(false));
    assert_eq!(tab.effects.last(), Some(&Effect::Select(ElementId::ShareLines)));

    let mut friend = Tab::on(&device.another(), &lines[3]);
    assert_eq!((friend.playfield().mode, friend.scene().ghosts.len()), (Mode::Challenge, 1));
    friend.finish(&id(2).three_star_run());
    assert_eq!(dialog(&mut friend).stars, [true; 3]);
}

#[test]
fn a_paused_days_level_comes_back_and_is_no_try_until_it_ends() {
    let mut tab = Tab::on(&device_on(1), "?level=daily");
    tab.fly_until(&id(1).three_star_run(), 500);
    tab.reload();
    assert_eq!((tab.phase(), tab.world().tick() / 10), (Phase::Paused, 50));
    assert!(!dialog(&mut tab).has_best);
}
