//! The part of a level that the next few ticks can meet. Every bird is at the same x in the same
//! tick, so a search works this out once for all its futures, and a busy level costs it no more.

use crate::geometry::{Length, Rect};
use crate::level::Level;
use crate::rules::Rules;
use crate::step::{Air, State, Terrain};

pub struct CachedLevel<'a, const TICKS: usize> {
    level: &'a Level,
    /// Unless it changes within these ticks.
    air: Option<Air>,
    has_berries: bool,
    next_pipe: u32,
    /// The distance flown after each tick, and then the gaps of `next_pipe` and the one after it.
    distances: [Length; TICKS],
    gaps: [[Option<Rect>; 2]; TICKS],
}

impl<'a, const TICKS: usize> CachedLevel<'a, TICKS> {
    pub fn new(level: &'a Level, from: &State) -> Self {
        let rules = level.rules();
        let air_after = |distance| level.air_at(distance + rules.bird_x + rules.bird_width / 2);
        let (air, mut distance) = (air_after(from.distance), from.distance);
        let distances = [(); TICKS].map(|()| {
            distance += level.stride(distance);
            distance
        });
        let bird = from.hurtbox(rules);
        let right = bird.right + distance - from.distance;
        let sky = Rect { right, top: Length::MIN, bottom: Length::MAX, ..bird };
        CachedLevel {
            level,
            air: distances.iter().all(|&it| air_after(it) == air).then_some(air),
            has_berries: level.berries_touching(sky) != 0,
            next_pipe: from.next_pipe,
            distances,
            gaps: distances.map(|it| [0, 1].map(|later| level.gap(from.next_pipe + later, it))),
        }
    }
}

impl<const TICKS: usize> Terrain for CachedLevel<'_, TICKS> {
    fn rules(&self) -> &'static Rules {
        self.level.rules()
    }

    fn pipe_left(&self, index: u32) -> Length {
        self.level.pipe_left(index)
    }

    #[inline]
    fn gap(&self, index: u32, distance: Length) -> Option<Rect> {
        let tick = self.distances.iter().position(|&it| it == distance);
        let later = index.wrapping_sub(self.next_pipe) as usize;
        match tick.and_then(|tick| self.gaps[tick].get(later)) {
            Some(&known) => known,
            None => self.level.gap(index, distance),
        }
    }

    fn has_moving_gaps(&self) -> bool {
        self.level.has_moving_gaps()
    }

    fn has_close_pipes(&self) -> bool {
        self.level.has_close_pipes()
    }

    #[inline]
    fn air_at(&self, x: Length) -> Air {
        self.air.unwrap_or_else(|| self.level.air_at(x))
    }

    #[inline]
    fn berries_touching(&self, bird: Rect) -> u64 {
        if self.has_berries { self.level.berries_touching(bird) } else { 0 }
    }

    fn berries_behind(&self, x: Length) -> u64 {
        self.level.berries_behind(x)
    }

    fn finish_line(&self) -> Option<Length> {
        self.level.finish_line()
    }
}
