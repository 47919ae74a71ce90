//! What the guide tone steers for.

use crate::motion::pixels;
use wingbeat_sim::{Length, PIXEL, World};

/// A berry that is nearer than this to the next pipe must not lure the bird from its gap.
const BERRY_LEEWAY: Length = 90 * PIXEL;

/// How many field pixels the bird is above where it should be: at the next berry, or else in the
/// middle of the next gap, as that will be when the bird gets there.
pub fn height_above_aim(world: &World) -> f64 {
    let (level, bird) = (world.level(), world.hurtbox());
    let gap = world.next_pipe().and_then(|next| {
        let arrival = world.distance() + (next.gap.left - bird.left).max(0);
        Some(level.pipe(next.index, arrival)?.gap)
    });
    let berry = level.berries().find(|berry| berry.left > bird.left);
    let berry = berry.filter(|berry| gap.is_none_or(|gap| berry.right + BERRY_LEEWAY < gap.left));
    let twice_aim = berry.or(gap).map_or(world.rules().ground_line, |aim| aim.top + aim.bottom);
    pixels(twice_aim - bird.top - bird.bottom) / 2.0
}
