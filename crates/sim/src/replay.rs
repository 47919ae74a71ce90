//! A run as its inputs.

use crate::level::Level;
use crate::step::Step;
use crate::world::World;

/// All that there is to know about a run on a [`Level`]. It holds no result: that is always recomputed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replay {
    /// What was flown.
    pub level: Level,
    /// Whether it was flown with practice aids, and so is no record.
    pub practice: bool,
    /// The ticks of its flaps, strictly increasing from 0.
    pub flaps: Vec<u32>,
}

impl Replay {
    /// A run that is no practice.
    pub fn new(level: Level, flaps: Vec<u32>) -> Replay {
        Replay { level, practice: false, flaps }
    }

    /// The run that [`Level::generate`] builds its level around. It earns three stars, at no more
    /// than six flaps a second.
    ///
    /// # Panics
    /// If `difficulty` is not one of the [`DIFFICULTIES`](crate::DIFFICULTIES).
    pub fn generate(seed: u64, difficulty: u8) -> Replay {
        let (level, flaps) = Level::generate_with_flaps(seed, difficulty);
        Replay::new(level, flaps)
    }

    /// Flies the run to its end, which always comes: after the last flap the bird falls or finishes.
    pub fn fly(&self) -> World {
        let mut world = World::on_level(self.level.clone());
        world.advance_to(u32::MAX, &self.flaps);
        world
    }
}

/// A [`World`] that notes its flaps, so that its run can be shared.
#[derive(Clone, Debug)]
pub struct Recorder {
    world: World,
    flaps: Vec<u32>,
}

impl Recorder {
    /// The start of a run.
    pub fn new(level: Level) -> Recorder {
        Recorder { world: World::on_level(level), flaps: vec![0] }
    }

    /// The run as it stands.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// Runs one tick, as [`World::step`] does.
    pub fn step(&mut self, flap: bool) -> Step {
        if flap && self.world.tick() > 0 && !self.world.is_over() {
            self.flaps.push(self.world.tick());
        }
        self.world.step(flap)
    }

    /// The flaps so far. If the run is not over, the bird of the replay falls after the last of them.
    pub fn replay(&self) -> Replay {
        Replay::new(self.world.level().clone(), self.flaps.clone())
    }
}
