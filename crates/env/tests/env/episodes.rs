//! Seeds, rewards, ends, replays and saving.

use crate::{CLASSIC, GENERATED, features, perfect_action, simple_rule, start, tasks};
use std::collections::HashSet;
use wingbeat_env::{Environment, Split, Task, Unreadable};
use wingbeat_sim::{Replay, TICKS_PER_FRAME};

/// Of the first hundred episodes.
fn levels(task: &Task, seed: u64) -> Vec<(u64, u8)> {
    let mut environment = start(task, seed);
    let next = |_| {
        environment.reset(None);
        environment.episode().world().level().generated_from().unwrap()
    };
    (0..100).map(next).collect()
}

#[test]
fn a_seed_repeats_its_levels_and_shares_none_with_another_seed_or_split() {
    assert_eq!(levels(&GENERATED, 1), levels(&GENERATED, 1));
    let test = Task::Generated(1..=7, Split::Test);
    let all = [levels(&GENERATED, 1), levels(&GENERATED, 2), levels(&test, 1)];
    assert_eq!(HashSet::<_>::from_iter(all.iter().flatten().map(|(seed, _)| seed)).len(), 300);
    let seeds = |at: usize| all[at].iter().map(|(seed, _)| *seed);
    assert!(seeds(0).chain(seeds(1)).max() < seeds(2).min());
}

#[test]
fn every_difficulty_of_the_range_comes_up_and_no_other() {
    let levels = levels(&Task::Generated(3..=5, Split::Train), 0);
    assert_eq!(HashSet::from_iter(levels.iter().map(|it| it.1)), HashSet::from([3, 4, 5]));
}

#[test]
fn a_fall_is_worth_its_frames_less_the_crash_and_nothing_follows_it() {
    let mut environment = start(&CLASSIC, 1);
    let mut rewards = Vec::from_iter(std::iter::from_fn(|| environment.step(false)));
    assert_eq!(rewards.pop(), Some(-1.0));
    assert!(rewards.len() > 20 && rewards.iter().all(|&it| it == 0.01));
}

#[test]
fn a_perfect_run_is_worth_its_frames_pipes_berries_and_stars() {
    let (mut environment, mut total) = (start(&GENERATED, 4), 0.0);
    while let Some(reward) = environment.step(perfect_action(&environment)) {
        total += reward;
    }
    let world = environment.episode().world();
    assert_eq!(world.stars().count(), 3);
    let frames = f64::from(world.tick().div_ceil(TICKS_PER_FRAME) - 1);
    let expected =
        0.01 * frames + f64::from(world.score()) + 0.5 * f64::from(world.berries()) + 6.0;
    assert!((total - expected).abs() < 1e-9, "{total}, {expected}");
}

#[test]
fn an_episodes_code_flies_to_the_same_end_also_after_the_reset() {
    for (name, task) in tasks() {
        let mut environment = start(&task, 2);
        for frame in 0.. {
            let flap = frame < 400 && simple_rule(&mut environment);
            if environment.step(flap).is_none() {
                break;
            }
        }
        let end = environment.episode().world().clone();
        environment.reset(None);
        let code = environment.previous_episode().unwrap().replay().to_code();
        assert_eq!(Replay::from_link(&code).unwrap().fly(), end, "{name}");
    }
}

#[test]
fn a_restored_environment_goes_on_as_the_saved_one_does() {
    for (name, task) in tasks() {
        let mut environment = start(&task, 3);
        for frame in 0..600 {
            let saved = Environment::save_all(std::slice::from_ref(&environment));
            let mut twins = [Environment::restore_all(&saved).unwrap().remove(0), environment];
            let [restored, kept] = twins.each_mut().map(|it| {
                let flap = simple_rule(it) && frame % 200 < 150;
                let reward = it.step(flap);
                if reward.is_none() {
                    it.reset(None);
                }
                (reward, features(it), it.episode().clone(), it.previous_episode().cloned())
            });
            assert_eq!(restored, kept, "{name}, frame {frame}");
            [_, environment] = twins;
        }
    }
}

#[test]
fn bytes_that_are_cut_off_or_newer_are_refused_and_no_damage_panics() {
    let mut environment = start(&GENERATED, 1);
    (0..30).for_each(|frame| _ = environment.step(frame % 9 == 0));
    let saved = Environment::save_all(&[environment]);
    for place in 0..saved.len() {
        assert_eq!(Environment::restore_all(&saved[..place]).err(), Some(Unreadable));
        for byte in [0, 0x7f, 0xff] {
            let mut damaged = saved.clone();
            damaged[place] = byte;
            for mut it in Environment::restore_all(&damaged).unwrap_or_default() {
                assert!(place > 0);
                features(&mut it);
                it.reset(None);
            }
        }
    }
}
