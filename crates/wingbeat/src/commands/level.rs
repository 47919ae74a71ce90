//! `wingbeat level`

use std::io::{self, Write};

use anyhow::Result;
use serde::Serialize;
use wingbeat_journey::{KnownLevel, LevelId, WORLDS};
use wingbeat_sim::{Effort, Level, solve_level};

use super::level_source::{LevelSource, parse_id};
use super::summary::{earnings, ensure_finished, seconds};
use crate::progress::spinner;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// List the Journey's levels
    List {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Print the file of one of the Journey's levels, or of a day's
    Show {
        /// From 1-1 to 5-6, daily-N, or daily for today's
        #[arg(value_parser = parse_id)]
        id: KnownLevel,
    },
    /// Make up a level, and print its file
    Generate {
        /// The same seed and difficulty always give the same level
        #[arg(long, value_name = "N")]
        seed: u64,
        /// From 1 to 7
        #[arg(long, value_name = "D", value_parser = clap::value_parser!(u8).range(1..=7))]
        difficulty: u8,
    },
    /// Check that a level's file is valid, and that the autopilot can finish it
    Check {
        /// The file, or - to read standard input
        file: LevelSource,
    },
}

#[derive(Serialize)]
struct Row {
    id: String,
    world: &'static str,
    revision: usize,
    seconds: f64,
    par: u32,
    berries: usize,
}

pub fn run(args: Args) -> Result<()> {
    let rows = || LevelId::all().map(Row::of).collect::<Vec<_>>();
    let text = match args.action {
        Action::List { json: true } => serde_json::to_string(&rows())? + "\n",
        Action::List { json: false } => table(&rows()),
        Action::Show { id: KnownLevel::Journey(id) } => id.file().to_owned(),
        Action::Show { id } => file_of(&id.level()),
        Action::Generate { seed, difficulty } => file_of(&Level::generate(seed, difficulty)),
        Action::Check { file } => check(&file)?,
    };
    Ok(write!(io::stdout(), "{text}")?)
}

fn file_of(generated: &Level) -> String {
    generated.blueprint().expect("it has a finish line").to_string()
}

fn check(file: &LevelSource) -> Result<String> {
    let level = file.read()?;
    let _spinner = spinner("The autopilot is flying");
    let end = solve_level(&level, Effort::Bounded).fly();
    ensure_finished(&end)?;
    let (seconds, earnings) = (seconds(&end), earnings(&end));
    Ok(format!("Valid level of {seconds:.1} s. The autopilot finished with {earnings}.\n"))
}

fn table(rows: &[Row]) -> String {
    let lines = rows.iter().map(|Row { id, world, revision, seconds, par, berries }| {
        format!("{id}  {world:<10} {revision:>8} {seconds:>8.1} {par:>4} {berries:>8}\n")
    });
    format!("id   world      revision  seconds  par  berries\n{}", lines.collect::<String>())
}

impl Row {
    fn of(id: LevelId) -> Row {
        let level = id.level();
        Row {
            id: id.to_string(),
            world: WORLDS[id.world()],
            revision: id.revision(),
            seconds: seconds(&id.three_star_run().fly()),
            par: level.par().unwrap_or_default(),
            berries: level.berries().len(),
        }
    }
}
