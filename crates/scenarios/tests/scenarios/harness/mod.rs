mod device;
mod server;
mod tab;

pub use device::{DAY, Device, NOON, TODAY};
pub use server::folder::empty_folder;
use std::{collections::BTreeMap, sync::Mutex};
pub use tab::{AHEAD, PAGE, SIGHT, Tab, english};
use wingbeat_sim::{Replay, Ruleset, solve};

pub const TICK: f64 = 1000.0 / 120.0;

pub fn run_of(pipes: u32) -> Replay {
    solved(Ruleset::Classic, 42, pipes)
}

/// The autopilot's search is slow, and most tests fly the same few courses.
fn solved(ruleset: Ruleset, seed: u64, pipes: u32) -> Replay {
    static RUNS: Mutex<BTreeMap<(u8, u64, u32), Replay>> = Mutex::new(BTreeMap::new());
    let key = (ruleset as u8, seed, pipes);
    if let Some(run) = RUNS.lock().unwrap().get(&key) {
        return run.clone();
    }
    let run = solve(ruleset, seed, pipes).unwrap();
    RUNS.lock().unwrap().insert(key, run.clone());
    run
}

/// A tab whose bird has just taken off.
pub fn flying() -> Tab {
    let mut tab = Tab::new();
    tab.press();
    tab.press();
    tab
}
