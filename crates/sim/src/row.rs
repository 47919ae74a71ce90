//! A row of like pipes in still air: a course of Classic or Drift, or a list of gaps.

use crate::geometry::{Length, PIXEL, Rect};
use crate::random::nth_output;
use crate::rules::Rules;
use crate::step::Terrain;

/// Any pipe can be asked for at any time, so nothing is stored as a run grows.
pub struct Row<G> {
    pub rules: &'static Rules,
    pub gaps: G,
}

pub trait Gaps {
    /// The top edge of gap number `index` in whole pixels, or `None` past the last pipe.
    fn top(&self, rules: &Rules, index: u32) -> Option<i32>;
}

/// The endless gaps of a seed.
pub struct Seeded(pub u64);

impl Gaps for Seeded {
    fn top(&self, rules: &Rules, index: u32) -> Option<i32> {
        let choices = (rules.lowest_gap_top - rules.highest_gap_top + 1) as u64;
        Some(rules.highest_gap_top + (nth_output(self.0, index) % choices) as i32)
    }
}

impl Gaps for &[i32] {
    fn top(&self, _: &Rules, index: u32) -> Option<i32> {
        self.get(index as usize).copied()
    }
}

impl<G: Gaps> Terrain for Row<G> {
    fn rules(&self) -> &'static Rules {
        self.rules
    }

    fn pipe_left(&self, index: u32) -> Length {
        self.rules.pipe_left(index)
    }

    fn gap(&self, index: u32, _: Length) -> Option<Rect> {
        let top = Length::from(self.gaps.top(self.rules, index)?) * PIXEL;
        Some(self.rules.gap(index, top, self.rules.gap_height))
    }
}
