//! A bot of your own, in one function. `cargo run -p wingbeat-sim --example bot` prints its runs.

use wingbeat_sim::{PIXEL, Replay, Ruleset, World};

/// A bot that is good enough would never stop by itself.
const ENOUGH_PIPES: u32 = 1000;

/// Flaps at the last moment that keeps the bird above the bottom of the next gap.
fn should_flap(world: &World) -> bool {
    let Some(pipe) = world.next_pipe() else { return false };
    // A world is `Copy`: to see the future, step a copy.
    let mut future = *world;
    future.step(false);
    future.hurtbox().bottom > pipe.gap.bottom - 4 * PIXEL
}

fn main() {
    let seed = 42;
    for ruleset in Ruleset::ALL {
        let mut world = World::new(ruleset, seed);
        let mut flaps = Vec::new();
        while world.crash().is_none() {
            let flap = world.tick() == 0 || world.score() < ENOUGH_PIPES && should_flap(&world);
            if flap {
                flaps.push(world.tick());
            }
            world.step(flap);
        }
        let code = Replay { ruleset, seed, practice: false, flaps }.to_code();
        println!("{ruleset}: scored {}. Add this to the game's address:", world.score());
        println!("#watch={code}");
    }
}
