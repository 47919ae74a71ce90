//! Other players' runs of the daily course, and the player's place among them.

use super::{short_name, tint_of};
use crate::messages::Ghost;
use wingbeat_protocol::Flock;
use wingbeat_sim::Replay;

pub struct DailyFlock {
    pub ghosts: Vec<Ghost>,
    scores: Vec<u32>,
}

impl DailyFlock {
    /// Leaves out any run that this release can't read. Only the leader is named: in a crowd, more
    /// names can't be read.
    pub fn new(flock: Flock) -> DailyFlock {
        let readable = flock.runs.into_iter().filter_map(|run| {
            let flaps = Replay::from_code(&run.replay).ok()?.flaps;
            let name = if run.rank == 1 { short_name(&run.name) } else { String::new() };
            Some((run.score, name, flaps))
        });
        let birds = readable.zip(0..).map(|((score, name, flaps), id)| {
            (Ghost { id, name, tint: tint_of(id), flaps, live: false }, score)
        });
        let (ghosts, scores) = birds.unzip();
        DailyFlock { ghosts, scores }
    }

    /// As on the board, a tie goes to the earlier run.
    pub fn place(&self, score: u32) -> usize {
        1 + self.scores.iter().filter(|&&other| other >= score).count()
    }

    /// With the player's own bird.
    pub fn size(&self) -> usize {
        self.scores.len() + 1
    }
}
