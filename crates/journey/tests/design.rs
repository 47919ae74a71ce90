//! What every level of the Journey has in common.

use wingbeat_journey::{LevelId, WORLDS};
use wingbeat_sim::{PIXEL, Ruleset, World};

#[test]
fn each_takes_15_to_45_seconds() {
    for id in LevelId::all() {
        let end = id.three_star_run().fly();
        let millis = end.rules().millis(end.tick());
        assert!((15_000..=45_000).contains(&millis), "{id} takes {millis} ms");
    }
}

#[test]
fn each_has_its_worlds_scenery_a_known_sky_and_breeze_physics() {
    for id in LevelId::all() {
        let level = id.level();
        assert_eq!(level.scenery(), WORLDS[id.world()], "{id}");
        assert!(["dawn", "day", "dusk", "night"].contains(&level.sky()), "{id}");
        assert_eq!(level.physics(), Ruleset::Breeze, "{id}");
    }
}

#[test]
fn each_has_a_few_berries() {
    for id in LevelId::all() {
        assert!((3..=12).contains(&id.level().berries().len()), "{id}");
    }
}

#[test]
fn each_par_leaves_flaps_to_spare() {
    for id in LevelId::all() {
        let spare = id.level().par().unwrap() - id.three_star_run().fly().flaps();
        assert!((3..=6).contains(&spare), "{id} leaves {spare}");
    }
}

#[test]
fn each_stored_run_stays_on_screen() {
    for id in LevelId::all() {
        let mut world = World::on_level(id.level());
        while !world.is_over() {
            world.step(world.is_due_to_flap(&id.three_star_run().flaps));
            assert!(world.y() > 20 * PIXEL, "{id} at tick {}", world.tick());
        }
    }
}
