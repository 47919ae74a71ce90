//! The simulation's tests, through its public API. One binary links faster than many.

mod autopilot;
mod breeze;
mod codes;
mod comebacks;
mod course_links;
mod courses;
mod determinism;
mod generator;
mod level_codes;
mod level_files;
mod level_pilot;
mod links;
mod mechanics;
mod step;
mod world;

use proptest::test_runner::{Config, RngSeed};
use wingbeat_sim::{Level, PIXEL, Recorder, Replay, Ruleset, World};

const EVERY_MECHANIC: &str = include_str!("../fixtures/level-v1.toml");

fn seeded_cases(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// The rulesets whose courses are rows of like pipes, and whose codes have version 1.
const CLASSIC_AND_DRIFT: [Ruleset; 2] = [Ruleset::Classic, Ruleset::Drift];

/// Records the run of a player who flaps whenever `wants_flap` says so.
fn record_on(level: &Level, mut wants_flap: impl FnMut(&World) -> bool) -> Replay {
    let mut run = Recorder::new(level.clone());
    while !run.world().is_over() {
        run.step(wants_flap(run.world()));
    }
    run.replay()
}

/// Keeps the hurtbox between y = 135 and y = 230 in still air.
fn hovering(world: &World) -> bool {
    world.y() > 192 * PIXEL && world.speed() > 0
}

/// Classic's physics at 185 units a tick, with the hurtbox from x = 151 to 187 at tick 0.
fn level_with(pieces: &str) -> Level {
    let text = format!("physics = 'classic'\npar = 100\nfinish = 2000\ncourse = [{pieces}]");
    text.parse().unwrap()
}
