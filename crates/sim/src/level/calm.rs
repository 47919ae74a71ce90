//! Most frames of a level meet nothing new. Seeing that once is far quicker than asking in each tick.

use super::design::{Design, length};
use super::model::Level;
use crate::geometry::{Length, Rect};
use crate::rules::{Rules, TICKS_PER_FRAME};
use crate::step::{Air, State, Terrain};

/// A level for one frame in which the air stays the same, and the bird can reach no berry, no finish
/// line, no gap that moves and at most one wall.
pub struct Calm<'a> {
    level: &'a Level,
    air: Air,
}

impl<'a> Calm<'a> {
    /// If the frame that follows `state` is such a one.
    #[inline]
    pub fn after(state: &State, level: &'a Level, design: &Design) -> Option<Calm<'a>> {
        let rules = level.rules();
        let (bird, middle) =
            (state.hurtbox(rules), state.distance + rules.bird_x + rules.bird_width / 2);
        let passed = design.air_changes.partition_point(|&(edge, _)| edge <= middle);
        let air = design.air_changes[..passed].last().map_or(Air::STILL, |&(_, air)| air);
        let way = air.stride(rules) * Length::from(TICKS_PER_FRAME);
        let is_far = |x: Length| x > bird.right + way;
        let wall = |later: u32| design.walls.get((state.next_pipe + later) as usize);
        let berry = design.berries.get(design.count_berries_behind(bird.left));
        let is_calm = design.air_changes.get(passed).is_none_or(|&(edge, _)| edge > middle + way)
            && berry.is_none_or(|berry| is_far(berry.reach().left))
            && is_far(length(design.finish))
            && wall(0).is_none_or(|it| it.shape.parts().1.is_none() || is_far(length(it.left)))
            && wall(1).is_none_or(|it| is_far(length(it.left)));
        is_calm.then_some(Calm { level, air })
    }
}

impl Terrain for Calm<'_> {
    #[inline]
    fn rules(&self) -> &'static Rules {
        self.level.rules()
    }

    #[inline]
    fn pipe_left(&self, index: u32) -> Length {
        self.level.pipe_left(index)
    }

    fn gap(&self, index: u32, distance: Length) -> Option<Rect> {
        self.level.gap(index, distance)
    }

    #[inline]
    fn air_at(&self, _: Length) -> Air {
        self.air
    }
}
