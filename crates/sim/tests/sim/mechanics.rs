//! Each piece of a level, with figures worked out from the rules of Classic.

use crate::{hovering, level_with, record_on};
use wingbeat_sim::{Length, Level, Obstacle, PIXEL, PipeKind, Step, World, ZoneKind};

const SCROLL: Length = 185;
/// The distance at which the bird's middle, at x = 169, is in the middle of a pipe at x = 600.
const MID_PIPE: Length = (600 - 169) * PIXEL + 69 * PIXEL / 2;

/// The first gap's top and bottom in pixels, and whether it moves, this far past [`MID_PIPE`].
fn first_gap(level: &Level, pixels: Length) -> (f64, f64, bool) {
    let pipe = level.pipe(0, MID_PIPE + pixels * PIXEL).unwrap();
    let in_pixels = |length| length as f64 / PIXEL as f64;
    (in_pixels(pipe.gap.top), in_pixels(pipe.gap.bottom), pipe.is_moving)
}

fn hover_through(pieces: &str) -> World {
    record_on(&level_with(pieces), hovering).fly()
}

/// The first tick after which something that starts at `from` is past `x`.
fn tick_past(from: Length, x: Length) -> u32 {
    ((x - from) * PIXEL / SCROLL + 1) as u32
}

fn ticks_with(level: &Level, happened: impl Fn(Step) -> bool) -> Vec<u32> {
    let mut world = World::on_level(level.clone());
    let mut ticks = Vec::new();
    while !world.is_over() {
        if happened(world.step(hovering(&world))) {
            ticks.push(world.tick());
        }
    }
    ticks
}

#[test]
fn a_mover_eases_to_its_other_place_and_back() {
    let level = level_with("{ pipe = 600, gap = [100, 200], to = [200, 400], every = 400 }");
    assert_eq!(level.pipe(0, 0).unwrap().kind, PipeKind::Mover);
    for (pixels, gap) in [
        (0, (100.0, 200.0, false)),
        (50, (115.6, 231.2, true)),
        (100, (150.0, 300.0, true)),
        (200, (200.0, 400.0, false)),
        (350, (115.6, 231.2, true)),
    ] {
        assert_eq!(first_gap(&level, pixels), gap);
        assert_eq!(first_gap(&level, pixels - 400), gap);
    }
}

#[test]
fn the_phase_is_how_much_of_the_trip_is_done_in_the_middle_of_the_pipe() {
    let level =
        level_with("{ pipe = 600, gap = [100, 200], to = [200, 400], every = 400, phase = 25 }");
    assert_eq!(first_gap(&level, 0), (150.0, 300.0, true));
    assert_eq!(first_gap(&level, 100), (200.0, 400.0, false));
}

#[test]
fn a_gate_waits_and_then_snaps() {
    let level = level_with("{ gate = 600, gap = [100, 300], to = [200, 200], every = 400 }");
    assert_eq!(level.pipe(0, 0).unwrap().kind, PipeKind::Gate);
    let (open, half, shut) = ((100.0, 300.0, false), (150.0, 250.0, true), (200.0, 200.0, false));
    let beat = [0, 100, 120, 140, 260, 280, 300].map(|pixels| first_gap(&level, pixels));
    assert_eq!(beat, [open, open, half, shut, shut, half, open]);
}

#[test]
fn a_gate_lets_the_bird_through_only_while_it_is_open() {
    let gate = |phase| {
        hover_through(&format!(
            "{{ gate = 600, gap = [100, 300], to = [200, 200], every = 800, phase = {phase} }}"
        ))
    };
    assert!(gate(0).has_finished());
    assert_eq!((gate(50).crash(), gate(50).tick()), (Some(Obstacle::Pipe), tick_past(187, 600)));
    // It begins to snap as the bird is half way through.
    assert_eq!((gate(25).crash(), gate(25).score()), (Some(Obstacle::Pipe), 1));
}

#[test]
fn a_tunnel_scores_once_and_holds_the_bird_for_its_whole_length() {
    let level = level_with("{ tunnel = 600, length = 500, gap = [100, 300] }");
    assert_eq!(ticks_with(&level, |step| step.scored), [tick_past(146, 600)]);

    let diving_from = |x: Length| {
        let end = record_on(&level, |it| hovering(it) && it.hurtbox().left < x * PIXEL).fly();
        end.crash()
    };
    assert_eq!(diving_from(950), Some(Obstacle::Pipe));
    assert_eq!(diving_from(1100), Some(Obstacle::Ground));
}

#[test]
fn of_two_walls_that_touch_each_counts_while_the_bird_is_in_it() {
    let wide = "{ tunnel = 600, length = 40, gap = [0, 448] }";
    let end = hover_through(&format!("{wide}, {{ pipe = 640, gap = [300, 448] }}"));
    assert_eq!((end.crash(), end.tick()), (Some(Obstacle::Pipe), tick_past(187, 640)));
    assert_eq!(end.next_pipe().unwrap().index, 0);

    let end = hover_through(&format!("{wide}, {{ pipe = 640, gap = [100, 300] }}"));
    assert_eq!((end.has_finished(), end.score()), (true, 2));
}

