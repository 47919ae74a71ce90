//! Watching a replay, and flying beside one.

use crate::harness::{Device, Tab, english, run_of};
use wingbeat_client::Action;
use wingbeat_client::activity::{ActivityView, ViewerAction, ViewerView};
use wingbeat_client::dialog::{DialogView, RanksAction};
use wingbeat_game::Phase;
use wingbeat_shell::playfield::{Focus, Input, KeyPress, Mode};
use wingbeat_sim::{LinkKind, World};

fn watching(pipes: u32) -> Tab {
    Tab::on(&Device::default(), &format!("#watch={}", run_of(pipes).to_code()))
}

fn viewer(tab: &Tab) -> ViewerView {
    let ActivityView::Watching(view) = tab.view().activity else { panic!("not watching") };
    view
}

#[test]
fn watching_to_the_end_shows_the_score_and_changes_no_record() {
    let mut tab = watching(5);
    tab.pass(20_000.0);
    assert_eq!((tab.phase(), tab.playfield().score, tab.playfield().best), (Phase::Over, 5, 0));
    assert!(tab.device.storage.items.borrow().is_empty());
    tab.press();
    assert_eq!((tab.phase(), viewer(&tab).tick), (Phase::Playing, 0));
}

#[test]
fn seeking_in_any_order_shows_what_playing_would() {
    let (run, mut tab) = (run_of(40), watching(40));
    for tick in [6000, 0, 2048, 2047, 300, 4097, u32::MAX] {
        tab.act(Action::Viewer(ViewerAction::Seek(tick)));
        let mut played = World::on_level(run.level.clone());
        played.advance_to(tick, &run.flaps);
        assert_eq!(tab.world(), played);
    }
}

#[test]
fn a_step_pauses_and_stays_inside_the_run_whichever_control_has_the_focus() {
    let mut tab = watching(5);
    let positions = [
        ("ArrowRight", false),
        ("ArrowRight", false),
        ("ArrowLeft", true),
        ("ArrowLeft", false),
        ("ArrowLeft", false),
    ]
    .map(|(key, shift)| {
        tab.tell(Input::Key(KeyPress {
            key: key.into(),
            shift,
            focus: Focus::Menu,
            ..KeyPress::default()
        }));
        tab.pass(100.0);
        viewer(&tab).tick
    });
    assert_eq!((positions, tab.phase()), ([4, 8, 7, 3, 0], Phase::Paused));
}

#[test]
fn speed_scales_the_ticks_in_a_second() {
    for (percent, ticks) in [(25, 30), (100, 120), (400, 480)] {
        let mut tab = watching(5);
        tab.act(Action::Viewer(ViewerAction::Speed(percent)));
        tab.pass(1000.0);
        tab.frame_after(0.1);
        assert_eq!(viewer(&tab).tick, ticks);
    }
}

#[test]
fn watch_that_again_starts_before_the_crash_and_leads_back_to_the_same_kind_of_run() {
    let starts: [(fn(&mut Tab), _); 2] =
        [(Tab::open_daily_course, Mode::Daily), (|tab| tab.act(Action::Practise), Mode::Practice)];
    for (start, mode) in starts {
        let mut tab = Tab::new();
        start(&mut tab);
        tab.fly_at(if mode == Mode::Daily { 1.0 } else { 0.75 }, &tab.plan(3), 2000);
        tab.act(Action::WatchAgain);
        assert_eq!(viewer(&tab).tick, viewer(&tab).total_ticks - 300);
        assert!(english(&viewer(&tab).banner).starts_with("Your run of 3"));
        tab.act(Action::FlyWatched);
        assert_eq!((tab.playfield().mode, tab.phase()), (mode, Phase::Ready));
    }
}

#[test]
fn the_viewer_says_whose_run_it_is_and_shares_it_as_one_to_watch() {
    let device = Device::online();
    device.server().add("Bo", run_of(7));
    let mut tab = Tab::on(&device, "");
    tab.act(Action::OpenRanks);
    tab.act(Action::Ranks(RanksAction::Open(1, LinkKind::Watch)));
    assert_eq!(english(&viewer(&tab).banner), "Bo's run of 7");
    tab.act(Action::OpenShare);
    let Some(DialogView::Share(share)) = tab.view().dialog else { panic!() };
    assert_eq!(
        (english(&share.message), share.link.contains("#watch=")),
        ("Watch this run of 7 in Wingbeat.".into(), true)
    );
}

#[test]
fn a_ghost_of_the_same_run_flies_exactly_with_the_bird() {
    let mut tab = Tab::on(&Device::default(), &format!("#r={}", run_of(5).to_code()));
    tab.fly_until(&run_of(5), 700);
    let scene = tab.frame_after(0.0);
    let (bird, ghost) = (scene.bird.unwrap(), scene.ghosts[0].bird);
    assert_eq!((ghost.x, ghost.y), (bird.x, bird.y));
}

#[test]
fn the_viewer_does_not_offer_to_share_a_zero() {
    for score in [0, 1] {
        let mut tab = Tab::new();
        tab.play(score);
        tab.act(Action::WatchAgain);
        assert_eq!(viewer(&tab).can_share, score > 0);
    }
}
