//! A level, whether it comes from a seed or from a file.

use super::design::{Berry, Design, Stretch, length};
use super::parts::{Pipe, PipeKind, Zone};
use crate::breeze;
use crate::geometry::{Length, Rect};
use crate::row::{Row, Seeded};
use crate::rules::Rules;
use crate::ruleset::Ruleset;
use crate::step::{Air, Terrain};
use std::sync::Arc;

/// Physics, a course, and perhaps a finish line. It is cheap to clone, and two runs on equal levels
/// can be compared and raced.
///
/// Its boxes are in course coordinates, which are the field's at tick 0. To place one in the field
/// later, take [`World::distance`](crate::World::distance) from its x.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    physics: Ruleset,
    pub(crate) layout: Layout,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Layout {
    Seeded(u64),
    Designed(Arc<Design>),
}

impl Level {
    /// The endless course of `seed`.
    pub fn endless(ruleset: Ruleset, seed: u64) -> Level {
        Level { physics: ruleset, layout: Layout::Seeded(seed) }
    }

    /// `design` has passed its checks.
    pub(crate) fn designed(mut design: Design) -> Level {
        design.work_out_air_changes();
        Level { physics: design.physics, layout: Layout::Designed(design.into()) }
    }

    /// The ruleset whose bird, gravity and speed it has.
    pub fn physics(&self) -> Ruleset {
        self.physics
    }

    /// The seed of an endless level.
    pub fn seed(&self) -> Option<u64> {
        if let Layout::Seeded(seed) = self.layout { Some(seed) } else { None }
    }

    /// The seed and the difficulty of one from [`Level::generate`].
    pub fn generated_from(&self) -> Option<(u64, u8)> {
        self.design()?.generated_from
    }

    /// The line that the hurtbox must reach, unless the level is endless.
    pub fn finish(&self) -> Option<Length> {
        Some(length(self.design()?.finish))
    }

    /// The most flaps that still earn a star.
    pub fn par(&self) -> Option<u32> {
        Some(self.design()?.par.into())
    }

    /// The landscape that it asks to be shown in, or `""`. No run depends on it.
    pub fn scenery(&self) -> &str {
        self.design().map_or("", |design| &design.scenery)
    }

    /// The sky that it asks for, or `""`. No run depends on it.
    pub fn sky(&self) -> &str {
        self.design().map_or("", |design| &design.sky)
    }

    /// Pipe number `index`, as it is when the bird has flown `distance`.
    pub fn pipe(&self, index: u32, distance: Length) -> Option<Pipe> {
        let gap = match (&self.layout, self.as_row()) {
            (Layout::Designed(design), _) => return design.pipe(index, distance),
            (_, Some(row)) => row.gap(index, distance)?,
            (&Layout::Seeded(seed), None) => breeze::gap(seed, index),
        };
        Some(Pipe { index, kind: PipeKind::Pipe, gap, is_moving: false, can_move: false })
    }

    /// The number of the first pipe that reaches further right than `x`.
    pub fn first_pipe_past(&self, x: Length) -> u32 {
        let rules = self.physics.rules();
        match self.design() {
            Some(design) => design.walls.partition_point(|wall| design.right_of(wall) <= x) as u32,
            None => {
                let past_first = x - rules.first_pipe_x - rules.pipe_width;
                (past_first.div_euclid(rules.pipe_spacing) + 1).max(0) as u32
            }
        }
    }

    /// For each berry from left to right, the box that the hurtbox must reach into.
    pub fn berries(&self) -> impl ExactSizeIterator<Item = Rect> {
        self.design().map_or(&[][..], |design| &design.berries).iter().map(Berry::reach)
    }

    /// In the order in which they begin. Those that change different things may overlap.
    pub fn zones(&self) -> impl ExactSizeIterator<Item = Zone> {
        self.design().map_or(&[][..], |design| &design.stretches).iter().map(Stretch::zone)
    }

    /// How far the next tick takes a bird that has flown `distance`, however it flaps.
    pub fn stride(&self, distance: Length) -> Length {
        let rules = self.physics.rules();
        self.air_at(distance + rules.bird_x + rules.bird_width / 2).stride(rules)
    }

    /// The same course, if it is one of Classic or Drift.
    pub(crate) fn as_row(&self) -> Option<Row<Seeded>> {
        let is_row = matches!(self.physics, Ruleset::Classic | Ruleset::Drift);
        is_row.then_some(Row { rules: self.physics.rules(), gaps: Seeded(self.seed()?) })
    }

    #[inline]
    fn design(&self) -> Option<&Design> {
        if let Layout::Designed(design) = &self.layout { Some(design) } else { None }
    }
}

impl Terrain for Level {
    #[inline]
    fn rules(&self) -> &'static Rules {
        self.physics.rules()
    }

    #[inline]
    fn pipe_left(&self, index: u32) -> Length {
        match self.design() {
            Some(design) => length(design.walls.get(index as usize).map_or(u16::MAX, |it| it.left)),
            None => self.rules().pipe_left(index),
        }
    }

    fn gap(&self, index: u32, distance: Length) -> Option<Rect> {
        Some(self.pipe(index, distance)?.gap)
    }

    #[inline]
    fn has_moving_gaps(&self) -> bool {
        self.design().is_some()
    }

    #[inline]
    fn has_close_pipes(&self) -> bool {
        self.design().is_some()
    }

    #[inline]
    fn air_at(&self, x: Length) -> Air {
        self.design().map_or(Air::STILL, |design| design.air_at(x))
    }

    #[inline]
    fn berries_touching(&self, bird: Rect) -> u64 {
        self.design().map_or(0, |design| design.berries_touching(bird))
    }

    fn berries_behind(&self, x: Length) -> u64 {
        let count = self.design().map_or(0, |design| design.count_berries_behind(x));
        !u64::MAX.unbounded_shl(count as u32)
    }

    #[inline]
    fn finish_line(&self) -> Option<Length> {
        self.finish()
    }
}
