use crate::{codes::any_replay, hovering, level_with, record_on, seeded_cases};
use proptest::prelude::*;
use wingbeat_sim::{Level, LinkKind, PIXEL, Recorder, Replay, Ruleset, World, solve};

/// Verifying takes a faster path than a single step does.
fn assert_same_run(replay: Replay) {
    let mut world = World::on_level(replay.level.clone());
    while !world.is_over() {
        world.step(world.is_due_to_flap(&replay.flaps));
        let next = world.next_pipe().unwrap();
        assert_eq!(replay.level.first_pipe_past(world.hurtbox().left), next.index);
    }
    assert_eq!(Replay::verify(&replay.to_code()), Ok((replay, world)));
}

#[test]
fn a_long_run_ends_the_same_tick_by_tick_and_verified() {
    for &ruleset in Ruleset::ALL {
        assert_same_run(solve(ruleset, 11, 30).unwrap());
    }
}

#[test]
fn a_ruleset_is_found_by_its_name() {
    for &ruleset in Ruleset::ALL {
        assert_eq!(ruleset.name().to_uppercase().parse(), Ok(ruleset));
    }
    assert!("gale".parse::<Ruleset>().is_err());
}

#[test]
fn a_bot_sees_where_a_gap_will_be_and_how_strong_the_air_is() {
    let level = level_with(
        "{ fast = 300, length = 200, percent = 35 },
         { pipe = 700, gap = [20, 300], to = [120, 400], every = 310 }",
    );
    assert_eq!(level.zones().next().unwrap().percent, 35);
    let mut world = World::on_level(level);
    let foreseen = world.pipe_on_arrival(0);
    assert_ne!(foreseen, world.pipe(0));
    while world.hurtbox().right <= 700 * PIXEL {
        assert_eq!(world.pipe_on_arrival(0), foreseen);
        assert_eq!(world.step(hovering(&world)).crash, None);
    }
    assert_eq!([world.pipe(0), world.pipe_on_arrival(0)], [foreseen; 2]);
}

#[test]
fn a_recorder_gives_the_link_of_its_run_and_ignores_flaps_after_the_end() {
    let mut run = Recorder::new(Level::endless(Ruleset::Breeze, 3));
    for tick in 0..2000 {
        run.step(tick % 50 == 0);
    }
    let link = run.replay().to_link(LinkKind::Watch, "https://example.org/");
    assert!(link.starts_with("https://example.org/#watch=W"));
    assert_eq!(Replay::verify(&link), Ok((run.replay(), run.world().clone())));
}

#[test]
fn a_run_can_be_followed_in_parts_while_its_flaps_arrive() {
    let replay = record_on(&level_with(""), hovering);
    let mut world = World::on_level(replay.level.clone());
    for tick in (0..2000).step_by(7) {
        let known = replay.flaps.partition_point(|&flap| flap < tick);
        world.advance_to(tick, &replay.flaps[..known]);
        assert_eq!(world.tick(), tick.min(1568));
    }
    assert_eq!(world, replay.fly());
}

#[test]
fn the_take_off_need_not_be_listed() {
    for &ruleset in Ruleset::ALL {
        let level = Level::endless(ruleset, 1);
        let listed = Replay::new(level.clone(), vec![0, 40, 90]);
        let unlisted = Replay::new(level.clone(), vec![40, 90]);
        assert_eq!((unlisted.fly(), unlisted.to_code()), (listed.fly(), listed.to_code()));
        assert_eq!(record_on(&level, |world| world.is_due_to_flap(&unlisted.flaps)), listed);
    }
}

proptest! {
    #![proptest_config(seeded_cases(300))]

    #[test]
    fn any_run_ends_the_same_tick_by_tick_and_verified(replay in any_replay()) {
        assert_same_run(replay);
    }
}

#[test]
fn a_frame_is_four_ticks() {
    let mechanics = wingbeat_sim::solve_level(
        &crate::EVERY_MECHANIC.parse().unwrap(),
        wingbeat_sim::Effort::Bounded,
    );
    let endless = Ruleset::ALL.iter().map(|&ruleset| wingbeat_sim::solve(ruleset, 1, 3).unwrap());
    let generated = (0..60).map(|seed| wingbeat_sim::Replay::generate(seed, 7));
    for (run, slip) in endless.chain([mechanics]).chain(generated).zip((0..).step_by(29)) {
        let mut ticked = World::on_level(run.level.clone());
        let mut framed = ticked.clone();
        while !ticked.is_over() {
            // A flap too many makes some runs crash.
            let flap = run.flaps.contains(&ticked.tick()) || ticked.tick() == 4 * slip;
            (0..4).for_each(|tick| _ = ticked.step(flap && tick == 0));
            framed.step_frame(flap);
            assert_eq!(framed, ticked);
        }
    }
}