#[test]
fn the_first_pipe_past_a_place_is_the_first_that_reaches_further() {
    let level = level_with("{ pipe = 600, gap = [0, 9] }, { pipe = 669, gap = [0, 9] }");
    let places = [0, 669 * PIXEL - 1, 669 * PIXEL, 738 * PIXEL];
    assert_eq!(places.map(|x| level.first_pipe_past(x)), [0, 0, 1, 2]);
}

/// How the bird's height, distance and speed change in the frame of a flap, once its middle is at `x`.
fn flap_at(level: &Level, x: Length) -> (Length, Length, Length) {
    let mut world = World::on_level(level.clone());
    while world.distance() < (x - 169) * PIXEL {
        assert_eq!(world.step(hovering(&world)).crash, None);
    }
    let before = world.clone();
    for tick in 0..4 {
        world.step(tick == 0);
    }
    (world.y() - before.y(), world.distance() - before.distance(), world.speed())
}

#[test]
fn each_zone_changes_one_thing_and_only_inside_it() {
    let (rise, across) = (-10 * PIXEL, 4 * SCROLL);
    for (key, kind, inside) in [
        ("updraught", ZoneKind::Updraught, (rise - 4 * 74, across, rise)),
        ("downdraught", ZoneKind::Downdraught, (rise + 4 * 74, across, rise)),
        ("fast", ZoneKind::Fast, (rise, 4 * 259, rise)),
        ("slow", ZoneKind::Slow, (rise, 4 * 111, rise)),
        ("light", ZoneKind::Light, (rise - 64, across, rise - 64)),
        ("heavy", ZoneKind::Heavy, (rise + 64, across, rise + 64)),
    ] {
        let level = level_with(&format!("{{ {key} = 600, length = 100, percent = 40 }}"));
        let zones: Vec<_> = level.zones().map(|zone| (zone.kind, zone.left, zone.right)).collect();
        assert_eq!(zones, [(kind, 600 * PIXEL, 700 * PIXEL)]);
        let still = (rise, across, rise);
        let flaps = [594, 600, 692, 700].map(|x| flap_at(&level, x));
        assert_eq!(flaps, [still, inside, inside, still], "{key}");
    }
}

#[test]
fn zones_that_change_different_things_act_together() {
    let zones = ["updraught", "fast", "heavy"];
    let zones = zones.map(|key| format!("{{ {key} = 600, length = 100, percent = 40 }}"));
    let speed = -10 * PIXEL + 64;
    assert_eq!(flap_at(&level_with(&zones.join(",")), 600), (speed - 4 * 74, 4 * 259, speed));
}

#[test]
fn a_berry_is_taken_once_from_fourteen_pixels_away() {
    let level = level_with("{ berry = 600, y = 180 }, { berry = 700, y = 400 }");
    assert_eq!(ticks_with(&level, |step| step.took_berry), [tick_past(187, 600 - 14)]);
    let end = record_on(&level, hovering).fly();
    assert_eq!((end.berries(), end.score()), (1, 0));
    assert_eq!([0, 1, 64].map(|index| end.has_berry(index)), [true, false, false]);
}

#[test]
fn the_most_berries_can_all_be_taken() {
    let berries = (0..64).map(|place| format!("{{ berry = {}, y = 180 }},", 400 + 20 * place));
    let end = hover_through(&berries.collect::<String>());
    assert_eq!((end.berries(), end.stars().count()), (64, 3));
}

#[test]
fn the_run_ends_as_the_hurtbox_reaches_the_finish_line() {
    // The line is exactly 1,568 ticks away, and exact contact is enough.
    assert_eq!(ticks_with(&level_with(""), |step| step.finished), [1568]);
    let end = hover_through("");
    let mut later = end.clone();
    assert_eq!(later.step(true), Step::default());
    assert_eq!((later, end.crash()), (end, None));
}

#[test]
fn a_crash_on_the_finish_line_is_no_finish() {
    let with_finish = |x| {
        let text = format!("physics = 'classic'\npar = 9\nfinish = {x}\ncourse = []");
        record_on(&text.parse().unwrap(), |world| world.tick() == 64).fly()
    };
    let (crash, finish) = (with_finish(427), with_finish(426));
    assert_eq!((crash.crash(), crash.has_finished()), (Some(Obstacle::Ground), false));
    assert!(crash.hurtbox().right >= 427 * PIXEL && finish.has_finished());
}

#[test]
fn each_star_has_its_own_condition_and_all_need_the_finish() {
    let flaps = hover_through("").flaps();
    let (in_reach, too_low) = ("{ berry = 600, y = 180 }", "{ berry = 600, y = 400 }");
    let then_a_wall = format!("{in_reach}, {{ pipe = 900, gap = [0, 0] }}");
    for (par, pieces, expected) in [
        (flaps, in_reach, [true, true, true]),
        (flaps, "", [true, true, true]),
        (flaps - 1, in_reach, [true, true, false]),
        (flaps, too_low, [true, false, true]),
        (flaps - 1, too_low, [true, false, false]),
        (flaps, &then_a_wall, [false, false, false]),
    ] {
        let text = format!("physics = 'classic'\npar = {par}\nfinish = 2000\ncourse = [{pieces}]");
        let stars = record_on(&text.parse().unwrap(), hovering).fly().stars();
        assert_eq!([stars.finish, stars.berries, stars.par], expected, "{text}");
        assert_eq!(stars.count(), expected.map(u32::from).iter().sum::<u32>());
    }
}
