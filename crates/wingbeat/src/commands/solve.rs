//! `wingbeat solve`

use std::io::{self, Write};

use anyhow::Result;
use wingbeat_sim::{Ruleset, solve};

#[derive(clap::Args)]
pub struct Args {
    /// The ruleset: classic or drift
    #[arg(long, value_name = "R", default_value_t)]
    rules: Ruleset,
    /// The seed of the course
    #[arg(long, value_name = "N")]
    seed: u64,
    /// The score to reach before crashing
    #[arg(long, value_name = "K")]
    pipes: u32,
}

pub fn run(args: Args) -> Result<()> {
    let replay = solve(args.rules, args.seed, args.pipes)?;
    Ok(writeln!(io::stdout(), "{}", replay.to_code())?)
}
