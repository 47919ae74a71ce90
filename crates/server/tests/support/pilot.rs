//! Runs that differ as people's do. The autopilot always flies a course the same way.
#![allow(dead_code, reason = "the tests and the benchmarks use different parts")]

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use wingbeat_sim::{Level, PIXEL, Replay, Ruleset, World};

const TICKS_BETWEEN_FLAPS: u32 = 14;

/// A run that scores exactly `pipes`. It flaps at a random height above each gap's lower edge, and
/// takes back its last few flaps when it crashes.
pub fn fly(ruleset: Ruleset, seed: u64, pipes: u32, style: usize) -> Replay {
    let mut random = SplitMix64::seed_from_u64(style as u64);
    let mut before_flaps = vec![World::on_level(Level::endless(ruleset, seed))];
    loop {
        let mut world = before_flaps.last().unwrap().clone();
        let rested = world.tick() + TICKS_BETWEEN_FLAPS;
        let margin = (random.next_u64() % 45) as i64 * PIXEL;
        let too_low =
            |world: &World| world.hurtbox().bottom + margin > world.next_pipe().unwrap().gap.bottom;
        world.step(true);
        while world.crash().is_none()
            && (world.score() >= pipes || world.tick() < rested || !too_low(&world))
        {
            world.step(false);
        }
        if world.crash().is_none() {
            before_flaps.push(world);
        } else if world.score() == pipes {
            let flaps = before_flaps.iter().map(World::tick).collect();
            return Replay::new(Level::endless(ruleset, seed), flaps);
        } else {
            let taken_back = 1 + random.next_u64().trailing_zeros() as usize;
            before_flaps.truncate(before_flaps.len().saturating_sub(taken_back).max(1));
        }
    }
}

/// Moves each flap by its `nudge`, wherever that costs no point.
pub fn nudged(run: &Replay, nudge: impl Fn(usize) -> i32) -> Replay {
    let (mut copy, score) = (run.clone(), run.fly().score());
    for index in 1..run.flaps.len() {
        copy.flaps[index] = run.flaps[index].saturating_add_signed(nudge(index));
        if copy.fly().score() != score {
            copy.flaps[index] = run.flaps[index];
        }
    }
    copy
}

/// Moves every flap but the first by `ticks`. The run may end sooner for it.
pub fn shifted(run: &Replay, ticks: i32) -> Replay {
    let mut copy = run.clone();
    copy.flaps[1..].iter_mut().for_each(|tick| *tick = tick.saturating_add_signed(ticks));
    let end = copy.fly().tick();
    copy.flaps.retain(|&tick| tick < end);
    copy
}
