//! Features and pixels.

use crate::{CLASSIC, GENERATED, PIXELS, features, perfect_action, seen, start, tasks};
use wingbeat_env::{FEATURE_BOUND, Features};
use wingbeat_sim::PIXEL;

#[test]
fn features_that_are_kept_from_frame_to_frame_equal_fresh_ones_and_each_varies() {
    let mut ranges = [(f32::MAX, f32::MIN); 27];
    for seed in 0..30 {
        let mut environment = start(&GENERATED, seed);
        // It is never observed, so its copies must survey.
        let mut blind = environment.clone();
        let (seed, difficulty) = blind.episode().world().level().generated_from().unwrap();
        let flaps = wingbeat_sim::Replay::generate(seed, difficulty).flaps;
        while !blind.episode().world().is_over() {
            let flap = flaps.contains(&blind.episode().world().tick());
            assert_eq!(environment.step(flap), blind.step(flap));
            let values = features(&mut environment);
            assert_eq!(
                values,
                features(&mut blind.clone()),
                "{:?}",
                blind.episode().world().tick()
            );
            for ((least, most), value) in ranges.iter_mut().zip(values) {
                (*least, *most) = (least.min(value), most.max(value));
            }
        }
    }
    for (name, (least, most)) in Features::of(&GENERATED).names().zip(ranges) {
        assert!(most - least > 0.3, "{name} is from {least} to {most}");
    }
}

#[test]
fn a_bird_that_flaps_out_of_sight_stays_within_the_bounds_and_the_picture() {
    for (name, task) in tasks() {
        let mut environment = start(&task, 1);
        while environment.step(true).is_some() {
            assert!(
                features(&mut environment).iter().all(|it| it.abs() <= FEATURE_BOUND),
                "{name}"
            );
            assert!(seen(&PIXELS, &mut environment).contains(&255), "{name}");
        }
    }
}

#[test]
fn features_measure_the_room_between_the_bird_and_the_next_gap() {
    let mut environment = start(&CLASSIC, 5);
    (0..70).for_each(|frame| _ = environment.step(frame % 19 == 0));
    let world = environment.episode().world().clone();
    let (bird, gap) = (world.hurtbox(), world.next_pipe().unwrap().gap);
    let lengths = [gap.left - bird.right, gap.top - bird.top, gap.bottom - bird.bottom];
    assert!(!world.is_over());
    assert_eq!(
        features(&mut environment)[2..5],
        lengths.map(|it| it as f32 / (200 * PIXEL) as f32)
    );
}

#[test]
fn pixels_show_the_bird_walls_and_berries_and_change_in_every_frame() {
    let (mut environment, mut last) = (start(&GENERATED, 0), Vec::new());
    let mut most = [0; 3];
    while environment.step(perfect_action(&environment)).is_some() {
        let picture = seen(&PIXELS, &mut environment);
        for (most, shade) in most.iter_mut().zip([255, 150, 200]) {
            *most = picture.iter().filter(|it| **it == shade).count().max(*most);
        }
        assert_ne!(picture, last);
        last = picture;
    }
    assert!(most[0] >= 6 && most[1] > 84 * 12 && most[2] >= 4, "{most:?}");
}
