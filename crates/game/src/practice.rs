//! The path that a flap takes, which practice draws ahead of the bird.

use crate::motion::pixels;
use wingbeat_sim::{Ruleset, TICKS_PER_FRAME, World};

pub const SPEEDS_PERCENT: [u8; 3] = [50, 75, 100];

/// How far below its start the arc goes on, in field pixels.
const ARC_DEPTH: f64 = 60.0;

/// Where the bird will be, relative to now, every other frame after a flap. A flap resets the
/// speed, so the arc is always the same.
pub fn flap_arc(ruleset: Ruleset) -> Vec<(f64, f64)> {
    let mut world = World::on_course(ruleset, [].as_slice());
    let start = world.y();
    let points = std::iter::repeat_with(|| {
        for _ in 0..2 * TICKS_PER_FRAME {
            world.step(false);
        }
        (pixels(world.distance()), pixels(world.y() - start))
    });
    points.take_while(|&(_, y)| y < ARC_DEPTH).collect()
}
