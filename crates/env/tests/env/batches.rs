//! A batch against single environments.

use crate::{CLASSIC, GENERATED, PIXELS, seen, start};
use std::fmt::Debug;
use wingbeat_env::{Autoreset, Batch, Features, NeedsReset, Observer, Task};

const TIME_LIMIT: u32 = 55;

fn batch(task: &Task, count: u64, autoreset: Autoreset, most_threads: usize) -> Batch {
    let environments = (0..count).map(|seed| start(task, seed)).collect();
    Batch { environments, autoreset, time_limit: TIME_LIMIT, most_threads }
}

/// Some birds fall at once, and some last until the time limit.
fn actions(step: usize, count: usize) -> Vec<bool> {
    (0..count).map(|index| step.is_multiple_of(12 + index % 30 * 3)).collect()
}

fn compare_with_singles(mut batch: Batch, observer: &impl Observer<Value: PartialEq + Debug>) {
    let mut singles = Vec::from_iter(batch.environments.iter().map(|it| (it.clone(), 0, false)));
    let mut ends = [0, 0];
    for step in 0..120 {
        let flaps = actions(step, singles.len());
        let all = batch.step(observer, &flaps).unwrap();
        let mut replaced = all.ended.iter();
        for (at, (single, steps, has_ended)) in singles.iter_mut().enumerate() {
            let mut expected = (0.0, false, false);
            if !*has_ended {
                let reward = single.step(flaps[at]).unwrap();
                *steps += 1;
                expected = (reward, single.episode().world().is_over(), *steps == TIME_LIMIT);
            }
            assert_eq!((all.rewards[at], all.terminated[at], all.truncated[at]), expected);
            ends = [ends[0] + u32::from(expected.1), ends[1] + u32::from(expected.2)];
            let mut resets = std::mem::replace(has_ended, expected.1 || expected.2);
            if batch.autoreset == Autoreset::SameStep && std::mem::take(has_ended) {
                let last = replaced.next().unwrap();
                assert_eq!((last.index, &last.observation), (at, &seen(observer, single)));
                resets = true;
            }
            if resets {
                single.reset(None);
                *steps = 0;
            }
            let size = observer.size();
            assert_eq!(all.observations[at * size..][..size], seen(observer, single));
        }
        assert_eq!(replaced.len(), 0);
    }
    assert!(ends[0] > 0 && ends[1] > 0);
}

#[test]
fn a_batch_equals_single_environments_step_for_step() {
    for autoreset in [Autoreset::NextStep, Autoreset::SameStep] {
        for task in [CLASSIC, GENERATED] {
            compare_with_singles(batch(&task, 30, autoreset, 1), &Features::of(&task));
        }
    }
}

#[test]
fn it_does_so_on_threads_with_unequal_shares() {
    compare_with_singles(batch(&GENERATED, 301, Autoreset::SameStep, 3), &PIXELS);
}

#[test]
fn without_autoreset_an_ended_episode_stops_the_whole_step() {
    let (mut batch, features) =
        (batch(&CLASSIC, 3, Autoreset::Disabled, 1), Features::of(&CLASSIC));
    while !batch.step(&features, &[true, false, true]).unwrap().terminated[1] {}
    let before = batch.observe(&features);
    assert_eq!(batch.step(&features, &[true; 3]), Err(NeedsReset(1)));
    assert_eq!(batch.observe(&features), before);
}
