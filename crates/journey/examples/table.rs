//! Prints each level file's length and par, and the share of the model's runs that finish it.
//!
//! `cargo run -p wingbeat-journey --example table`

use wingbeat_difficulty::Pilot;
use wingbeat_journey::LevelId;
use wingbeat_sim::{Effort, Level, LevelError, solve_level};

fn main() -> Result<(), LevelError> {
    println!("level  seconds  par  70 ms  50 ms  30 ms");
    for id in LevelId::all() {
        let level: Level = id.file().parse()?;
        let end = solve_level(&level, Effort::Bounded).fly();
        let seconds = end.rules().millis(end.tick()) / 1000;
        print!("{id}    {seconds:7}  {:3}", level.par().unwrap_or_default());
        for error_ms in [70.0, 50.0, 30.0] {
            let report = Pilot { error_ms, runs: 1000, seed: 1 }.on_level(&level);
            print!("  {:4.0}%", 100.0 * report.finished);
        }
        println!();
    }
    Ok(())
}
