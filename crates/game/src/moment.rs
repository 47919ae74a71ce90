//! What there is to draw at one instant, whatever the player is doing.

use crate::clock::Millis;
use crate::motion::{mix, pixels};
use wingbeat_sim::World;

/// A course, how far along it the camera is, and the player's bird.
#[derive(Clone, Copy, Debug)]
pub struct Moment<'a> {
    /// The bird's world, which also knows the pipes.
    pub world: &'a World,
    /// The tick that the camera is at, with its fraction.
    pub time: f64,
    /// How far along the level the camera is, in field pixels.
    pub distance: f64,
    /// What the bird is doing.
    pub stance: Stance,
}

/// What the player's bird is doing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stance {
    /// It waits for a run to start.
    Hovering,
    /// It is under way.
    Flying(Pose),
    /// It is held in the air by a pause.
    Held(Pose),
    /// It crashed here, at this time.
    Crashed(Pose, Millis),
    /// It crossed the finish line here, at this time.
    Finished(Pose, Millis),
    /// The player only watches others.
    Absent,
}

/// A bird between two ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    /// How far it has flown, in field pixels.
    pub distance: f64,
    /// The top of its box, in field pixels.
    pub y: f64,
    /// Field pixels a frame.
    pub speed: f64,
}

/// How far a run has come, as the page and the sound see it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// There is no run yet.
    Title,
    /// It waits for its first flap.
    Ready,
    /// It is under way.
    Playing,
    /// It is held. This includes the countdown back into play.
    Paused,
    /// It has ended.
    Over,
}

impl Pose {
    pub(crate) fn between(world: &World, next: &World, share: f64) -> Pose {
        Pose {
            distance: mix(pixels(world.distance()), pixels(next.distance()), share),
            y: mix(pixels(world.y()), pixels(next.y()), share),
            speed: pixels(next.speed()),
        }
    }
}

impl Phase {
    /// The value of `data-phase`.
    pub fn name(self) -> &'static str {
        ["title", "ready", "playing", "paused", "over"][self as usize]
    }
}

/// How much of its level a run has flown. It is 100 only once it has finished, and 0 if it never can.
pub fn percent_flown(world: &World) -> u8 {
    let Some(line) = world.level().finish() else { return 0 };
    let whole = line - world.hurtbox().right + world.distance();
    if world.has_finished() { 100 } else { (100 * world.distance() / whole).min(99) as u8 }
}
