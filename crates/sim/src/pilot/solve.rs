//! Whole runs, flown by the autopilot.

use super::budget::SearchBudget;
use super::search::{FLAP_COST, STRIDE, Search};
use crate::code::MAX_TICKS;
use crate::geometry::Length;
use crate::level::Level;
use crate::replay::Replay;
use crate::row::Row;
use crate::rules::{Rules, TICKS_PER_FRAME};
use crate::ruleset::Ruleset;
use crate::step::{State, Terrain};

/// A level is flown calmly, and then ever more sparingly until the run is within par.
const FLAP_COSTS: [u64; 3] = [FLAP_COST, 20 * FLAP_COST, 2000 * FLAP_COST];

/// The steps of [`Effort::Bounded`]: about four times what the Journey's last level takes.
const LEVEL_BUDGET: u64 = 13_000_000;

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

/// How long [`solve_level`] may search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// For under a second. On a long level it tries fewer ways at once, and may miss the best.
    Bounded,
    /// In full, which takes seconds on the longest levels.
    Full,
}

/// A run on the endless course of `seed` that scores exactly `pipes` and then crashes.
pub fn solve(ruleset: Ruleset, seed: u64, pipes: u32) -> Result<Replay, SolveError> {
    let level = Level::endless(ruleset, seed);
    let flaps = match level.as_row() {
        Some(row) => score_exactly(&row, pipes),
        None => score_exactly(&level, pipes),
    };
    Ok(Replay::new(level, flaps?))
}

/// The flap ticks of such a run through a list of gaps, as [`trace`](crate::trace()) flies them.
pub fn solve_course(
    ruleset: Ruleset,
    gap_tops: &[i32],
    pipes: u32,
) -> Result<Vec<u32>, SolveError> {
    score_exactly(&Row { rules: ruleset.rules(), gaps: gap_tops }, pipes)
}

/// The run with the most stars that the autopilot finds. [`Replay::fly`] shows how many those are,
/// or where it crashes. On an endless level it only takes off.
pub fn solve_level(level: &Level, effort: Effort) -> Replay {
    let mut steps_left = if effort == Effort::Bounded { LEVEL_BUDGET } else { u64::MAX };
    let mut best = Replay::new(level.clone(), vec![0]);
    let Some(ticks) = level.finish().map(|finish| ticks_to(level, finish)) else { return best };
    let merit = |replay: &Replay| {
        let end = replay.fly();
        (end.stars().count(), end.berries(), end.score(), std::cmp::Reverse(end.flaps()))
    };
    for (attempt, flap_cost) in FLAP_COSTS.into_iter().enumerate() {
        // Finishing matters most, so the first attempt may take two thirds.
        let share = [steps_left / 3 * 2, steps_left / 2, steps_left][attempt];
        let mut budget = SearchBudget::new(share, ticks);
        let think = |search: &mut Search, state: &State| budget.think(search, level, state);
        let run = Replay::new(level.clone(), fly(level, flap_cost, u32::MAX, think).0);
        steps_left -= share - budget.steps_left;
        best = if attempt == 0 { run } else { std::cmp::max_by_key(run, best, merit) };
        if best.fly().stars().count() == 3 {
            break;
        }
    }
    best
}

/// How long a bird takes to fly `distance`, which is the same however it flaps.
fn ticks_to(level: &Level, distance: Length) -> u32 {
    let flown = std::iter::successors(Some(0), |&flown| Some(flown + level.stride(flown)));
    flown.take_while(|&flown| flown < distance).count() as u32
}

fn score_exactly(terrain: &impl Terrain, pipes: u32) -> Result<Vec<u32>, SolveError> {
    let most = most_pipes(terrain.rules());
    if pipes > most {
        return Err(SolveError::TooManyPipes { most });
    }
    let (flaps, mut state) = fly(terrain, FLAP_COST, pipes, |search, _| {
        search.think(terrain, u32::MAX);
    });
    // A bird that stops flapping is down before it can score again.
    while !state.is_over() {
        state.step(terrain, false);
    }
    if state.score == pipes { Ok(flaps) } else { Err(SolveError::Stuck { score: state.score }) }
}

/// The autopilot's flaps until the run is over, or has scored `pipes` or all that there are.
fn fly(
    terrain: &impl Terrain,
    flap_cost: u64,
    pipes: u32,
    mut think: impl FnMut(&mut Search, &State),
) -> (Vec<u32>, State) {
    let mut state = State::start(terrain);
    let mut search = Search::new(state);
    search.flap_cost = flap_cost;
    let has_more_ahead = |state: &State| {
        terrain.finish_line().is_some() || terrain.gap(state.score, state.distance).is_some()
    };
    let mut flaps = vec![0];
    while !state.is_over() && state.score < pipes && has_more_ahead(&state) {
        if state.tick.is_multiple_of(STRIDE) {
            think(&mut search, &state);
        }
        let flap = search.flap_now(terrain, state.tick);
        if flap && state.tick > 0 {
            flaps.push(state.tick);
        }
        state.step(terrain, flap);
    }
    (flaps, state)
}

fn most_pipes(rules: &Rules) -> u32 {
    let distance = Length::from(MAX_TICKS / TICKS_PER_FRAME) * rules.scroll_speed;
    ((distance - rules.first_pipe_x) / rules.pipe_spacing) as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The steps that one attempt takes out of its `share`.
    fn steps_taken(level: &Level, share: u64) -> u64 {
        let mut budget = SearchBudget::new(share, ticks_to(level, level.finish().unwrap()));
        let think = |search: &mut Search, bird: &State| budget.think(search, level, bird);
        assert!(fly(level, FLAP_COST, u32::MAX, think).1.finished);
        share - budget.steps_left
    }

    #[test]
    fn the_longest_level_is_finished_within_the_smallest_share_of_the_budget() {
        let longest = "physics = 'drift'\npar = 1\nfinish = 30000
            course = [{ slow = 300, length = 29700, percent = 60 }]";
        assert!(steps_taken(&longest.parse().unwrap(), LEVEL_BUDGET / 6) < LEVEL_BUDGET / 6);
    }

    #[test]
    fn the_budget_is_under_five_times_what_the_journeys_last_level_takes() {
        let last = include_str!("../../../../levels/5-6.toml").parse().unwrap();
        assert!(LEVEL_BUDGET < 5 * steps_taken(&last, u64::MAX));
    }
}
