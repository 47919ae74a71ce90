//! The aids of practice: the path of the next flap, and a safe place to try again from.

use crate::flight::Flight;
use crate::motion::pixels;
use wingbeat_sim::{Autopilot, Length, PIXEL, TICKS_PER_FRAME, World};

/// The speeds that a player can choose.
pub const SPEEDS_PERCENT: [u8; 3] = [50, 75, 100];

/// How far below its start the arc goes on, in field pixels.
const ARC_DEPTH: f64 = 60.0;
const MOST_ARC_POINTS: u32 = 24;

/// A retry starts at least this far before the last pipe passed.
const RETRY_RUN_UP: Length = 16 * PIXEL;
/// From there the bird must survive this many ticks with no flap, while the player takes over.
const REACTION_TICKS: u32 = 24;
/// If it wouldn't, the retry starts this many ticks earlier, and so on.
const RETRY_STEP_BACK: usize = 8;
/// Enough to pass the pipe that the bird crashed at.
const TICKS_TO_SURVIVE: u32 = 400;

/// Where the bird would be, relative to now, every other frame after a flap. The arc bends with the
/// air, and stops at whatever the bird would hit.
pub fn flap_arc(start: &World) -> Vec<(i32, i32)> {
    let mut world = start.clone();
    let points = (0..MOST_ARC_POINTS).map_while(|point| {
        for tick in 0..2 * TICKS_PER_FRAME {
            world.step(point == 0 && tick == 0);
        }
        let [x, y] = [world.distance() - start.distance(), world.y() - start.y()].map(pixels);
        (!world.is_over() && y < ARC_DEPTH).then_some((x.round() as i32, y.round() as i32))
    });
    points.collect()
}

/// A tick to go back to, before a pipe that the bird has passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Checkpoint {
    pipe: u32,
    /// The tick.
    pub tick: u32,
}

impl Checkpoint {
    /// That of the last pipe that `flight` passed. It stays the `earlier` one until the bird gets
    /// further than it did then.
    pub fn of(flight: &Flight, earlier: Option<Checkpoint>) -> Option<Checkpoint> {
        let world = flight.world();
        let last = world.level().first_pipe_past(world.hurtbox().left).checked_sub(1);
        let passed = last.and_then(|index| world.level().pipe(index, world.distance()));
        let is_further = |index| earlier.is_none_or(|earlier| index > earlier.pipe);
        let Some(pipe) = passed.filter(|pipe| is_further(pipe.index)) else { return earlier };

        let mut flown = World::on_level(world.level().clone());
        while flown.hurtbox().right + RETRY_RUN_UP < pipe.gap.left && !flown.is_over() {
            flown.step(flown.is_due_to_flap(flight.flaps()));
        }
        let latest = flown.tick();
        let mut track = flight.run.track.clone();
        let tick = (1..=latest).rev().step_by(RETRY_STEP_BACK).find(|&tick| {
            track.seek(tick);
            is_safe(track.world().clone())
        });
        Some(Checkpoint { pipe: pipe.index, tick: tick.unwrap_or(1) })
    }
}

fn is_safe(mut world: World) -> bool {
    for _ in 0..REACTION_TICKS {
        world.step(false);
    }
    let mut pilot = Autopilot::new(&world);
    pilot.think(u32::MAX);
    (0..TICKS_TO_SURVIVE)
        .all(|_| world.crash().is_none() && world.step(pilot.flap_now(&world)).crash.is_none())
}
