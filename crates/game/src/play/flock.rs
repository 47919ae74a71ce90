//! The ghosts beside the player. Times here are in ticks.

use super::track::{Pose, Track};
use crate::messages::Ghost;
use crate::motion::{approach, tick_millis};
use wingbeat_sim::World;

/// A live ghost flies this far in the past, and further if its flaps keep arriving late.
const LEAST_LIVE_DELAY: f64 = 24.0;
const MOST_LIVE_DELAY: f64 = 90.0;
const DELAY_MARGIN: f64 = 4.0;
const DELAY_EASING: f64 = 120.0;
/// How long a ghost takes to slide back onto its path after a late flap.
const CORRECTION_EASING: f64 = 8.0;
/// Recorded ghosts trail by up to this much, so that they spread into a flock.
const FLOCK_DEPTH: u32 = 89;
const FLOCK_STRIDE: u32 = 34;
/// Live ones spread less, as they trail already.
const LIVE_SPREAD: f64 = 0.7;

pub struct GhostBird {
    id: u32,
    pub name: String,
    pub tint: u8,
    track: Track,
    delay: f64,
    wanted_delay: f64,
    correction: f64,
    /// The moment of its own run that is on show. It runs on after its crash.
    pub time: f64,
}

impl GhostBird {
    pub fn world(&self) -> &World {
        self.track.world()
    }

    pub fn pose(&self) -> Pose {
        let pose = self.track.pose(self.time);
        Pose { y: pose.y + self.correction, ..pose }
    }

    pub fn is_flying(&self) -> bool {
        self.world().crash().is_none()
    }

    /// Milliseconds since its crash.
    pub fn down_for(&self) -> Option<f64> {
        let ticks = self.time - f64::from(self.world().tick());
        (!self.is_flying()).then(|| ticks * tick_millis(self.world().rules()))
    }
}

#[derive(Default)]
pub struct Flock {
    birds: Vec<GhostBird>,
}

impl Flock {
    pub fn birds(&self) -> &[GhostBird] {
        &self.birds
    }

    pub fn flying(&self) -> u32 {
        self.birds.iter().filter(|bird| bird.is_flying()).count() as u32
    }

    /// The tick of the last crash, once all are down.
    pub fn last_crash(&self) -> Option<u32> {
        let latest = self.birds.iter().map(|bird| bird.world().tick()).max();
        (self.flying() == 0).then_some(latest.unwrap_or(0))
    }

    pub fn clear(&mut self) {
        self.birds.clear();
    }

    /// Puts `ghost` on the course of `world`.
    pub fn add(&mut self, ghost: Ghost, world: &World) {
        self.remove(ghost.id);
        let place = self.birds.len() as u32;
        let spread = f64::from(place * FLOCK_STRIDE % FLOCK_DEPTH);
        let delay = if ghost.live { LEAST_LIVE_DELAY + LIVE_SPREAD * spread } else { spread };
        self.birds.push(GhostBird {
            id: ghost.id,
            name: ghost.name,
            tint: ghost.tint,
            track: Track::new(world.ruleset(), world.course().0, ghost.flaps),
            delay,
            wanted_delay: delay,
            correction: 0.0,
            time: 0.0,
        });
    }

    pub fn remove(&mut self, id: u32) {
        self.birds.retain(|bird| bird.id != id);
    }

    /// `race_time` is when they arrived.
    pub fn add_flaps(&mut self, id: u32, ticks: &[u32], race_time: f64) {
        let Some(bird) = self.birds.iter_mut().find(|bird| bird.id == id) else { return };
        let shown_y = bird.pose().y;
        for &tick in ticks {
            bird.track.add_flap(tick);
        }
        bird.track.seek(bird.time as u32);
        bird.correction += shown_y - bird.pose().y;
        if let Some(&tick) = ticks.last() {
            let lateness = race_time - f64::from(tick) + DELAY_MARGIN;
            bird.wanted_delay = lateness.max(bird.wanted_delay).min(MOST_LIVE_DELAY);
        }
    }

    /// Moves everyone to `time` less their delay, but never ahead of the `camera`.
    pub fn advance(&mut self, time: f64, camera: f64, elapsed: f64) {
        for bird in &mut self.birds {
            bird.delay = approach(bird.delay, bird.wanted_delay, elapsed, DELAY_EASING);
            bird.correction = approach(bird.correction, 0.0, elapsed, CORRECTION_EASING);
            let own_time = (time - bird.delay).max(0.0);
            bird.time = if bird.is_flying() { own_time.min(camera) } else { own_time };
            bird.track.seek(bird.time as u32);
        }
    }
}
