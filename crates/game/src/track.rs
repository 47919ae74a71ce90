//! One bird's way through a level. The player, ghosts and the viewer all fly on a track.

use crate::course::EndlessCourse;
use crate::moment::Pose;
use serde::{Deserialize, Serialize};
use wingbeat_sim::{Level, World};

#[derive(Clone, Serialize, Deserialize)]
#[serde(into = "Inputs", from = "Inputs")]
pub struct Track {
    flaps: Vec<u32>,
    head: World,
    /// Just before the latest flap flown. A flap that arrives late is flown again from here.
    latest_flap: World,
}

/// All that it takes to fly a track to the same place again. Only the starter hands one over, and
/// its courses are endless.
#[derive(Serialize, Deserialize)]
struct Inputs(EndlessCourse, Vec<u32>, u32);

impl Track {
    pub fn new(level: Level, flaps: Vec<u32>) -> Track {
        let start = World::on_level(level);
        Track { flaps, head: start.clone(), latest_flap: start }
    }

    pub fn world(&self) -> &World {
        &self.head
    }

    /// With any that are yet to be flown.
    pub fn flaps(&self) -> &[u32] {
        &self.flaps
    }

    /// The flaps flown so far.
    pub fn flaps_flown(&self) -> &[u32] {
        self.flaps.get(..self.head.flaps() as usize).unwrap_or(&self.flaps)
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
        if tick < self.head.tick() {
            self.head = self.latest_flap.clone();
        }
    }

    /// Goes to `tick`, or to the end of the run if that comes first.
    pub fn seek(&mut self, tick: u32) {
        if tick < self.head.tick() {
            self.return_to(World::on_level(self.head.level().clone()));
        }
        while self.head.tick() < tick && !self.head.is_over() {
            let flap = self.head.is_due_to_flap(&self.flaps);
            if flap {
                self.latest_flap = self.head.clone();
            }
            self.head.step(flap);
        }
    }

    /// The same in a timed race, where a flap after a crash brings the bird back.
    pub fn seek_past_crashes(&mut self, tick: u32) {
        self.seek(tick);
        while let Some(&flap) = self.flaps.get(self.head.flaps() as usize)
            && let Some(back) = self.head.back_at(flap).filter(|_| flap <= tick)
        {
            self.return_to(back);
            self.seek(tick);
        }
    }

    /// `place` is a world that this track has been at.
    pub fn return_to(&mut self, place: World) {
        (self.head, self.latest_flap) = (place.clone(), place);
    }

    /// Forgets the flaps that are yet to be flown.
    pub fn drop_the_rest(&mut self) {
        self.flaps.truncate(self.head.flaps() as usize);
    }

    /// Looks ahead into the tick under way, so that a flap is drawn as soon as it is known.
    pub fn pose(&self, time: f64) -> Pose {
        let mut next = self.head.clone();
        next.step(next.is_due_to_flap(&self.flaps));
        Pose::between(&self.head, &next, time - time.floor())
    }
}

impl From<Track> for Inputs {
    fn from(Track { flaps, head, .. }: Track) -> Inputs {
        let level = head.level();
        Inputs(
            EndlessCourse::seeded(level.physics(), level.seed().unwrap_or(0)),
            flaps,
            head.tick(),
        )
    }
}

impl From<Inputs> for Track {
    fn from(Inputs(course, flaps, tick): Inputs) -> Track {
        let mut track = Track::new(course.level(), flaps);
        track.seek(tick);
        track
    }
}
