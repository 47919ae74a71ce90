//! The autopilot's flight behind the title. It records nothing, so it can go on for ever.

use super::track::Pose;
use wingbeat_sim::{Autopilot, World};

pub struct Demo {
    pilot: Autopilot,
    world: World,
    /// One tick ahead, to draw between the two.
    next: World,
}

impl Demo {
    pub fn new(start: World) -> Demo {
        let mut next = start;
        next.step(true);
        Demo { pilot: Autopilot::new(next), world: start, next }
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn pose(&self, time: f64) -> Pose {
        Pose::between(&self.world, &self.next, time - time.floor())
    }

    /// Returns the time reached.
    pub fn fly_to(&mut self, time: f64) -> f64 {
        self.pilot.think(Autopilot::FRAME_BUDGET);
        while self.world.tick() < time as u32 && self.world.crash().is_none() {
            self.world = self.next;
            let flap = self.pilot.flap_now(&self.next);
            self.next.step(flap);
        }
        time.min(f64::from(self.next.tick()))
    }
}
