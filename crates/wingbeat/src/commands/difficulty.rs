//! `wingbeat difficulty`

use std::io::{self, Write};

use anyhow::Result;
use clap::{ArgGroup, value_parser};
use indicatif::ProgressIterator;
use wingbeat_difficulty::{Pilot, Report, SCORE_CAP};
use wingbeat_sim::{Level, Ruleset};

use super::level_source::LevelSource;
use crate::progress;

const MAX_ERROR_MS: f64 = 1000.0;
const MAX_RUNS: i64 = 10_000;

#[derive(clap::Args)]
#[command(group = ArgGroup::new("course").required(true))]
#[command(after_help = format!(
    "The player is a model: no person was measured. --error is at most {MAX_ERROR_MS}, --runs at \
     most {MAX_RUNS},\nand a run stops at a score of {SCORE_CAP}."
))]
pub struct Args {
    /// The ruleset: classic, drift or breeze
    #[arg(long, value_name = "R", group = "course")]
    rules: Option<Ruleset>,
    /// The level: 1-1 to 5-6, daily-N, a file, or - to read standard input
    #[arg(long, value_name = "ID_OR_FILE", group = "course")]
    level: Option<LevelSource>,
    /// The standard deviation of each press from the moment that was meant, in milliseconds
    #[arg(long, value_name = "MS", value_parser = parse_error, allow_negative_numbers = true)]
    error: f64,
    /// How many runs to fly
    #[arg(long, value_name = "N", default_value_t = 1000)]
    #[arg(value_parser = value_parser!(u32).range(1..=MAX_RUNS))]
    runs: u32,
    /// Decides the errors, and the courses of a ruleset
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn parse_error(text: &str) -> Result<f64, String> {
    let millis = text.parse().ok().filter(|millis| (0.0..=MAX_ERROR_MS).contains(millis));
    millis.ok_or(format!("it must be a number from 0 to {MAX_ERROR_MS}"))
}

pub fn run(args: Args) -> Result<()> {
    let pilot = Pilot { error_ms: args.error, runs: args.runs, seed: args.seed };
    let level = args.level.as_ref().map(LevelSource::read).transpose()?;
    let endless = |seed| Level::endless(args.rules.unwrap_or_default(), seed);
    let ends = pilot.fly_each(|seed| level.clone().unwrap_or_else(|| endless(seed)));
    let report = Report::of(ends.progress_with(progress::bar(args.runs.into(), "runs")));
    let line = if args.json { serde_json::to_string(&report)? } else { in_words(&args, &report) };
    Ok(writeln!(io::stdout(), "{line}")?)
}

fn in_words(args: &Args, report: &Report) -> String {
    let percent = |share: f64| format!("{:.1}%", 100.0 * share);
    let finished = args.level.as_ref().map(|_| format!(", {} finished", percent(report.finished)));
    format!(
        "A model with an error of {} ms, in {} runs: median score {}, {} cleared no pipe{}.",
        args.error,
        report.runs,
        report.median,
        percent(report.no_pipe),
        finished.unwrap_or_default(),
    )
}
