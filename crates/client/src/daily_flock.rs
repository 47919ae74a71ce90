//! Other players' runs of a daily course.

use wingbeat_game::{Ghost, Species};
use wingbeat_protocol::Flock;
use wingbeat_shell::names::{label, tint_of};
use wingbeat_sim::Replay;

#[derive(Clone, Default)]
pub struct DailyFlock(Vec<(u32, Ghost)>);

impl DailyFlock {
    /// Leaves out any run that this release can't read. Only the leader is named: in a crowd, more
    /// names can't be read.
    pub fn new(flock: Flock) -> DailyFlock {
        let birds = flock.runs.into_iter().zip(0..).filter_map(|(run, place)| {
            let flaps = Replay::from_code(&run.replay).ok()?.flaps;
            let label = (run.rank == 1).then(|| label(&run.name));
            Some((
                run.score,
                Ghost { label, tint: tint_of(place), species: Species::Bird, flaps, racer: None },
            ))
        });
        DailyFlock(birds.collect())
    }

    /// The leader, and then the nearest rivals of someone whose best is `score`.
    pub fn ghosts(&self, score: u32) -> Vec<Ghost> {
        let mut left: Vec<_> = self.0.iter().collect();
        std::iter::from_fn(|| {
            let nearness =
                |&place: &usize| (left[place].1.label.is_none(), left[place].0.abs_diff(score));
            Some(left.remove((0..left.len()).min_by_key(nearness)?).1.clone())
        })
        .collect()
    }

    /// The place of a bird with `score`, and among how many. As on the board, a tie goes to the
    /// earlier run.
    pub fn place(&self, score: u32) -> Option<(u32, u32)> {
        let ahead = self.0.iter().filter(|(other, _)| *other >= score).count();
        (!self.0.is_empty()).then_some((ahead as u32 + 1, self.0.len() as u32 + 1))
    }
}
