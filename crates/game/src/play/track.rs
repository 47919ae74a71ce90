//! One bird's way through a course. The player, ghosts and the viewer all fly on a track.

use crate::motion::{mix, pixels};
use wingbeat_sim::{Playback, Ruleset, World};

pub struct Track {
    flaps: Vec<u32>,
    head: Playback,
    /// Just before the latest flap flown. A flap that arrives late is flown again from here.
    latest_flap: Playback,
}

/// A bird between two ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    /// The top of its box, in field pixels.
    pub y: f64,
    /// Field pixels a frame.
    pub speed: f64,
}

impl Pose {
    pub fn between(world: &World, next: &World, share: f64) -> Pose {
        Pose { y: mix(pixels(world.y()), pixels(next.y()), share), speed: pixels(next.speed()) }
    }
}

impl Track {
    pub fn new(ruleset: Ruleset, seed: u64, flaps: Vec<u32>) -> Track {
        let start = Playback::new(ruleset, seed);
        Track { flaps, head: start, latest_flap: start }
    }

    pub fn world(&self) -> &World {
        self.head.world()
    }

    /// The flaps flown so far.
    pub fn flaps_flown(&self) -> &[u32] {
        &self.flaps[..self.head.flaps_done()]
    }

    /// The first tick that could take another flap.
    pub fn first_free_tick(&self) -> u32 {
        self.flaps.last().map_or(0, |tick| tick.saturating_add(1))
    }

    /// Adds a flap after all others. If its tick has passed, the next `seek` flies it.
    pub fn add_flap(&mut self, tick: u32) {
        if tick < self.first_free_tick() {
            return;
        }
        self.flaps.push(tick);
        if tick < self.world().tick() {
            self.head = self.latest_flap;
        }
    }

    /// Goes to `tick`, or to the crash if that comes first.
    pub fn seek(&mut self, tick: u32) {
        if tick < self.world().tick() {
            self.head = Playback::new(self.world().ruleset(), self.world().course().0);
            self.latest_flap = self.head;
        }
        while self.world().tick() < tick && self.world().crash().is_none() {
            let before = self.head;
            self.head.step(&self.flaps);
            if self.head.flaps_done() > before.flaps_done() {
                self.latest_flap = before;
            }
        }
    }

    /// Goes back to `tick`, as if nothing after it had happened.
    pub fn rewind(&mut self, tick: u32) {
        self.seek(tick);
        self.flaps.truncate(self.head.flaps_done());
    }

    /// Looks ahead into the tick under way, so that a flap is drawn as soon as it is known.
    pub fn pose(&self, time: f64) -> Pose {
        let mut next = self.head;
        next.step(&self.flaps);
        Pose::between(self.world(), next.world(), time - time.floor())
    }
}
