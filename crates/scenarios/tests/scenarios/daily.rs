//! The course of the day.

use crate::harness::{DAY, Device, TODAY, Tab, english};
use wingbeat_client::Action;
use wingbeat_client::activity::ActivityView;
use wingbeat_client::dialog::DialogView;
use wingbeat_game::Label;
use wingbeat_protocol::PlayerChange;
use wingbeat_shell::playfield::Button;
use wingbeat_sim::Ruleset::Classic;
use wingbeat_sim::{Replay, daily_seed, solve};

fn todays_run(pipes: u32) -> Replay {
    solve(Classic, daily_seed(Classic, TODAY), pipes).unwrap()
}

fn lines(tab: &Tab) -> [String; 3] {
    let ActivityView::Daily(view) = tab.view().activity else { panic!("not the daily course") };
    [
        english(&view.standing),
        english(&view.next),
        view.place.as_ref().map(english).unwrap_or_default(),
    ]
}

fn labels(tab: &Tab) -> Vec<Option<Label>> {
    tab.scene().ghosts.into_iter().map(|ghost| ghost.label).collect()
}

#[test]
fn it_keeps_a_best_a_ghost_and_a_streak_and_a_run_belongs_to_the_day_on_which_it_began() {
    let device = Device::online();
    let mut tab = Tab::named(&device);
    device.wait(DAY / 2 - 14_000);
    tab.open_daily_course();
    assert_eq!(lines(&tab), ["Today's course", "Next course in 0:14", ""]);
    tab.score(2);
    tab.pass(500.0);
    tab.press();
    assert_eq!(
        (&*lines(&tab)[0], labels(&tab)),
        ("Today's best: 2 · 1-day streak", vec![Some(Label::Word("daily.ghost"))])
    );

    tab.score(8);
    assert_eq!(lines(&tab), ["That day's best: 8 · 1-day streak", "A new course is ready", ""]);
    assert_eq!(tab.rank_note(), "Your rank on that day's course: 1 of 1");
    tab.play(0);
    assert_eq!(
        (tab.seed(), &*lines(&tab)[0]),
        (daily_seed(Classic, TODAY + 1), "Today's best: 0 · 2-day streak")
    );
}

#[test]
fn the_ready_screen_and_todays_board_move_on_at_midnight() {
    let device = Device::online();
    device.server().add_daily("Bo", 1);
    device.wait(DAY / 2 - 5000);
    let (mut ready, mut ranks) = (Tab::on(&device, ""), Tab::on(&device, ""));
    ready.open_daily_course();
    ranks.act(Action::OpenRanks);
    ranks.act(Action::Ranks(wingbeat_client::dialog::RanksAction::Today(true)));
    let rows = |tab: &Tab| {
        if let Some(DialogView::Ranks(view)) = tab.view().dialog {
            view.rows.len()
        } else {
            panic!()
        }
    };
    assert_eq!(rows(&ranks), 1);
    ready.sleep(5001.0);
    ranks.sleep(5001.0);
    assert_eq!((ready.seed(), rows(&ranks)), (daily_seed(Classic, TODAY + 1), 0));
}

#[test]
fn todays_course_is_todays_course_however_it_was_opened() {
    for address in
        [format!("#r={}", todays_run(1).to_code()), format!("?seed={}", daily_seed(Classic, TODAY))]
    {
        let device = Device::online();
        Tab::named(&device);
        let mut tab = Tab::on(&device, &address);
        if address.starts_with('?') {
            tab.press();
        }
        tab.score(3);
        assert_eq!(tab.rank_note(), "Your rank today: 1 of 1");
        assert_eq!(
            (
                device.history().streak(TODAY),
                device.history().daily_best(Classic, TODAY).unwrap().score
            ),
            (1, 3)
        );
    }
}

#[test]
fn the_board_of_a_friends_link_says_when_it_was_todays_course() {
    let line = |run: Replay| {
        let mut tab = Tab::on(&Device::default(), &format!("#r={}", run.to_code()));
        tab.score(3);
        let ActivityView::Challenge(challenge) = tab.view().activity else { panic!("no rival") };
        challenge.daily.as_ref().map(english)
    };
    assert_eq!(line(todays_run(1)).unwrap(), "Today's best: 3 · 1-day streak");
    assert_eq!(line(crate::harness::run_of(1)), None);
}

#[test]
fn once_a_wrong_clock_is_right_again_so_is_todays_best_here_and_after_an_import() {
    let device = Device::online();
    let mut tab = Tab::named(&device);
    device.clock_error.set(30 * DAY);
    tab.open_daily_course();
    tab.score(5);
    assert_eq!(
        tab.rank_note(),
        "Not ranked. This device's date is not the server's. Check its clock."
    );
    let backup = tab.export();

    device.clock_error.set(0);
    let mut elsewhere = Tab::on(&Device::default(), "");
    for tab in [&mut tab, &mut elsewhere] {
        tab.click(Button::Home);
        tab.open_daily_course();
        tab.score(2);
        tab.import(&backup);
        tab.reload();
        tab.open_daily_course();
        assert_eq!(lines(tab)[0], "Today's best: 2 · 1-day streak");
    }
    assert_eq!(device.server().scores(Classic, Some(TODAY)), [2]);
}

#[test]
fn the_flock_has_its_leader_first_then_the_nearest_rivals_and_follows_a_change_of_name() {
    let device = Device::online();
    for (name, pipes) in [("Bo", 6), ("Cy", 5), ("Di", 2), ("Ed", 2)] {
        device.server().add_daily(name, pipes);
    }
    let mut tab = Tab::on(&device, "");
    tab.open_daily_course();
    assert_eq!(labels(&tab), [Some(Label::Name("Bo".into())), None, None, None]);
    assert_eq!(tab.scene().ghosts.iter().map(|ghost| ghost.tint).collect::<Vec<_>>(), [1, 3, 4, 2]);
    assert_eq!(lines(&tab)[2], "Place 5 of 5");
    tab.score(3);
    assert_eq!(lines(&tab)[2], "Place 3 of 5");

    device.server().change_player("Bo", PlayerChange::Name("Beau".into()));
    tab.sleep(20_000.0);
    tab.press();
    assert_eq!(labels(&tab)[1], Some(Label::Name("Beau".into())));
}
