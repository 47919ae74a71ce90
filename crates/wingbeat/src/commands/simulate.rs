//! `wingbeat simulate`

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use wingbeat_sim::{PIXEL, Ruleset, trace};

use super::input::read_text;
use crate::progress::spinner;

/// Both are well above a run of a day.
const MAX_INPUT_BYTES: usize = 16_000_000;
const MAX_TRACE_TICKS: u32 = 20_000_000;

const EXAMPLE: &str =
    r#"{"rules": "classic", "gap_tops": [150, 200], "flap_ticks": [0, 80], "ticks": 400}"#;

#[derive(clap::Args)]
#[command(after_help = format!(
    "The input is JSON of at most {MAX_INPUT_BYTES} bytes and {MAX_TRACE_TICKS} ticks:\n  {EXAMPLE}\n\
     Under breeze, every gap has the height of its narrowest."
))]
pub struct Args {
    /// The run to trace [default: standard input]
    file: Option<PathBuf>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with rules, gap_tops, flap_ticks and ticks")]
struct Input {
    rules: Ruleset,
    gap_tops: Vec<i32>,
    flap_ticks: BTreeSet<u32>,
    ticks: u32,
}

pub fn run(args: Args) -> Result<()> {
    let input = match args.file.filter(|path| path != Path::new("-")) {
        Some(path) => File::open(&path)
            .map_err(anyhow::Error::from)
            .and_then(read_input)
            .with_context(|| format!("can't read {path:?}"))?,
        None => read_input(io::stdin()).context("can't read standard input")?,
    };
    // On a terminal the trace itself shows progress, and a spinner would garble it.
    let _spinner = (!io::stdout().is_terminal()).then(|| spinner("Tracing"));
    write_trace(&input, BufWriter::new(io::stdout().lock())).context("can't write the trace")
}

fn read_input(source: impl io::Read) -> Result<Input> {
    let text = read_text(source, MAX_INPUT_BYTES)?;
    ensure!(!text.trim().is_empty(), "it is empty; a run looks like {EXAMPLE}");
    let mut json = serde_json::Deserializer::from_str(&text);
    let input: Input =
        serde_path_to_error::deserialize(&mut json).context("it is not a run in JSON")?;
    json.end()?;
    ensure!(input.ticks <= MAX_TRACE_TICKS, "ticks: the limit is {MAX_TRACE_TICKS}");
    Ok(input)
}

/// Writes as it flies, since the trace of a long run is far larger than its input.
fn write_trace(input: &Input, mut out: impl Write) -> io::Result<()> {
    let points = trace(input.rules, &input.gap_tops, |it| input.flap_ticks.contains(&it.tick));
    let (mut score, mut crash_tick) = (0, None);
    write!(out, r#"{{"y":["#)?;
    for point in points.take(input.ticks as usize) {
        let separator = if point.tick == 1 { "" } else { "," };
        write!(out, "{separator}{}", point.y as f64 / PIXEL as f64)?;
        (score, crash_tick) = (point.score, point.crash.map(|_| point.tick));
    }
    let crash_tick = serde_json::json!(crash_tick);
    writeln!(out, r#"],"score":{score},"crash_tick":{crash_tick}}}"#)?;
    out.flush()
}
