use serde::Deserialize;
use std::cell::Cell;
use wingbeat_sim::{Course, Replay, Rules, Ruleset, Seeded, World};

#[derive(Deserialize)]
struct Golden {
    name: String,
    code: String,
    rules: Ruleset,
    seed: u64,
    practice: bool,
    score: u32,
    ticks: u32,
}

fn golden_replays() -> Vec<Golden> {
    let all: Vec<Golden> =
        serde_json::from_str(include_str!("../fixtures/golden-replays.json")).unwrap();
    assert!(Ruleset::ALL.iter().all(|&ruleset| all.iter().any(|golden| golden.rules == ruleset)));
    all
}

#[test]
fn golden_replays_keep_their_results_and_their_codes() {
    for Golden { name, code, rules, seed, practice, score, ticks } in golden_replays() {
        let replay = Replay::from_code(&code).unwrap();
        let end = replay.fly();
        assert_eq!(
            (replay.ruleset, replay.seed, replay.practice),
            (rules, seed, practice),
            "{name}"
        );
        assert_eq!((end.score(), end.tick()), (score, ticks), "{name}");
        assert_eq!(replay.to_code(), code, "{name}");
    }
}

/// Runs each tick twice from the same state, and returns the first that came out differently.
fn first_unrepeatable_tick<C: Course + PartialEq>(
    mut world: World<C>,
    flaps: &[u32],
) -> Option<u32> {
    while world.crash().is_none() {
        let flap = flaps.binary_search(&world.tick()).is_ok();
        let mut again = world;
        if world.step(flap) != again.step(flap) || world != again {
            return Some(world.tick());
        }
    }
    None
}

#[test]
fn a_step_depends_only_on_the_world_and_the_flap() {
    for golden in golden_replays() {
        let Replay { ruleset, seed, flaps, .. } = Replay::from_code(&golden.code).unwrap();
        assert_eq!(first_unrepeatable_tick(World::new(ruleset, seed), &flaps), None);
    }
}

/// A course with the classic mistake: it draws from state that the world doesn't hold.
#[derive(Clone, Copy, PartialEq)]
struct Wobbling<'a>(Seeded, &'a Cell<i32>);

impl Course for Wobbling<'_> {
    fn gap_top(&self, rules: &Rules, index: u32) -> Option<i32> {
        Some(self.0.gap_top(rules, index)? + self.1.replace(1 - self.1.get()))
    }
}

#[test]
fn the_check_catches_state_outside_the_world() {
    let replay = Replay::from_code(&golden_replays()[0].code).unwrap();
    let outside = Cell::new(0);
    let world = World::on_course(replay.ruleset, Wobbling(Seeded(replay.seed), &outside));
    assert!(first_unrepeatable_tick(world, &replay.flaps).is_some());
}
