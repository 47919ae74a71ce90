//! Prints how the model fares on a year of the days' levels, for each difficulty.
//!
//! `cargo run --release -p wingbeat-journey --example days`

use wingbeat_difficulty::Pilot;
use wingbeat_journey::DailyId;

fn main() {
    println!("difficulty  median at 70 ms  median at 30 ms  least at 30 ms");
    for difficulty in wingbeat_sim::DIFFICULTIES {
        let [clumsy, practised] = [70.0, 30.0].map(|error_ms| {
            let pilot = Pilot { error_ms, runs: 200, seed: 1 };
            let year = (1..=364).filter_map(DailyId::numbered);
            let days = year.filter(|id| id.difficulty() == difficulty);
            let mut percents =
                Vec::from_iter(days.map(|id| 100.0 * pilot.on_level(&id.level()).finished));
            percents.sort_by(f64::total_cmp);
            percents
        });
        println!(
            "{difficulty:10} {:15.1}% {:15.1}% {:14.1}%",
            clumsy[26], practised[26], practised[0]
        );
    }
}
