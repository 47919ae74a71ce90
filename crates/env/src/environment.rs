//! One episode after another.

use crate::episode::Episode;
use crate::features::Outlook;
use crate::task::Task;
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use std::sync::Arc;

/// Equal seeds give equal levels, in the same order.
#[derive(Clone, Debug)]
pub struct Environment {
    pub(crate) episode: Episode,
    pub(crate) outlook: Outlook,
    pub(crate) task: Arc<Task>,
    /// Decides the next episode's level.
    pub(crate) seed: u64,
    pub(crate) previous: Option<Episode>,
}

impl Environment {
    /// At the start of the first episode of `seed`.
    pub fn new(task: Arc<Task>, mut seed: u64) -> Environment {
        let episode = Episode::new(task.level(draw(&mut seed)));
        Environment { episode, outlook: Outlook::default(), task, seed, previous: None }
    }

    /// Begins the first episode of `seed`, or else the next.
    pub fn reset(&mut self, seed: Option<u64>) {
        self.seed = seed.unwrap_or(self.seed);
        let level = self.task.level(draw(&mut self.seed));
        let previous = self.previous.get_or_insert_with(|| Episode::new(level.clone()));
        std::mem::swap(previous, &mut self.episode);
        self.episode.restart(level);
        self.outlook.forget();
    }

    /// Flies a frame and returns its reward, unless the episode is over.
    #[inline]
    pub fn step(&mut self, flap: bool) -> Option<f64> {
        (!self.episode.world().is_over()).then(|| self.episode.step(flap))
    }

    /// The one under way, or the one that has just ended.
    pub fn episode(&self) -> &Episode {
        &self.episode
    }

    /// The one before the last reset.
    pub fn previous_episode(&self) -> Option<&Episode> {
        self.previous.as_ref()
    }

    /// What it flies.
    pub fn task(&self) -> &Task {
        &self.task
    }
}

/// Each seed leads to an unrelated one, so that seeds 1 and 2 don't share their later episodes.
fn draw(seed: &mut u64) -> u64 {
    let mut random = SplitMix64::seed_from_u64(*seed);
    *seed = random.next_u64();
    random.next_u64()
}
