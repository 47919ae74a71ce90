//! The model's hand: it presses a little before or after it means to.

use crate::{Report, aim};
use rand_distr::{Distribution, StandardNormal};
use rand_xoshiro::Xoshiro256PlusPlus as Random;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use wingbeat_sim::{Level, Ruleset, World};

/// A run stops at this score, so that a flawless one ends too.
pub const SCORE_CAP: u32 = 1000;
const MOST_FLAPS_A_SECOND: u32 = 6;

/// A model of a player. Equal pilots give equal reports.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pilot {
    /// The standard deviation of each press from the moment that was meant, in milliseconds.
    pub error_ms: f64,
    /// How many runs it flies for a report.
    pub runs: u32,
    /// Decides the errors, and the courses of a ruleset.
    pub seed: u64,
}

impl Pilot {
    /// Flies another course in each run.
    pub fn on_ruleset(&self, ruleset: Ruleset) -> Report {
        Report::of(self.fly_each(|seed| Level::endless(ruleset, seed)))
    }

    /// Flies `level` in each run.
    pub fn on_level(&self, level: &Level) -> Report {
        Report::of(self.fly_each(|_| level.clone()))
    }

    /// The end of each run, as it is flown. `level_of` is given a new seed for each.
    pub fn fly_each(&self, level_of: impl Fn(u64) -> Level) -> impl Iterator<Item = World> {
        let mut seeds = Random::seed_from_u64(self.seed);
        (0..self.runs).map(move |_| {
            let level = level_of(seeds.next_u64());
            self.fly(level, Random::from_rng(&mut seeds))
        })
    }

    fn fly(&self, level: Level, random: Random) -> World {
        let (mut world, mut hand) =
            (World::on_level(level), Hand { error_ms: self.error_ms, random });
        let goes_on = |world: &World| !world.is_over() && world.score() < SCORE_CAP;
        while goes_on(&world) {
            let last_flap = world.tick();
            world.step(true);
            let press = hand.next_press(&world, last_flap);
            while goes_on(&world) && world.tick() < press {
                world.step(false);
            }
        }
        world
    }
}

/// The model, one press at a time.
#[derive(Clone, Debug)]
pub struct Hand {
    error_ms: f64,
    random: Random,
}

impl Hand {
    /// `error_ms` is as for a [`Pilot`], and `seed` decides the errors.
    pub fn new(error_ms: f64, seed: u64) -> Hand {
        Hand { error_ms, random: Random::seed_from_u64(seed) }
    }

    /// The tick at which it will press next, in a `world` whose bird flapped at `last_flap`.
    pub fn next_press(&mut self, world: &World, last_flap: u32) -> u32 {
        let ticks_a_second = world.rules().ticks_in(1000) as u32;
        let error_ticks = self.error_ms * f64::from(ticks_a_second) / 1000.0;
        let earliest = last_flap + ticks_a_second.div_ceil(MOST_FLAPS_A_SECOND);
        let meant = aim::next_flap(world, earliest);
        let error: f64 = StandardNormal.sample(&mut self.random);
        earliest.max((f64::from(meant) + error * error_ticks).round() as u32)
    }
}
