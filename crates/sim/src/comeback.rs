//! How a bird that has crashed gets back into a timed race.

use crate::geometry::{Length, PIXEL};
use crate::step::Terrain;
use crate::world::World;

/// How long a bird stays down.
const REST_MILLIS: u64 = 1000;
/// A bird that comes back is this far above the floor of its gap, which leaves room for a flap.
const CLEARANCE: Length = 14 * PIXEL;

impl World {
    /// Where this bird flies on from, if it has crashed on an endless course and flaps at `tick`.
    /// From a second after the crash, that is a place on a safe line through the gaps, level with
    /// the birds that never crashed. A pipe that it has already reached doesn't score.
    pub fn back_at(&self, tick: u32) -> Option<World> {
        let (level, rules) = (self.level(), self.rules());
        let rested = self.tick().saturating_add(rules.ticks_in(REST_MILLIS) as u32);
        level.seed().and(self.crash()).filter(|_| tick >= rested)?;

        let mut world = self.clone();
        let state = &mut world.state;
        (state.tick, state.speed, state.crash) = (tick, 0, None);
        state.distance = Length::from(tick) * level.stride(0);
        let bird = state.hurtbox(rules);
        state.next_pipe = level.first_pipe_past(bird.left);
        let next = level.gap(state.next_pipe, 0)?;
        let last = level.gap(state.next_pipe.saturating_sub(1), 0)?;
        state.next_gap = Some(next);

        let between = rules.pipe_spacing - rules.pipe_width - (bird.right - bird.left);
        let to_go = (next.left - bird.right).clamp(0, between);
        let floor = next.bottom + (last.bottom - next.bottom) * to_go / between;
        state.y += floor - CLEARANCE - bird.bottom;

        state.score = state.next_pipe + u32::from(next.left < bird.right);
        world.missed = world.state.score - self.score();
        Some(world)
    }
}
