use crate::CLASSIC_AND_DRIFT;
use wingbeat_sim::{Autopilot, PIXEL, Replay, Ruleset, SolveError, World, solve, solve_course};

pub fn assert_at_most_six_flaps_a_second(ruleset: Ruleset, flaps: &[u32]) {
    for seven in flaps.windows(7) {
        assert!(ruleset.rules().millis(seven[6] - seven[0]) > 1000, "{ruleset}: {seven:?}");
    }
}

#[test]
fn a_solved_run_scores_exactly_what_was_asked() {
    for &ruleset in Ruleset::ALL {
        for (seed, pipes) in (0..).zip([0, 1, 2, 3, 5, 8, 34, 100]) {
            let replay = solve(ruleset, seed, pipes).unwrap();
            assert_eq!(replay.fly().score(), pipes);
            assert_at_most_six_flaps_a_second(ruleset, &replay.flaps);
            assert_eq!(Replay::from_code(&replay.to_code()), Ok(replay));
        }
    }
}

#[test]
fn the_highest_and_lowest_gaps_can_follow_each_other() {
    for ruleset in CLASSIC_AND_DRIFT {
        let (high, low) = (ruleset.rules().highest_gap_top, ruleset.rules().lowest_gap_top);
        for pattern in [&[high, low][..], &[low, high], &[high, high, low], &[high, low, low]] {
            let flaps = solve_course(ruleset, pattern.repeat(21).as_slice(), 41).unwrap();
            assert_at_most_six_flaps_a_second(ruleset, &flaps);
        }
    }
}

#[test]
fn a_course_without_such_a_run_is_an_error() {
    let gap_in_the_ground: &[i32] = &[150, 150, 440, 150];
    let too_short: &[i32] = &[150];
    for &ruleset in Ruleset::ALL {
        assert_eq!(
            solve_course(ruleset, gap_in_the_ground, 4),
            Err(SolveError::Stuck { score: 2 })
        );
        assert_eq!(solve_course(ruleset, too_short, 2), Err(SolveError::Stuck { score: 1 }));
    }
    let too_many = solve(Ruleset::Drift, 1, u32::MAX);
    assert_eq!(too_many, Err(SolveError::TooManyPipes { most: 22_497 }));
}

/// Flies as the title screen does at 30 frames a second, and shows each tick to `watch`.
fn fly_live(pilot: &mut Autopilot, world: &mut World, pipes: u32, mut watch: impl FnMut(&World)) {
    while world.score() < pipes {
        let spent = pilot.think(Autopilot::FRAME_BUDGET);
        assert!(spent < 3 * Autopilot::FRAME_BUDGET);
        for _ in 0..4 {
            assert_eq!(world.step(pilot.flap_now(world)).crash, None);
            watch(world);
        }
    }
}

#[test]
fn it_flies_on_a_frame_budget_without_allocating() {
    for &ruleset in Ruleset::ALL {
        for seed in 0..10 {
            let mut world = World::new(ruleset, seed);
            let mut pilot = Autopilot::new(&world);
            let memory =
                allocation_counter::measure(|| fly_live(&mut pilot, &mut world, 20, |_| {}));
            assert_eq!(memory.count_total, 0);
        }
    }
}

#[test]
fn it_takes_over_in_the_middle_of_a_run() {
    let mut world = World::new(Ruleset::Classic, 3);
    for _ in 0..53 {
        world.step(false);
    }
    fly_live(&mut Autopilot::new(&world), &mut world, 10, |_| {});
}

#[test]
fn it_flies_calmly() {
    for (ruleset, most_flaps) in [(Ruleset::Classic, 240), (Ruleset::Drift, 420)] {
        assert!(solve(ruleset, 5, 100).unwrap().flaps.len() < most_flaps);

        let mut world = World::new(ruleset, 5);
        let mut close_calls = 0;
        fly_live(&mut Autopilot::new(&world), &mut world, 100, |world| {
            let (bird, gap) = (world.hurtbox(), world.next_pipe().unwrap().gap);
            let clearance = (bird.top - gap.top).min(gap.bottom - bird.bottom);
            close_calls += u32::from(bird.right > gap.left && clearance < 8 * PIXEL);
        });
        assert!(close_calls < world.tick() / 200, "{ruleset}: {close_calls} ticks");
    }
}
