//! How a bird holds itself.

use super::aftermath;
use wingbeat_game::Millis;
use wingbeat_game::Pose;
use wingbeat_game::motion::{approach, ease_out, mix, pixels, progress, wave};
use wingbeat_sim::{Rules, TICKS_PER_FRAME, World};

const FRAMES_PER_WING_POSE: u32 = 3;
const NOSE_UP_LAG: Millis = 28.0;
const NOSE_DOWN_LAG: Millis = 75.0;
const NOSE_DIVE: f64 = 90.0;
const SQUASH: Millis = 170.0;
const DEEPEST_SQUASH: f64 = 0.2;
/// How far the beak sinks into the grass.
const REST_DEPTH: f64 = 5.0;
const LOOP: Millis = 750.0;
const LOOP_RADIUS: f64 = 42.0;
/// Pixels for each millisecond squared, as the bird flies off after its loop.
const GETAWAY: f64 = 0.0012;

/// Which picture of the bird is on show.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Wing {
    Up,
    #[default]
    Mid,
    Down,
    /// The dazed picture after a crash.
    Hit,
}

/// A bird as it is drawn. Its position is the middle of its box.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bird {
    /// From the field's left edge.
    pub x: f64,
    /// From the field's top.
    pub y: f64,
    /// Degrees clockwise.
    pub tilt: f64,
    /// How much longer and flatter than at rest: 0 is its own shape.
    pub squash: f64,
    /// Its picture.
    pub wing: Wing,
}

impl Wing {
    /// The beat starts with a downstroke.
    pub fn after(ticks: f64) -> Wing {
        let poses = ticks as u32 / (FRAMES_PER_WING_POSE * TICKS_PER_FRAME);
        [Wing::Down, Wing::Mid, Wing::Up, Wing::Mid][poses as usize % 4]
    }
}

impl Bird {
    /// That of `world` at its tick, for a picture that remembers no earlier frame.
    pub fn of(world: &World) -> Bird {
        let (rules, speed) = (world.rules(), pixels(world.speed()));
        let wing =
            if world.crash().is_some() { Wing::Hit } else { Wing::after(world.tick().into()) };
        let pose = Pose { distance: pixels(world.distance()), y: pixels(world.y()), speed };
        Bird { tilt: ghost_tilt(rules, speed), wing, ..Bird::at(rules, pose) }
    }

    pub(crate) fn at(rules: &Rules, pose: Pose) -> Bird {
        Bird {
            x: pixels(rules.bird_x + rules.bird_width / 2),
            y: pose.y + pixels(rules.bird_height / 2),
            ..Bird::default()
        }
    }

    /// Drops nose first from where it crashed `age` ago, and rests on the ground.
    pub(crate) fn fall(&mut self, rules: &Rules, age: Millis) {
        let rest = pixels(rules.ground_line - rules.bird_width / 2) + REST_DEPTH;
        let turned = progress(age, aftermath::FREEZE, 280.0);
        self.y = match self.y < rest {
            true => rest.min(self.y + aftermath::drop(age)),
            false => mix(self.y, rest, turned),
        };
        self.tilt = mix(self.tilt, NOSE_DIVE, turned);
        self.wing = Wing::Hit;
    }

    /// Loops the loop from where it finished `age` ago, and flies off into the sky.
    pub(crate) fn celebrate(&mut self, age: Millis) {
        let turn = progress(age, 0.0, LOOP);
        let away = GETAWAY * (age - LOOP).clamp(0.0, 1700.0).powi(2);
        self.x += LOOP_RADIUS * wave(turn) + 0.1 * age.min(LOOP) + away;
        self.y += LOOP_RADIUS * (wave(turn + 0.25) - 1.0) - 0.4 * away;
        self.tilt = mix(self.tilt, 0.0, ease_out(turn)) - 380.0 * turn;
    }
}

pub fn squash(since_flap: Millis) -> f64 {
    let left = 1.0 - progress(since_flap, 0.0, SQUASH);
    DEEPEST_SQUASH * left * left
}

/// The tilt that a speed calls for, in degrees. A bird whose fall is capped never dives.
pub fn tilt_for(rules: &Rules, speed: f64) -> f64 {
    match speed {
        _ if rules.max_fall_speed.is_some() => speed * 3.5,
        ..=8.0 => -30.0,
        ..=12.0 => 30.0,
        ..=16.0 => 60.0,
        _ => NOSE_DIVE,
    }
}

pub fn ease_tilt(tilt: f64, target: f64, elapsed: Millis) -> f64 {
    approach(tilt, target, elapsed, if target < tilt { NOSE_UP_LAG } else { NOSE_DOWN_LAG })
}

/// A ghost keeps no memory between frames, so its tilt is a smooth function of its speed.
pub fn ghost_tilt(rules: &Rules, speed: f64) -> f64 {
    match rules.max_fall_speed {
        Some(_) => tilt_for(rules, speed),
        None => mix(-30.0, NOSE_DIVE, progress(speed, 6.0, 13.0)),
    }
}
