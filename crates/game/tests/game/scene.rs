//! The picture, as data.

use crate::harness::{Tab, run_of};
use wingbeat_game::messages::{Command, Ghost, Mode, Phase};
use wingbeat_game::motion::pixels;
use wingbeat_game::scene::{Daytime, GhostView, Layout, SafeArea, Wing, ghosts};
use wingbeat_sim::{Ruleset, solve};

#[test]
fn the_whole_field_fits_inside_any_safe_area() {
    let sizes = [(320.0, 568.0), (780.0, 1688.0), (844.0, 390.0), (3840.0, 1080.0), (90.0, 90.0)];
    for (ruleset, (width, height)) in
        Ruleset::ALL.into_iter().flat_map(|it| sizes.map(|size| (it, size)))
    {
        let (rules, area) = (ruleset.rules(), SafeArea { left: 40.0, top: 20.0, width, height });
        let Layout { scale, left, top } = Layout::fit(area, rules);
        let right = left + pixels(rules.field_width) * scale;
        let ground = top + pixels(rules.ground_line) * scale;
        assert!(left >= area.left && right <= area.left + width + 1.0, "{ruleset} {width}");
        assert!(top > area.top && ground < area.top + height, "{ruleset} {width}");
        assert!(right - left > width - 1.0 || ground - top > 0.85 * height, "as large as fits");
    }
}

#[test]
fn pipes_show_exactly_while_they_are_in_the_field_and_move_with_the_ground() {
    for ruleset in Ruleset::ALL {
        let (rules, mut tab) = (ruleset.rules(), Tab::new());
        tab.obey(Command::Watch { replay: solve(ruleset, 3, 8).unwrap(), lead_in: None });
        let mut before = tab.frame_after(0.0);
        let mut entered = 0;
        while tab.game.phase() == Phase::Playing {
            let scene = tab.frame_after(4.0);
            for pair in before.pipes.into_iter().zip(scene.pipes) {
                match pair {
                    (Some(old), Some(new)) => assert!((old.x - new.x).abs() < 1e-6),
                    (None, Some(new)) => {
                        let inside = scene.camera + pixels(rules.field_width) - new.x;
                        assert!((0.0..1.0).contains(&inside), "{ruleset}: {inside}");
                        entered += 1;
                    }
                    (Some(old), None) => assert!(old.x + pixels(rules.pipe_width) <= scene.camera),
                    (None, None) => {}
                }
            }
            before = scene;
        }
        assert!(entered > 8);
    }
}

#[test]
fn the_landscape_never_jumps_from_one_screen_to_the_next() {
    let mut tab = Tab::new();
    for _ in 0..6 {
        tab.pass(2000.0);
        let before = tab.frame_after(0.0).camera;
        tab.press();
        assert!((tab.frame_after(0.0).camera - before).abs() < 1e-6);
    }
}

#[test]
fn after_a_crash_the_world_stops_and_the_bird_rests_nose_down() {
    let mut tab = Tab::new();
    tab.play(&run_of(5), Mode::Solo);
    let at_crash = tab.frame_after(30.0);
    assert_eq!((at_crash.board_score, at_crash.daytime), (0, Daytime::Day));
    assert_ne!(at_crash.shake, (0.0, 0.0));
    tab.pass(2000.0);
    let at_rest = tab.frame_after(0.0);
    let bird = at_rest.bird.unwrap();
    assert_eq!((at_rest.camera, at_rest.board_score), (at_crash.camera, 5));
    assert_eq!((bird.tilt, bird.wing), (90.0, Wing::Hit));
    assert!((420.0..448.0).contains(&bird.y));
}

#[test]
fn reduced_motion_drops_shake_parallax_and_particles() {
    let mut tab = Tab::new();
    tab.game.set_reduced_motion(true);
    tab.play(&run_of(2), Mode::Solo);
    let scene = tab.frame_after(100.0);
    assert_eq!((scene.shake, scene.backdrop, scene.board_score), ((0.0, 0.0), 0.0, 2));
    assert!(scene.particles.iter().all(Option::is_none));
}

#[test]
fn a_flock_waits_as_a_few_birds_and_its_names_never_lie_on_each_other() {
    let (run, mut tab) = (run_of(5), Tab::new());
    let ghost =
        |id| Ghost { id, name: "Wren".into(), tint: 1, flaps: run.flaps.clone(), live: false };
    tab.get_ready(&run, Mode::Solo);
    tab.obey(Command::AddGhosts((0..40).map(ghost).collect()));
    assert_eq!(ghosts(&tab.game).count(), 8);

    tab.fly_until(&run, 400);
    let named: Vec<_> = ghosts(&tab.game).filter(|it| it.name_opacity > 0.0).collect();
    assert!((2..8).contains(&named.len()), "{named:?}");
    for (index, GhostView { bird, .. }) in named.iter().enumerate() {
        let is_clear =
            |it: &GhostView| (it.bird.x - bird.x).abs() > 40.0 || (it.bird.y - bird.y).abs() > 8.0;
        assert!(named[..index].iter().all(is_clear), "{named:?}");
    }
}

#[test]
fn frames_and_flaps_allocate_nothing_even_beside_a_hundred_ghosts() {
    let (run, mut tab) = (run_of(30), Tab::new());
    let ghost =
        |id| Ghost { id, name: "Wren".into(), tint: 1, flaps: run.flaps.clone(), live: false };
    tab.notices.reserve(1000);
    tab.pass(1000.0);
    let on_title = allocation_counter::measure(|| tab.pass(10_000.0));
    tab.get_ready(&run, Mode::Solo);
    tab.obey(Command::AddGhosts((0..100).map(ghost).collect()));
    let in_play = allocation_counter::measure(|| {
        tab.fly_until(&run, 4000);
        assert_eq!(ghosts(&tab.game).count(), 100);
    });
    assert_eq!((on_title.count_total, in_play.count_total), (0, 0));
}
