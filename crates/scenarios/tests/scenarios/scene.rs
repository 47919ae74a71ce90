//! The picture, as data.

use crate::harness::{Device, SIGHT, TODAY, Tab};
use wingbeat_game::Phase;
use wingbeat_game::motion::pixels;
use wingbeat_scene::{Daytime, Layout, SafeArea, Wing};
use wingbeat_shell::playfield::{Input, System};
use wingbeat_sim::{Replay, Ruleset, daily_seed, solve};

/// On the ready screen of the daily course, with others who all get as far as the run that is returned.
fn among(ghosts: usize) -> (Tab, Replay) {
    const PIPES: u32 = 8;
    let device = Device::online();
    let run = solve(Ruleset::Classic, daily_seed(Ruleset::Classic, TODAY), PIPES).unwrap();
    (0..ghosts).for_each(|number| device.server().add_daily(&format!("P{number}"), PIPES));
    let mut tab = Tab::on(&device, "");
    tab.open_daily_course();
    (tab, run)
}

#[test]
fn the_whole_field_fits_inside_any_safe_area() {
    let sizes = [(320.0, 568.0), (780.0, 1688.0), (844.0, 390.0), (3840.0, 1080.0), (90.0, 90.0)];
    for (ruleset, (width, height)) in
        Ruleset::ALL.iter().flat_map(|it| sizes.map(|size| (it, size)))
    {
        let (rules, area) = (ruleset.rules(), SafeArea { left: 40.0, top: 20.0, width, height });
        let Layout { scale, left, top } = Layout::fit(area, rules, false);
        let right = left + pixels(rules.field_width) * scale;
        let ground = top + pixels(rules.ground_line) * scale;
        assert!(left >= area.left && right <= area.left + width + 1.0, "{ruleset} {width}");
        assert!(top > area.top && ground < area.top + height, "{ruleset} {width}");
        assert!(right - left > width - 1.0 || ground - top > 0.85 * height, "as large as fits");
    }
}

#[test]
fn a_wide_screen_has_its_bird_left_of_centre_and_a_tall_one_little_soil() {
    for &ruleset in Ruleset::ALL {
        let rules = ruleset.rules();
        let fit = |width, height| {
            Layout::fit(SafeArea { left: 0.0, top: 0.0, width, height }, rules, false)
        };
        let (wide, tall) = (fit(1440.0, 900.0), fit(390.0, 844.0));
        assert!(wide.left + pixels(rules.bird_x + rules.bird_width) * wide.scale < 0.4 * 1440.0);
        assert!(tall.top + pixels(rules.ground_line) * tall.scale > 0.87 * 844.0, "{ruleset}");
    }
}

#[test]
fn pipes_come_and_go_out_of_sight_and_move_with_the_ground() {
    for &ruleset in Ruleset::ALL {
        let link = format!("#watch={}", solve(ruleset, 3, 8).unwrap().to_code());
        let mut tab = Tab::on(&Device::default(), &link);
        let mut before = tab.frame_after(0.0);
        let mut entered = 0;
        while tab.phase() == Phase::Playing {
            let scene = tab.frame_after(4.0);
            for new in scene.pieces.iter().filter(|it| !before.pieces.contains(it)) {
                assert!(new.x > scene.camera + SIGHT.right, "{ruleset}: {new:?}");
                entered += 1;
            }
            for gone in before.pieces.iter().filter(|it| !scene.pieces.contains(it)) {
                assert!(gone.x + gone.width < scene.camera + SIGHT.left, "{ruleset}: {gone:?}");
            }
            before = scene;
        }
        assert!(entered >= 2 * 8);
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
    tab.play(5);
    let at_crash = tab.frame_after(30.0);
    assert_eq!((tab.playfield().board_score, at_crash.daytime), (0, Daytime::Day));
    assert_ne!(at_crash.shake, (0.0, 0.0));
    tab.pass(2000.0);
    let at_rest = tab.frame_after(0.0);
    let bird = at_rest.bird.unwrap();
    assert_eq!((at_rest.camera, tab.playfield().board_score), (at_crash.camera, 5));
    assert_eq!((bird.tilt, bird.wing), (90.0, Wing::Hit));
    assert!((420.0..448.0).contains(&bird.y));
}

#[test]
fn reduced_motion_drops_shake_parallax_and_particles() {
    let mut tab = Tab::new();
    tab.tell(Input::SystemChanged(System { reduced_motion: true, ..System::default() }));
    tab.play(2);
    let scene = tab.frame_after(100.0);
    assert_eq!((scene.shake, scene.bands, tab.playfield().board_score), ((0.0, 0.0), [0.0; 4], 2));
    assert!(scene.particles.iter().all(Option::is_none));
}

#[test]
fn a_flock_waits_as_a_few_sharp_birds_and_a_large_one_flies_as_one_crowd() {
    for (ghosts, waiting, in_crowd) in [(8, 8, 0), (40, 8, 40)] {
        let (mut tab, run) = among(ghosts);
        assert_eq!(tab.scene().ghosts.iter().filter(|it| it.crowd.is_none()).count(), waiting);
        tab.fly_until(&run, 400);
        let scene = tab.scene();
        assert_eq!(
            scene
                .ghosts
                .iter()
                .filter_map(|it| it.crowd)
                .filter(|it| Some(*it) == scene.ghosts[0].crowd)
                .count(),
            in_crowd
        );
    }
}

#[test]
fn a_slow_device_is_shown_the_first_ghosts_only_until_its_next_flight() {
    let (mut tab, run) = among(100);
    tab.hertz = 30.0;
    tab.fly_until(&run, 1200);
    assert_eq!(tab.scene().ghosts.iter().map(|it| it.tint).collect::<Vec<_>>(), [1, 2, 3, 4]);
    tab.hertz = 60.0;
    tab.fall();
    tab.pass(500.0);
    tab.press();
    tab.pass(100.0);
    tab.fly_until(&run, 400);
    assert_eq!(tab.scene().ghosts.len(), 101);
}

#[test]
fn a_frame_allocates_nothing_behind_the_title_or_beside_a_hundred_ghosts() {
    let mut tab = Tab::new();
    tab.pass(1000.0);
    let on_title = allocation_counter::measure(|| tab.pass(10_000.0));
    let (mut tab, run) = among(100);
    tab.fly_until(&run, 100);
    let in_play = allocation_counter::measure(|| tab.pass(150.0));
    assert_eq!((tab.phase(), on_title.count_total, in_play.count_total), (Phase::Playing, 0, 0));
}
