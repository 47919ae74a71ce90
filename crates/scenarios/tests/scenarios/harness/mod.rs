mod device;
mod server;
mod tab;

pub use device::{DAY, Device, NOON, TODAY};
pub use server::HOST_KEY;
pub use tab::{AHEAD, PAGE, SIGHT, Tab, english};
use wingbeat_sim::{Replay, Ruleset, solve};

pub const TICK: f64 = 1000.0 / 120.0;

pub fn run_of(pipes: u32) -> Replay {
    solve(Ruleset::Classic, 42, pipes).unwrap()
}

/// A tab whose bird has just taken off.
pub fn flying() -> Tab {
    let mut tab = Tab::new();
    tab.press();
    tab.press();
    tab
}
