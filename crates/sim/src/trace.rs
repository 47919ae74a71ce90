//! The step on a list of gaps, for checking a port of it against.

use crate::geometry::Length;
use crate::row::Row;
use crate::ruleset::Ruleset;
use crate::step::{Obstacle, State};

/// The bird at one tick of a [`trace()`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TracePoint {
    /// How many ticks have passed.
    pub tick: u32,
    /// The top of the bird's box.
    pub y: Length,
    /// How many pipes have scored.
    pub score: u32,
    /// What ended the run, at its last point.
    pub crash: Option<Obstacle>,
}

/// The bird after each tick until it crashes, on a course whose gaps have these tops in whole pixels.
/// Each gap is the ruleset's narrowest, and the sky is empty after the last.
pub fn trace(
    ruleset: Ruleset,
    gap_tops: &[i32],
    mut flaps_at: impl FnMut(TracePoint) -> bool,
) -> impl Iterator<Item = TracePoint> {
    let row = Row { rules: ruleset.rules(), gaps: gap_tops };
    let mut state = State::start(&row);
    let point = |State { tick, y, score, crash, .. }| TracePoint { tick, y, score, crash };
    std::iter::from_fn(move || {
        (!state.is_over()).then(|| {
            state.step(&row, flaps_at(point(state)));
            point(state)
        })
    })
}
