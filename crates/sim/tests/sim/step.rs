use serde::Deserialize;
use wingbeat_sim::{Length, Obstacle, PIXEL, Ruleset, TracePoint, World, trace};

#[derive(Deserialize)]
struct Vector {
    name: String,
    input: Input,
    expect: Outcome,
}

#[derive(Deserialize)]
struct Input {
    rules: Ruleset,
    gap_tops: Vec<i32>,
    flap_ticks: Vec<u32>,
    ticks: u32,
}

#[derive(Debug, Deserialize, PartialEq)]
struct Outcome {
    score: u32,
    crash_tick: Option<u32>,
    y_every_4th_tick: Vec<f64>,
}

#[test]
fn every_vector_holds() {
    let vectors: Vec<Vector> =
        serde_json::from_str(include_str!("../fixtures/rules.json")).unwrap();
    assert_eq!(vectors.len(), 17);
    for Vector { name, input, expect } in vectors {
        let flaps_at = |point: TracePoint| input.flap_ticks.contains(&point.tick);
        let run = trace(input.rules, &input.gap_tops, flaps_at).take(input.ticks as usize);
        let points: Vec<_> = run.collect();
        let every_4th = points.iter().filter(|point| point.tick.is_multiple_of(4));
        let y_every_4th_tick = every_4th.map(|point| point.y as f64 / PIXEL as f64).collect();
        let &TracePoint { score, crash, tick, .. } = points.last().unwrap();
        let crash_tick = crash.map(|_| tick);
        assert_eq!(Outcome { score, crash_tick, y_every_4th_tick }, expect, "{name}");
    }
}

fn hurtbox_bottom(ruleset: Ruleset, point: TracePoint) -> Length {
    point.y + ruleset.rules().bird_height - ruleset.rules().hurtbox_inset_y
}

#[test]
fn each_pipe_of_a_whole_day_scores_once_and_on_time() {
    for (ruleset, pipes_in_a_day) in [(Ruleset::Classic, 63_428), (Ruleset::Drift, 43_198)] {
        let rules = ruleset.rules();
        let gap_tops = vec![150; 64_000];
        let is_low = |point| hurtbox_bottom(ruleset, point) > 240 * PIXEL;
        let mut points = 0;
        for point in trace(ruleset, &gap_tops, is_low).take(rules.ticks_in(24 * 3_600_000) as usize)
        {
            let flown = Length::from(point.tick) * rules.scroll_speed / 4;
            let left = rules.first_pipe_x + Length::from(points) * rules.pipe_spacing - flown;
            points += u32::from(left < rules.score_line);
            assert_eq!((point.score, point.crash), (points, None));
        }
        assert_eq!(points, pipes_in_a_day);
    }
}

fn crash_of(ruleset: Ruleset, flap: bool) -> World {
    let mut world = World::new(ruleset, 1);
    while world.step(flap).crash.is_none() {}
    world
}

#[test]
fn a_crash_names_what_was_hit() {
    assert_eq!(crash_of(Ruleset::Classic, false).crash(), Some(Obstacle::Ground));
    assert_eq!(crash_of(Ruleset::Drift, true).crash(), Some(Obstacle::Ceiling));
    let above_the_field = crash_of(Ruleset::Classic, true);
    assert!(above_the_field.hurtbox().bottom < 0);
    assert_eq!(above_the_field.crash(), Some(Obstacle::Pipe));
}

#[test]
fn a_crashed_world_stays_as_it_is() {
    let crashed = crash_of(Ruleset::Classic, false);
    let mut world = crashed.clone();
    assert_eq!(world.step(true), Default::default());
    assert_eq!(world, crashed);
}

#[test]
fn edges_that_only_touch_do_not_overlap() {
    // Over this pipe, the flight's hurtbox reaches up to exactly y = 139.
    let score_through = |gap_top: i32| {
        let flaps_at = |point: TracePoint| point.tick.is_multiple_of(84);
        let end = trace(Ruleset::Classic, &[gap_top], flaps_at).take(300).last().unwrap();
        (end.score, end.crash)
    };
    assert_eq!(score_through(139), (1, None));
    assert_eq!(score_through(140).1, Some(Obstacle::Pipe));
}

#[test]
fn a_pipe_scores_also_on_the_tick_of_a_crash() {
    // Some last flap in this gap brings the bird to the ground just as the pipe scores.
    let low_gap: &[i32] = &[330];
    let mut flights = (0..80).flat_map(|early| (550..690).map(move |last| (early, last)));
    let both_at_once = flights.any(|(early_flap, last_flap)| {
        let flaps_at = |point: TracePoint| {
            let is_low = hurtbox_bottom(Ruleset::Drift, point) > 410 * PIXEL;
            is_low && point.tick < last_flap || [early_flap, last_flap].contains(&point.tick)
        };
        let first_point = trace(Ruleset::Drift, low_gap, flaps_at).find(|point| point.score == 1);
        first_point.is_some_and(|point| point.crash.is_some())
    });
    assert!(both_at_once);
}
