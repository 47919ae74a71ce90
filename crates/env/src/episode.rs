//! One run, a frame at a time, and what each frame is worth.

use wingbeat_sim::{Level, Replay, World};

const REWARD_FOR_A_FRAME: f64 = 0.01;
const REWARD_FOR_A_PIPE: f64 = 1.0;
const REWARD_FOR_A_BERRY: f64 = 0.5;
const REWARD_FOR_A_STAR: f64 = 2.0;
const REWARD_FOR_A_CRASH: f64 = -1.0;

/// A run with its flaps.
#[derive(Clone, Debug, PartialEq)]
pub struct Episode {
    world: World,
    flaps: Vec<u32>,
}

impl Episode {
    pub(crate) fn new(level: Level) -> Episode {
        Episode { world: World::on_level(level), flaps: vec![0] }
    }

    /// `run` as it was after `tick`.
    pub(crate) fn resumed(run: Replay, tick: u32) -> Episode {
        let mut world = World::on_level(run.level);
        world.advance_to(tick, &run.flaps);
        Episode { world, flaps: run.flaps }
    }

    /// The same as a new one, in the memory of this.
    pub(crate) fn restart(&mut self, level: Level) {
        self.world = World::on_level(level);
        self.flaps.truncate(1);
    }

    /// Flies a frame of a run that is not over, and returns its reward. The first always flaps.
    #[inline]
    pub(crate) fn step(&mut self, flap: bool) -> f64 {
        let world = &mut self.world;
        let (score, berries) = (world.score(), world.berries());
        if flap && world.tick() > 0 {
            self.flaps.push(world.tick());
        }
        world.step_frame(flap);
        let outcome = match world.crash() {
            Some(_) => REWARD_FOR_A_CRASH,
            None if world.has_finished() => REWARD_FOR_A_STAR * f64::from(world.stars().count()),
            None => REWARD_FOR_A_FRAME,
        };
        outcome
            + REWARD_FOR_A_PIPE * f64::from(world.score() - score)
            + REWARD_FOR_A_BERRY * f64::from(world.berries() - berries)
    }

    /// The run as it stands.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The tick of the latest flap.
    pub fn last_flap(&self) -> u32 {
        self.flaps.last().copied().unwrap_or(0)
    }

    /// If the run is not over, the bird of the replay falls after its last flap.
    pub fn replay(&self) -> Replay {
        Replay::new(self.world.level().clone(), self.flaps.clone())
    }
}
