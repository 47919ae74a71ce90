//! The autopilot's flight over a course in the making.

use anyhow::Result;
use wingbeat_draft::AutopilotReport;
use wingbeat_sim::{Blueprint, Effort, PIXEL, TICKS_PER_FRAME, World, solve_level};

/// With the most stars that it can earn otherwise. On a very long course it may find no run.
pub fn fewest_flaps(blueprint: &Blueprint) -> Result<Option<u16>> {
    let mut blueprint = blueprint.clone();
    // The autopilot saves flaps only until it is within par.
    blueprint.par = 1;
    let end = solve_level(&blueprint.build()?, Effort::Bounded).fly();
    Ok(end.has_finished().then(|| end.flaps() as u16))
}

pub fn check(blueprint: &Blueprint) -> Result<AutopilotReport> {
    let level = &blueprint.build()?;
    // As a theme does, so that no course is called stuck that a Journey would take.
    let quick = Some(solve_level(level, Effort::Bounded)).filter(|run| run.fly().has_finished());
    let run = quick.unwrap_or_else(|| solve_level(level, Effort::Full));
    let (flaps, mut world) = (run.flaps, World::on_level(level.clone()));
    let middle = |world: &World| {
        let bird = world.hurtbox();
        [bird.left + bird.right, bird.top + bird.bottom].map(|twice| (twice / 2 / PIXEL) as i32)
    };
    let mut path = vec![middle(&world)];
    while !world.is_over() {
        world.advance_to(world.tick() + 2 * TICKS_PER_FRAME, &flaps);
        path.push(middle(&world));
    }
    Ok(AutopilotReport {
        path,
        has_finished: world.has_finished(),
        flaps: world.flaps() as u16,
        missed_berries: level.berries().len() as u32 - world.berries(),
    })
}
