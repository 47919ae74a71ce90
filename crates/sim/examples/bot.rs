//! A bot of your own, in one function. `cargo run -p wingbeat-sim --example bot` prints its runs.

use wingbeat_sim::{Level, LinkKind, PIXEL, Recorder, Ruleset, World};

/// A bot that is good enough would never stop by itself.
const ENOUGH_PIPES: u32 = 1000;

/// Flaps at the last moment that keeps the bird above the bottom of the next gap.
fn should_flap(world: &World) -> bool {
    let Some(pipe) = world.next_pipe() else { return false };
    // To see the future, step a clone.
    let mut future = world.clone();
    future.step(false);
    future.hurtbox().bottom > pipe.gap.bottom - 4 * PIXEL
}

fn main() {
    for &ruleset in Ruleset::ALL {
        let mut run = Recorder::new(Level::endless(ruleset, 42));
        while !run.world().is_over() {
            run.step(run.world().score() < ENOUGH_PIPES && should_flap(run.world()));
        }
        let link = run.replay().to_link(LinkKind::Watch, "");
        println!("{ruleset}: scored {}. Add this to the game's address:", run.world().score());
        println!("{link}");
    }
}
