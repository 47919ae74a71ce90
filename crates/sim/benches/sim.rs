//! What verifying a run and a frame of the autopilot cost.

use criterion::{BatchSize, Criterion, Throughput, criterion_group, criterion_main};
use std::hint::black_box;
use wingbeat_sim::{
    Autopilot, Effort, Length, Level, Replay, Ruleset, TICKS_PER_FRAME, World, solve, solve_level,
};

/// The code of a run that lasts at least `minutes`.
fn code_lasting(ruleset: Ruleset, minutes: u64) -> String {
    let rules = ruleset.rules();
    let frames = rules.ticks_in(minutes * 60_000) / u64::from(TICKS_PER_FRAME);
    let pipes = frames as Length * rules.scroll_speed / rules.pipe_spacing;
    solve(ruleset, 1, pipes as u32).unwrap().to_code()
}

/// All that `wingbeat verify` does between reading a link and printing its score.
fn verify(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("verify");
    group.sample_size(20);
    for &ruleset in Ruleset::ALL {
        for minutes in [6, 60, 600] {
            let link = format!("https://example.org/#r={}", code_lasting(ruleset, minutes));
            group.throughput(Throughput::Elements(ruleset.rules().ticks_in(minutes * 60_000)));
            group.bench_function(format!("{ruleset}/{minutes} minutes"), |bencher| {
                bencher.iter(|| Replay::verify(black_box(&link)).unwrap().1.score());
            });
        }
    }

    let run = solve_level(
        &include_str!("../tests/fixtures/level-v1.toml").parse().unwrap(),
        Effort::Bounded,
    );
    let link = format!("https://example.org/#r={}", run.to_code());
    group.throughput(Throughput::Elements(run.fly().tick().into()));
    group.bench_function("a level with every mechanic", |bencher| {
        bencher.iter(|| Replay::verify(black_box(&link)).unwrap().1.score());
    });
}

/// A frame that spends its whole budget, as those of the first second do.
fn autopilot(criterion: &mut Criterion) {
    let under_way = || {
        let mut pilot = Autopilot::new(&World::new(Ruleset::Classic, 1));
        pilot.think(5 * Autopilot::FRAME_BUDGET);
        pilot
    };
    criterion.bench_function("autopilot/busiest frame", |bencher| {
        let think = |pilot: &mut Autopilot| pilot.think(Autopilot::FRAME_BUDGET);
        bencher.iter_batched_ref(under_way, think, BatchSize::LargeInput);
    });
}

/// Each level is another, at the difficulty whose levels are the longest.
fn generate(criterion: &mut Criterion) {
    let mut seeds = 0..;
    criterion.bench_function("generate a level", |bencher| {
        bencher.iter(|| Level::generate(seeds.next().unwrap(), 7));
    });
}

criterion_group!(benches, verify, autopilot, generate);
criterion_main!(benches);
