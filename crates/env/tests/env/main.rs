//! The environments' tests, through the public API. One binary links faster than many.

mod agents;
mod batches;
mod episodes;
mod observations;
mod released;

use std::sync::Arc;
use wingbeat_env::{Environment, Features, Observer, Pixels, Split, Task};
use wingbeat_journey::LevelId;
use wingbeat_sim::{DIFFICULTIES, Ruleset};

const PIXELS: Pixels = Pixels { width: 84, height: 84 };
const CLASSIC: Task = Task::Endless(Ruleset::Classic, Split::Train);
const GENERATED: Task = Task::Generated(DIFFICULTIES, Split::Train);

fn tasks() -> [(&'static str, Task); 5] {
    [
        ("classic", CLASSIC),
        ("drift", Task::Endless(Ruleset::Drift, Split::Test)),
        ("breeze", Task::Endless(Ruleset::Breeze, Split::Train)),
        ("generated", GENERATED),
        ("given", Task::Given(vec![LevelId::default().level()])),
    ]
}

fn start(task: &Task, seed: u64) -> Environment {
    Environment::new(Arc::new(task.clone()), seed)
}

fn seen<O: Observer>(observer: &O, environment: &mut Environment) -> Vec<O::Value> {
    let mut values = vec![O::Value::default(); observer.size()];
    observer.observe(environment, &mut values);
    values
}

fn features(environment: &mut Environment) -> Vec<f32> {
    seen(&Features::of(environment.task()), environment)
}

/// Keeps above the next gap's bottom, which passes some pipes and then crashes.
fn simple_rule(environment: &mut Environment) -> bool {
    features(environment)[4] < 0.1
}

/// For a generated level, the action of its three-star run.
fn perfect_action(environment: &Environment) -> bool {
    let world = environment.episode().world();
    let (seed, difficulty) = world.level().generated_from().unwrap();
    wingbeat_sim::Replay::generate(seed, difficulty).flaps.contains(&world.tick())
}
