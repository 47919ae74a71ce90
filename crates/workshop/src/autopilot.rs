//! The autopilot's flight over a course in the making.

use anyhow::Result;
use wingbeat_draft::AutopilotReport;
use wingbeat_sim::{Blueprint, LevelWorld, PIXEL, TICKS_PER_FRAME, solve_level};

/// With the most stars that it can earn otherwise.
pub fn fewest_flaps(blueprint: &Blueprint) -> Result<u16> {
    let mut blueprint = blueprint.clone();
    // The autopilot saves flaps only until it is within par.
    blueprint.par = 1;
    Ok(solve_level(&blueprint.build()?).fly().flaps() as u16)
}

pub fn check(blueprint: &Blueprint) -> Result<AutopilotReport> {
    let level = &blueprint.build()?;
    let (flaps, mut world) = (solve_level(level).flaps, LevelWorld::new(level.clone()));
    let middle = |world: &LevelWorld| {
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
