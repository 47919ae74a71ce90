use crate::autopilot::assert_at_most_six_flaps_a_second;
use crate::{EVERY_MECHANIC, level_with};
use wingbeat_sim::{
    Autopilot, Effort, Level, Obstacle, PIXEL, Replay, Ruleset, SolveError, World, solve,
    solve_course, solve_level, trace,
};

#[test]
fn a_solved_breeze_run_scores_exactly_what_was_asked() {
    let short = (0..60).map(|seed| (seed, seed as u32 % 6));
    for (seed, pipes) in short.chain([(60, 30), (61, 100)]) {
        let replay = solve(Ruleset::Breeze, seed, pipes).unwrap();
        assert_eq!(replay.fly().score(), pipes);
        assert_at_most_six_flaps_a_second(Ruleset::Breeze, &replay.flaps);
        assert_eq!(Replay::from_code(&replay.to_code()), Ok(replay));
    }
    let too_many = solve(Ruleset::Breeze, 1, u32::MAX);
    assert!(matches!(too_many, Err(SolveError::TooManyPipes { .. })));
}

#[test]
fn a_solved_run_is_always_the_same() {
    assert_eq!(solve(Ruleset::Classic, 42, 4).unwrap().to_code(), "WAQEqKIBIIBhAYEBw9ayz0QA9z");
}

#[test]
fn a_listed_course_is_solved_under_breeze() {
    let gap_tops: &[i32] = &[150, 250, 440];
    let flaps = solve_course(Ruleset::Breeze, gap_tops, 2).unwrap();
    let end = trace(Ruleset::Breeze, gap_tops, |point| flaps.contains(&point.tick)).last();
    assert_eq!(end.unwrap().score, 2);
    let too_far = solve_course(Ruleset::Breeze, gap_tops, 3);
    assert_eq!(too_far, Err(SolveError::Stuck { score: 2 }));
}

#[test]
fn it_earns_three_stars_among_every_mechanic() {
    let replay = solve_level(&EVERY_MECHANIC.parse().unwrap(), Effort::Bounded);
    assert_eq!((replay.fly().stars().count(), replay.fly().berries()), (3, 3));
    assert_at_most_six_flaps_a_second(Ruleset::Breeze, &replay.flaps);
}

#[test]
fn it_goes_out_of_its_way_for_a_berry_but_not_into_a_wall() {
    let level = level_with(
        "{ berry = 500, y = 400 }, { berry = 800, y = 30 },
         { pipe = 1100, gap = [100, 250] }, { berry = 1135, y = 400 }",
    );
    let end = solve_level(&level, Effort::Bounded).fly();
    assert_eq!([0, 1, 2].map(|index| end.has_berry(index)), [true, true, false]);
    assert!(end.has_finished());
}

#[test]
fn it_flaps_more_sparingly_to_make_par() {
    let with_par = |par: u32| {
        let course = "{ pipe = 400, gap = [100, 200] }, { pipe = 700, gap = [250, 350] }";
        let text = format!("par = {par}\nfinish = 1000\ncourse = [{course}]");
        let end = solve_level(&text.parse().unwrap(), Effort::Bounded).fly();
        (end.flaps(), end.stars().count())
    };
    assert_eq!([10, 9, 8].map(with_par), [(10, 3), (9, 3), (9, 2)]);
}

#[test]
fn a_run_on_a_level_without_a_way_through_ends_at_what_blocks_it() {
    let level = level_with("{ pipe = 500, gap = [100, 300] }, { pipe = 1600, gap = [200, 220] }");
    let end = solve_level(&level, Effort::Bounded).fly();
    assert_eq!((end.crash(), end.score()), (Some(Obstacle::Pipe), 1));
    assert_eq!(end.hurtbox().right / PIXEL, 1601);
}

#[test]
fn on_an_endless_level_it_only_takes_off() {
    assert_eq!(solve_level(&Level::endless(Ruleset::Breeze, 1), Effort::Bounded).flaps, [0]);
}

#[test]
fn it_flies_a_level_on_a_frame_budget_without_allocating() {
    let mut world = World::on_level(EVERY_MECHANIC.parse().unwrap());
    let mut pilot = Autopilot::new(&world);
    let memory = allocation_counter::measure(|| {
        while !world.is_over() {
            pilot.think(Autopilot::FRAME_BUDGET);
            for _ in 0..4 {
                world.step(pilot.flap_now(&world));
            }
        }
    });
    assert_eq!((world.stars().count(), memory.count_total), (3, 0));
}

/// Five minutes of swaying, narrow gaps, which is too long to search in full within the budget.
fn marathon(last_gap: [u16; 2]) -> Level {
    let pipes = (0..100).map(|place| {
        let (x, top) = (500 + 290 * place, 40 + place * 97 % 230);
        let (gap, to) = ([top, top + 96], [top + 20, top + 116]);
        format!("{{ pipe = {x}, gap = {gap:?}, to = {to:?}, every = 400 }},")
    });
    let rest = format!(
        "{{ slow = 300, length = 29700, percent = 20 }}, {{ pipe = 29800, gap = {last_gap:?} }}"
    );
    let course = String::from_iter(pipes) + &rest;
    format!("par = 2000\nfinish = 30000\ncourse = [{course}]").parse().unwrap()
}

#[test]
fn a_narrowed_search_finishes_a_long_level_or_finds_what_blocks_it() {
    let replay = solve_level(&marathon([200, 300]), Effort::Bounded);
    assert_eq!(replay.fly().stars().count(), 3);
    assert_at_most_six_flaps_a_second(Ruleset::Breeze, &replay.flaps);

    let end = solve_level(&marathon([200, 220]), Effort::Bounded).fly();
    assert_eq!((end.crash(), end.score()), (Some(Obstacle::Pipe), 100));
}

#[test]
fn a_level_of_the_usual_length_is_searched_in_full() {
    let level = EVERY_MECHANIC.replace("par = 60", "par = 1").parse().unwrap();
    assert_eq!(solve_level(&level, Effort::Bounded), solve_level(&level, Effort::Full));
}
