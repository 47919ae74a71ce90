//! Honest model players who all have one strategy, and differ only in their timing. No real crowd
//! flies as much alike.

use rand_distr::{Distribution, Normal};
use rand_xoshiro::{SplitMix64, rand_core::SeedableRng};
use wingbeat_sim::{Length, Level, PIXEL, Replay, Ruleset, World};

const TICKS_BETWEEN_FLAPS: u32 = 14;
/// How many pixels above the gap's lower edge they mean to flap, by preference.
const MARGINS: [Length; 4] = [16, 30, 44, 58];
const FLAPS_FORESEEN: u32 = 3;

/// How a player picks the tick that they aim for.
#[derive(Clone, Copy, Debug)]
pub enum Aim {
    /// By where the bird is, which makes up for earlier errors.
    BySight,
    /// By the ticks of one perfect run, which all of them have learnt.
    ByHeart,
}

/// The players of one course.
pub struct Crowd {
    perfect: Replay,
    pipes: u32,
    aim: Aim,
    error_in_ticks: Normal<f64>,
}

impl Crowd {
    /// `error_ms` is the standard deviation of each flap from its aim. They give up at `pipes`.
    pub fn new(ruleset: Ruleset, seed: u64, aim: Aim, error_ms: f64, pipes: u32) -> Self {
        let ticks_per_ms = ruleset.rules().ticks_in(3000) as f64 / 3000.0;
        let error_in_ticks = Normal::new(0.0, error_ms * ticks_per_ms).unwrap();
        let perfect = fly(ruleset, seed, pipes, |world, _| tick_by_sight(world));
        Crowd { perfect, pipes, aim, error_in_ticks }
    }

    pub fn run_of(&self, player: usize) -> Replay {
        let mut random =
            SplitMix64::seed_from_u64(self.perfect.level.seed().unwrap() ^ player as u64);
        fly(
            self.perfect.level.physics(),
            self.perfect.level.seed().unwrap(),
            self.pipes,
            |world, flaps_done| {
                let aim = match self.aim {
                    Aim::BySight => tick_by_sight(world)?,
                    Aim::ByHeart => *self.perfect.flaps.get(flaps_done)?,
                };
                Some(
                    aim.saturating_add_signed(
                        self.error_in_ticks.sample(&mut random).round() as i32
                    ),
                )
            },
        )
    }
}

/// After each flap, asks for the tick of the next.
fn fly(
    ruleset: Ruleset,
    seed: u64,
    pipes: u32,
    mut next_flap: impl FnMut(&World, usize) -> Option<u32>,
) -> Replay {
    let (mut world, mut flaps) = (World::on_level(Level::endless(ruleset, seed)), Vec::new());
    while world.crash().is_none() {
        flaps.push(world.tick());
        world.step(true);
        let tick =
            next_flap(&world, flaps.len()).filter(|_| world.score() < pipes).unwrap_or(u32::MAX);
        while world.crash().is_none() && world.tick() < tick {
            world.step(false);
        }
    }
    Replay::new(Level::endless(ruleset, seed), flaps)
}

/// With no good future in sight, a near one will do.
fn tick_by_sight(world: &World) -> Option<u32> {
    safe_tick(world, FLAPS_FORESEEN).or_else(|| safe_tick(world, 0))
}

/// A tick for the next flap that leaves room for `more_flaps` after it.
fn safe_tick(start: &World, more_flaps: u32) -> Option<u32> {
    MARGINS.into_iter().find_map(|margin| {
        let mut world = start.clone();
        while world.tick() < start.tick() + TICKS_BETWEEN_FLAPS
            || world.hurtbox().bottom + margin * PIXEL < world.next_pipe()?.gap.bottom
        {
            world.step(false);
            if world.crash().is_some() {
                return None;
            }
        }
        let tick = world.tick();
        world.step(true);
        let survives = world.crash().is_none()
            && (more_flaps == 0 || safe_tick(&world, more_flaps - 1).is_some());
        survives.then_some(tick)
    })
}
