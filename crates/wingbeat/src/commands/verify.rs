//! `wingbeat verify`

use std::io::{self, Write};

use anyhow::{Context, Result};
use serde::Serialize;
use wingbeat_journey::KnownLevel;
use wingbeat_sim::{MAX_LINK_LEN, Replay, Ruleset, World};

use super::input::read_text;
use super::summary::{earnings, seconds};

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
    seed: Option<u64>,
    /// JavaScript rounds a number above 2⁵³, and leaves a string as it is.
    seed_string: Option<String>,
    level: Option<String>,
    score: u32,
    ticks: u32,
    practice: bool,
    finished: bool,
    stars: u32,
    flaps: &'a [u32],
}

pub fn run(args: Args) -> Result<()> {
    let text = match args.code_or_link.as_str() {
        "-" => read_text(io::stdin(), MAX_LINK_LEN).context("can't read standard input")?,
        _ => args.code_or_link,
    };
    let (replay, end) = Replay::verify(&text)?;
    let line = if args.json { in_json(&replay, &end)? } else { in_words(&replay, &end) };
    Ok(writeln!(io::stdout(), "{line}")?)
}

fn in_json(replay: &Replay, end: &World) -> serde_json::Result<String> {
    let seed = replay.level.seed();
    serde_json::to_string(&Report {
        rules: replay.level.physics(),
        seed,
        seed_string: seed.map(|seed| seed.to_string()),
        level: KnownLevel::of(&replay.level).map(|id| id.to_string()),
        score: end.score(),
        ticks: end.tick(),
        practice: replay.practice,
        finished: end.has_finished(),
        stars: end.stars().count(),
        flaps: &replay.flaps,
    })
}

fn in_words(replay: &Replay, end: &World) -> String {
    let kind = if replay.practice { "practice run" } else { "run" };
    let result = format!("score {} in {:.1} s ({} ticks)", end.score(), seconds(end), end.tick());
    if let Some(seed) = replay.level.seed() {
        return format!("Valid {} {kind} on seed {seed}: {result}.", replay.level.physics());
    }
    let level = KnownLevel::of(&replay.level)
        .map_or("a level outside the Journey".into(), |id| format!("level {id}"));
    let ending = if end.has_finished() {
        format!("finished with {}", earnings(end))
    } else {
        "crashed".into()
    };
    format!("Valid {kind} on {level}: {result}, {ending}.")
}
