//! A run on a level for its stars. Once the player has finished it, their best run flies along.

use crate::context::Context;
use wingbeat_game::Flock;
use wingbeat_shell::playfield::Attempt;

pub struct LevelRun {
    pub attempt: Attempt,
    pub flock: Flock,
    /// Whether the player has a run on it to watch.
    pub has_best: bool,
}

impl LevelRun {
    pub fn new(attempt: Attempt, context: &Context) -> LevelRun {
        let best = context.best_run(attempt.flight.level());
        let has_best = best.is_some();
        let ghost = best.filter(|run| run.fly().has_finished()).map(|run| context.own_ghost(run));
        LevelRun { flock: Flock::new(attempt.flight.level(), ghost), attempt, has_best }
    }
}
