use crate::CLASSIC_AND_DRIFT;
use serde::Deserialize;
use wingbeat_sim::{Level, Replay, Ruleset, World};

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
    assert!(
        CLASSIC_AND_DRIFT.iter().all(|&ruleset| all.iter().any(|golden| golden.rules == ruleset))
    );
    all
}

#[test]
fn golden_replays_keep_their_results_and_their_codes() {
    for Golden { name, code, rules, seed, practice, score, ticks } in golden_replays() {
        let replay = Replay::from_code(&code).unwrap();
        let end = replay.fly();
        assert_eq!(
            (&replay.level, replay.practice),
            (&Level::endless(rules, seed), practice),
            "{name}"
        );
        assert_eq!((end.score(), end.tick()), (score, ticks), "{name}");
        assert_eq!(replay.to_code(), code, "{name}");
    }
}

/// Runs each tick twice from the same state, and returns the first that came out differently.
fn first_unrepeatable_tick(mut world: World, flaps: &[u32]) -> Option<u32> {
    while world.crash().is_none() {
        let flap = flaps.binary_search(&world.tick()).is_ok();
        let mut again = world.clone();
        if world.step(flap) != again.step(flap) || world != again {
            return Some(world.tick());
        }
    }
    None
}

#[test]
fn a_step_depends_only_on_the_world_and_the_flap() {
    for golden in golden_replays() {
        let Replay { level, flaps, .. } = Replay::from_code(&golden.code).unwrap();
        assert_eq!(first_unrepeatable_tick(World::on_level(level), &flaps), None);
    }
}
