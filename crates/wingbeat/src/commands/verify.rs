//! `wingbeat verify`

use std::io::{self, Write};

use anyhow::{Context, Result};
use serde::Serialize;
use wingbeat_sim::{MAX_LINK_LEN, Replay, Ruleset};

use super::input::read_text;

#[derive(clap::Args)]
pub struct Args {
    /// A replay code, a link that holds one (in quotes), or - to read standard input
    code_or_link: String,
    /// Print JSON, with the tick of each flap
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    rules: Ruleset,
    seed: u64,
    score: u32,
    ticks: u32,
    practice: bool,
    flaps: &'a [u32],
}

pub fn run(args: Args) -> Result<()> {
    let text = match args.code_or_link.as_str() {
        "-" => read_text(io::stdin(), MAX_LINK_LEN).context("can't read standard input")?,
        _ => args.code_or_link,
    };
    let (replay, end) = Replay::verify(&text)?;
    let report = Report {
        rules: replay.ruleset,
        seed: replay.seed,
        score: end.score(),
        ticks: end.tick(),
        practice: replay.practice,
        flaps: &replay.flaps,
    };
    let line = if args.json { serde_json::to_string(&report)? } else { report.in_words() };
    Ok(writeln!(io::stdout(), "{line}")?)
}

impl Report<'_> {
    fn in_words(&self) -> String {
        let Report { rules, seed, score, ticks, .. } = self;
        let kind = if self.practice { "practice run" } else { "run" };
        let seconds = rules.rules().millis(*ticks) as f64 / 1000.0;
        format!(
            "Valid {rules} {kind} on seed {seed}: score {score} in {seconds:.1} s ({ticks} ticks)."
        )
    }
}
