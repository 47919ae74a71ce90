//! The autopilot's flight over a course in the making.

use wingbeat_draft::AutopilotReport;
use wingbeat_sim::{Level, LevelWorld, PIXEL, TICKS_PER_FRAME, solve_level};

pub fn check(level: &Level) -> AutopilotReport {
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
    AutopilotReport {
        path,
        has_finished: world.has_finished(),
        flaps: world.flaps() as u16,
        missed_berries: level.berries().len() as u32 - world.berries(),
    }
}
