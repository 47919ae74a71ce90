//! Whole runs, flown by the autopilot.

use crate::{
    Autopilot, Course, Length, MAX_TICKS, Replay, Ruleset, Seeded, TICKS_PER_FRAME, World,
};

/// Why there is no run with the score asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The run would be longer than [`MAX_TICKS`].
    #[error("a replay holds at most {most} pipes under these rules")]
    TooManyPipes {
        /// The most that can be asked for.
        most: u32,
    },
    /// The course has too few pipes, or the autopilot found no way through it.
    #[error("the autopilot's run ended with a score of {score}")]
    Stuck {
        /// The score that it reached.
        score: u32,
    },
}

/// A run on the course of `seed` that scores exactly `pipes` and then crashes.
pub fn solve(ruleset: Ruleset, seed: u64, pipes: u32) -> Result<Replay, SolveError> {
    let flaps = solve_course(ruleset, Seeded(seed), pipes)?;
    Ok(Replay { ruleset, seed, practice: false, flaps })
}

/// The flap ticks of a run on any course that scores exactly `pipes` and then crashes.
pub fn solve_course<C: Course>(
    ruleset: Ruleset,
    course: C,
    pipes: u32,
) -> Result<Vec<u32>, SolveError> {
    let most = most_pipes(ruleset);
    if pipes > most {
        return Err(SolveError::TooManyPipes { most });
    }
    let mut world = World::on_course(ruleset, course);
    let mut pilot = Autopilot::new(world);
    let mut flaps = Vec::new();
    while world.crash().is_none() {
        // A bird that stops flapping is down before it can score again.
        let flying_on = world.score() < pipes && world.pipe(world.score()).is_some();
        if flying_on {
            pilot.think(u32::MAX);
        }
        let flap = flying_on && pilot.flap_now(&world) || world.tick() == 0;
        if flap {
            flaps.push(world.tick());
        }
        world.step(flap);
    }
    if world.score() == pipes { Ok(flaps) } else { Err(SolveError::Stuck { score: world.score() }) }
}

fn most_pipes(ruleset: Ruleset) -> u32 {
    let rules = ruleset.rules();
    let distance = Length::from(MAX_TICKS / TICKS_PER_FRAME) * rules.scroll_speed;
    ((distance - rules.first_pipe_x) / rules.pipe_spacing) as u32
}
