//! `wingbeat solve`

use std::io::{self, Write};

use anyhow::{Result, ensure};
use wingbeat_sim::{Effort, Replay, Ruleset, solve, solve_level};

use super::level_source::LevelSource;
use super::summary::{earnings, ensure_finished};
use crate::progress::spinner;

const FLYING: &str = "The autopilot is flying";

#[derive(clap::Args)]
pub struct Args {
    /// The ruleset: classic, drift or breeze
    #[arg(long, value_name = "R", default_value_t)]
    rules: Ruleset,
    /// The seed of the course
    #[arg(long, value_name = "N", required_unless_present = "level")]
    seed: Option<u64>,
    /// The score to reach before crashing
    #[arg(long, value_name = "K", required_unless_present = "level")]
    pipes: Option<u32>,
    /// Earn three stars on a level instead: 1-1 to 5-6, daily-N, a file, or - to read standard input
    #[arg(long, value_name = "ID_OR_FILE", conflicts_with_all = ["rules", "seed", "pipes"])]
    level: Option<LevelSource>,
}

pub fn run(args: Args) -> Result<()> {
    let replay = match (args.level, args.seed.zip(args.pipes)) {
        (Some(source), _) => three_star_run(&source)?,
        (None, Some((seed, pipes))) => {
            let _spinner = spinner(FLYING);
            solve(args.rules, seed, pipes)?
        }
        (None, None) => unreachable!("clap requires a level, or a seed and pipes"),
    };
    Ok(writeln!(io::stdout(), "{}", replay.to_code())?)
}

fn three_star_run(source: &LevelSource) -> Result<Replay> {
    if let LevelSource::Known(id) = source {
        return Ok(id.three_star_run());
    }
    let level = source.read()?;
    let _spinner = spinner(FLYING);
    let replay = solve_level(&level, Effort::Full);
    let end = replay.fly();
    ensure_finished(&end)?;
    ensure!(
        end.stars().count() == 3,
        "the autopilot found no three-star run: its best has {}",
        earnings(&end)
    );
    Ok(replay)
}
