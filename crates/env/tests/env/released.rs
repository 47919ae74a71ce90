//! What a released id and a released pickle must always give. Never update these files: a change
//! needs a new id, or a new version of the saved form.

use crate::{PIXELS, features, seen, start, tasks};
use wingbeat_env::{Environment, Task};
use wingbeat_sim::Replay;

const EPISODES: &str = include_str!("../fixtures/golden-episodes.txt");
const SAVED_V1: &[u8] = include_bytes!("../fixtures/saved-v1.bin");

/// Each line is a task, a seed, a checksum of all that the episode showed and gave, and its code.
fn line_of(name: &str, task: &Task, seed: u64, flaps: &[u32]) -> String {
    let (mut environment, crc) = (start(task, seed), crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC));
    let mut sum = crc.digest();
    while let Some(reward) = environment.step(flaps.contains(&environment.episode().world().tick()))
    {
        sum.update(&reward.to_le_bytes());
        features(&mut environment).iter().for_each(|it| sum.update(&it.to_le_bytes()));
        sum.update(&seen(&PIXELS, &mut environment));
    }
    format!("{name} {seed} {:08x} {}", sum.finalize(), environment.episode().replay().to_code())
}

#[test]
fn golden_episodes_give_the_same_courses_observations_and_rewards() {
    for line in EPISODES.lines() {
        let [name, seed, _, code] = Vec::from_iter(line.split(' '))[..] else { panic!("{line}") };
        let (_, task) = tasks().into_iter().find(|(it, _)| *it == name).unwrap();
        let flaps = Replay::from_link(code).unwrap().flaps;
        assert_eq!(line_of(name, &task, seed.parse().unwrap(), &flaps), line);
    }
    assert_eq!(EPISODES.lines().count(), 20);
}

#[test]
fn environments_saved_in_version_1_open_whole() {
    let all = Environment::restore_all(SAVED_V1).unwrap();
    assert_eq!(Vec::from_iter(all.iter().map(|it| it.episode().world().tick())), [80, 80]);
    assert_eq!(Environment::save_all(&all), SAVED_V1);
}
