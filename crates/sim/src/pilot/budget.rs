//! Spreads a fixed amount of searching over a level, however long it is.
//!
//! The search is kept as narrow as the steps that are left require. If a narrow search finds no
//! way on, it goes back to the bird and searches that part again at full width.

use super::cached_level::CachedLevel;
use super::search::{CELLS, LOOKAHEAD, STRIDE, Search};
use crate::level::Level;
use crate::step::State;

/// The most that one future costs in a stride: it is flown with a flap and without.
const STEPS_PER_FUTURE: u64 = 2 * STRIDE as u64;
/// Fewer futures than this often miss even an easy way.
const LEAST_WIDTH: u64 = 10;

pub struct SearchBudget {
    pub steps_left: u64,
    /// The length of the level. This and the other places are counted in strides from its start.
    end: u32,
    /// The last place at which futures were dropped.
    narrowed_at: Option<u32>,
    /// Up to this place, none are.
    wide_until: u32,
    is_stuck: bool,
}

impl SearchBudget {
    pub fn new(steps: u64, ticks: u32) -> SearchBudget {
        let end = ticks.div_ceil(STRIDE);
        SearchBudget { steps_left: steps, end, narrowed_at: None, wide_until: 0, is_stuck: false }
    }

    /// Searches as far ahead of `bird` as it can. Call it before each of the bird's choices.
    pub fn think(&mut self, search: &mut Search, level: &Level, bird: &State) {
        let here = bird.tick / STRIDE;
        while search.strides_ahead() < LOOKAHEAD && !self.is_stuck {
            let front = here + search.strides_ahead();
            let strides_left = u64::from(self.end.saturating_sub(front) + LOOKAHEAD);
            let width = self.steps_left / strides_left / STEPS_PER_FUTURE;
            let is_short = width < LEAST_WIDTH;
            if (front >= self.wide_until || is_short)
                && search.narrow(width.clamp(LEAST_WIDTH, CELLS as u64) as usize)
            {
                self.narrowed_at = Some(front);
            }
            let nearby = CachedLevel::<{ STRIDE as usize }>::new(level, search.front());
            self.steps_left = self.steps_left.saturating_sub(search.think(&nearby, 1).into());
            if here + search.strides_ahead() > front {
                continue;
            }
            self.is_stuck = is_short || self.narrowed_at.take().is_none_or(|place| place < here);
            if !self.is_stuck {
                search.restart(*bird);
                self.wide_until = front + LOOKAHEAD / 4;
            }
        }
    }
}
