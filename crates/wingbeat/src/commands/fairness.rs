//! `wingbeat fairness`

use std::fmt::Display;
use std::io::{self, Write};

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use indicatif::ProgressBar;
use rayon::prelude::*;
use wingbeat_sim::{Ruleset, SolveError, solve, solve_course};

use crate::progress;

/// Every way of choosing a high or a low gap for this many pipes is flown, repeated.
const PATTERN_LEN: u32 = 6;
const PATTERNS: u32 = 1 << PATTERN_LEN;
/// The autopilot looks no further ahead than this, so it never sees the end of a pattern.
const PIPES_IN_SIGHT: u32 = 10;

#[derive(clap::Args)]
pub struct Args {
    /// How many seeds to fly for each ruleset, counting from 0
    #[arg(long, value_name = "N", default_value_t = 1000)]
    seeds: u32,
    /// How many pipes to pass on each course
    #[arg(long, value_name = "K", default_value_t = 200)]
    #[arg(value_parser = value_parser!(u32).range(1..=20_000))]
    pipes: u32,
}

/// A course of only a ruleset's lowest gap, and the highest that can follow it.
#[derive(Clone, Copy)]
struct Extremes {
    ruleset: Ruleset,
    /// A set bit is a low gap.
    pattern: u32,
}

impl Extremes {
    fn gap_tops(self, count: u32) -> Vec<i32> {
        let low = self.ruleset.rules().lowest_gap_top;
        let high = low - self.ruleset.largest_change_of_height();
        (0..count).map(|index| if self.is_low(index) { low } else { high }).collect()
    }

    fn is_low(self, index: u32) -> bool {
        self.pattern >> (index % PATTERN_LEN) & 1 == 1
    }

    fn name(self) -> String {
        let gaps = (0..PATTERN_LEN).map(|index| if self.is_low(index) { "low" } else { "high" });
        gaps.collect::<Vec<_>>().join("-")
    }
}

pub fn run(Args { seeds, pipes }: Args) -> Result<()> {
    let courses = (u64::from(seeds) + u64::from(PATTERNS)) * Ruleset::ALL.len() as u64;
    let progress = progress::bar(courses, "courses");

    let mut failed = 0;
    for &ruleset in Ruleset::ALL {
        let trial = Trial { ruleset, pipes, progress: &progress };
        failed += trial.fly_all("seeds", seeds, |seed, score| {
            (seed, solve(ruleset, seed.into(), score).err())
        })?;
        failed += trial.fly_all("worst-case patterns", PATTERNS, |pattern, score| {
            let course = Extremes { ruleset, pattern };
            (
                course.name(),
                solve_course(ruleset, &course.gap_tops(score + PIPES_IN_SIGHT), score).err(),
            )
        })?;
    }
    ensure!(failed == 0, "the autopilot could not pass {failed} of {courses} courses");
    Ok(())
}

struct Trial<'a> {
    ruleset: Ruleset,
    pipes: u32,
    progress: &'a ProgressBar,
}

impl Trial<'_> {
    /// Flies `count` courses, prints how they went, and returns how many failed. `fly` takes a
    /// course's number and the score to reach, and gives its name and what went wrong.
    fn fly_all<Name: Display>(
        &self,
        kind: &str,
        count: u32,
        fly: impl Fn(u32, u32) -> (Name, Option<SolveError>) + Sync,
    ) -> Result<usize> {
        let Trial { ruleset, pipes, progress } = self;
        let failure = |number| {
            // A pipe may score while the bird is still inside it.
            let (name, error) = fly(number, pipes + 1);
            progress.inc(1);
            error.map(|error| format!("  {name}: {error}\n"))
        };
        let failures: Vec<_> = (0..count).into_par_iter().filter_map(failure).collect();

        let passed = count as usize - failures.len();
        let summary = format!("{ruleset}: {passed} of {count} {kind} passed, {pipes} pipes each");
        progress
            .suspend(|| write!(io::stdout(), "{summary}\n{}", failures.concat()))
            .context("can't write the results")?;
        Ok(failures.len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_course_that_cannot_be_passed_is_counted() {
        let progress = ProgressBar::hidden();
        let trial = Trial { ruleset: Ruleset::Classic, pipes: 1, progress: &progress };
        let courses: [&[i32]; 2] = [&[150, 150], &[440, 150]];
        let failed = trial.fly_all("courses", 2, |number, score| {
            (number, solve_course(trial.ruleset, courses[number as usize], score).err())
        });
        assert_eq!(failed.unwrap(), 1);
    }

    #[test]
    fn a_pattern_repeats_the_largest_change_of_height() {
        for (ruleset, high, low) in [(Ruleset::Drift, 85, 247), (Ruleset::Breeze, 149, 299)] {
            let course = Extremes { ruleset, pattern: 0b000110 };
            let gap_top = |index: usize| course.gap_tops(8)[index];
            assert_eq!([0, 1, 2, 3, 6, 7].map(gap_top), [high, low, low, high, high, low]);
            assert_eq!(course.name(), "high-low-low-high-high-high");
        }
    }
}
