//! The simulation's tests, through its public API. One binary links faster than many.

mod autopilot;
mod codes;
mod courses;
mod determinism;
mod links;
mod step;

use proptest::test_runner::{Config, RngSeed};
use wingbeat_sim::{Replay, Ruleset, World};

fn seeded_cases(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Records the run of a player who flaps whenever `wants_flap` says so.
fn record(ruleset: Ruleset, seed: u64, mut wants_flap: impl FnMut(&World) -> bool) -> Replay {
    let mut world = World::new(ruleset, seed);
    let mut flaps = Vec::new();
    while world.crash().is_none() {
        let flap = wants_flap(&world) || world.tick() == 0;
        flaps.extend(flap.then_some(world.tick()));
        world.step(flap);
    }
    Replay { ruleset, seed, practice: false, flaps }
}
