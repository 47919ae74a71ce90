//! `wingbeat fairness`

use std::fmt::Display;
use std::io::{self, Write};

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use wingbeat_sim::{Course, Rules, Ruleset, Seeded, solve_course};

/// Every way of choosing the highest or the lowest gap for this many pipes is flown, repeated.
const PATTERN_LEN: u32 = 6;
const PATTERNS: u32 = 1 << PATTERN_LEN;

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

/// A course of only the highest and the lowest gaps: a set bit is a low one.
#[derive(Clone, Copy)]
struct Extremes(u32);

impl Course for Extremes {
    fn gap_top(&self, rules: &Rules, index: u32) -> Option<i32> {
        Some(if self.is_low(index) { rules.lowest_gap_top } else { rules.highest_gap_top })
    }
}

impl Extremes {
    fn is_low(self, index: u32) -> bool {
        self.0 >> (index % PATTERN_LEN) & 1 == 1
    }

    fn name(self) -> String {
        let gaps = (0..PATTERN_LEN).map(|index| if self.is_low(index) { "low" } else { "high" });
        gaps.collect::<Vec<_>>().join("-")
    }
}

pub fn run(Args { seeds, pipes }: Args) -> Result<()> {
    let courses = (u64::from(seeds) + u64::from(PATTERNS)) * Ruleset::ALL.len() as u64;
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} courses, {eta} left")?;
    let progress = ProgressBar::new(courses).with_style(style);

    let mut failed = 0;
    for ruleset in Ruleset::ALL {
        let trial = Trial { ruleset, pipes, progress: &progress };
        failed += trial.fly_all("seeds", seeds, |seed| (Seeded(seed.into()), seed))?;
        failed += trial.fly_all("worst-case patterns", PATTERNS, |bits| {
            (Extremes(bits), Extremes(bits).name())
        })?;
    }
    progress.finish_and_clear();
    ensure!(failed == 0, "the autopilot could not pass {failed} of {courses} courses");
    Ok(())
}

struct Trial<'a> {
    ruleset: Ruleset,
    pipes: u32,
    progress: &'a ProgressBar,
}

impl Trial<'_> {
    /// Flies `count` named courses, prints how they went, and returns how many failed.
    fn fly_all<C: Course, Name: Display>(
        &self,
        kind: &str,
        count: u32,
        course: impl Fn(u32) -> (C, Name) + Sync,
    ) -> Result<usize> {
        let Trial { ruleset, pipes, progress } = self;
        let failure = |number| {
            let (course, name) = course(number);
            // A classic pipe scores while the bird is still inside it.
            let outcome = solve_course(*ruleset, course, pipes + 1);
            progress.inc(1);
            outcome.err().map(|error| format!("  {name}: {error}\n"))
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
        let failed = trial.fly_all("courses", 2, |number| (courses[number as usize], number));
        assert_eq!(failed.unwrap(), 1);
    }

    #[test]
    fn a_pattern_repeats_the_highest_and_lowest_gaps() {
        let gap_top = |index| Extremes(0b000110).gap_top(Ruleset::Drift.rules(), index).unwrap();
        assert_eq!([0, 1, 2, 3, 6, 7].map(gap_top), [85, 247, 247, 85, 85, 247]);
        assert_eq!(Extremes(0b000110).name(), "high-low-low-high-high-high");
    }
}
