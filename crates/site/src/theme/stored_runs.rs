//! The autopilot's runs on a theme's levels, kept so that each start need not search for them again.
//! The file has a replay code on each line, and each code has its own version.

use std::fs;
use std::path::Path;

use wingbeat_sim::Replay;

use super::folder::{companion, write_anew};
use super::model::Theme;

const RUNS_FILE: &str = "autopilot-runs.txt";
const MAX_BYTES: u64 = 4 << 20;

/// Gives none if the file is missing or damaged, since they can be found again.
pub fn read(theme: &Path) -> Vec<Replay> {
    text(theme).lines().filter_map(|code| Replay::from_code(code).ok()).collect()
}

fn text(theme: &Path) -> String {
    let file = companion(theme, RUNS_FILE);
    let is_small = fs::metadata(&file).is_ok_and(|it| it.is_file() && it.len() <= MAX_BYTES);
    is_small.then(|| fs::read_to_string(file).ok()).flatten().unwrap_or_default()
}

impl Theme {
    /// Stores its levels' runs for the next [`Theme::load`] of `path`. Where they can't be written,
    /// that load is only slower.
    pub fn store_runs(&self, path: &Path) {
        let codes: String = self.levels.iter().map(|level| level.run.to_code() + "\n").collect();
        if !codes.is_empty() && codes != text(path) {
            _ = write_anew(&companion(path, RUNS_FILE), &codes);
        }
    }
}
