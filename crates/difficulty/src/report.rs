//! Many runs, summed up.

use serde::Serialize;
use wingbeat_sim::World;

/// How a [`Pilot`](crate::Pilot) fared. With no runs, every figure is 0.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Report {
    /// How many runs it flew.
    pub runs: u32,
    /// The middle score, or the higher of the middle two.
    pub median: u32,
    /// The share of runs that cleared no pipe, from 0 to 1. A pipe can score before the bird is out
    /// of it, so some of these have a score of 1.
    pub no_pipe: f64,
    /// The share that crossed a finish line, from 0 to 1. An endless course has none.
    pub finished: f64,
}

impl Report {
    /// Sums up the runs that ended in these worlds.
    pub fn of(ends: impl Iterator<Item = World>) -> Report {
        let mut scores = Vec::new();
        let (mut without_pipe, mut finishes) = (0, 0);
        for end in ends {
            scores.push(end.score());
            without_pipe += usize::from(end.level().first_pipe_past(end.hurtbox().left) == 0);
            finishes += usize::from(end.has_finished());
        }
        scores.sort_unstable();
        let share = |count: usize| count as f64 / scores.len().max(1) as f64;
        Report {
            runs: scores.len() as u32,
            median: scores.get(scores.len() / 2).copied().unwrap_or(0),
            no_pipe: share(without_pipe),
            finished: share(finishes),
        }
    }
}
