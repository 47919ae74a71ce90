//! Watching a replay, and flying beside one.

use crate::harness::{Memory, Tab, run_of};
use wingbeat_game::messages::{Command, Ghost, Mode, Notice, Phase, ViewerControl};
use wingbeat_game::scene::ghosts;

fn watching(storage: &Memory, lead_in: Option<u32>) -> Tab {
    let mut tab = Tab::on(storage);
    tab.obey(Command::Watch { replay: run_of(5), lead_in });
    tab
}

fn position(tab: &Tab) -> u32 {
    tab.last(|notice| if let Notice::Position { tick, .. } = notice { Some(*tick) } else { None })
}

#[test]
fn watching_to_the_end_shows_the_score_and_changes_no_record() {
    let storage = Memory::default();
    let mut tab = watching(&storage, None);
    tab.pass(20_000.0);
    assert_eq!((tab.game.phase(), tab.game.score(), tab.game.best()), (Phase::Over, 5, 0));
    assert!(!tab.notices.iter().any(|notice| matches!(notice, Notice::Ended(_))));
    assert!(storage.items.borrow().is_empty());
}

#[test]
fn seeking_in_any_order_shows_what_playing_would() {
    let mut tab = watching(&Memory::default(), None);
    tab.obey(Command::TogglePause);
    let mut look_at = |tick| {
        tab.obey(Command::Viewer(ViewerControl::Seek { tick }));
        (tab.bird_y(), tab.game.score())
    };
    let forwards = [0, 300, 700].map(&mut look_at);
    let [late, start, middle] = [700, 0, 300].map(&mut look_at);
    assert_eq!(forwards, [start, middle, late]);
    assert_eq!((start.1, middle.1, late.1), (0, 1, 4));
}

#[test]
fn a_step_pauses_and_stays_inside_the_run() {
    let mut tab = watching(&Memory::default(), None);
    let positions = [4, 4, -1, -100, i32::MAX].map(|ticks| {
        tab.obey(Command::Viewer(ViewerControl::Step { ticks }));
        tab.pass(100.0);
        position(&tab)
    });
    assert_eq!(positions, [4, 8, 7, 0, run_of(5).fly().tick()]);
    assert_eq!(tab.game.phase(), Phase::Paused);
}

#[test]
fn speed_scales_the_ticks_in_a_second() {
    for (percent, ticks) in [(25, 30), (100, 120), (400, 480)] {
        let mut tab = watching(&Memory::default(), None);
        tab.obey(Command::Viewer(ViewerControl::Speed { percent }));
        tab.pass(1000.0);
        tab.frame_after(0.1);
        assert_eq!(position(&tab), ticks);
    }
}

#[test]
fn a_lead_in_starts_before_the_crash_and_a_press_at_the_end_starts_over() {
    let mut tab = watching(&Memory::default(), Some(100));
    assert_eq!(position(&tab), run_of(5).fly().tick() - 100);
    tab.pass(2000.0);
    tab.press();
    assert_eq!((tab.game.phase(), position(&tab)), (Phase::Playing, 0));
}

#[test]
fn a_ghost_of_the_same_run_flies_exactly_with_the_bird_and_a_worse_one_drops_out() {
    let (run, mut tab) = (run_of(5), Tab::new());
    let ghost = |id, flaps| Ghost { id, name: String::new(), tint: 0, flaps, live: false };
    tab.get_ready(&run, Mode::Challenge);
    tab.obey(Command::AddGhosts(vec![ghost(1, run.flaps.clone()), ghost(2, run_of(1).flaps)]));
    tab.fly_until(&run, 700);
    let bird = tab.frame_after(0.0).bird.unwrap();
    let places: Vec<_> = ghosts(&tab.game).map(|ghost| (ghost.bird.x, ghost.bird.y)).collect();
    assert_eq!(places, [(bird.x, bird.y)]);
    let flying =
        tab.all(|it| if let Notice::GhostsFlying(count) = it { Some(*count) } else { None });
    assert_eq!(flying, [2, 1]);
}
