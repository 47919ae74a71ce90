//! The built-in pilot, which chooses a tick at a time.

use super::search::Search;
use crate::level::Level;
use crate::world::World;

/// Flies any level at no more than six flaps in any second, and takes every berry that it can. It
/// allocates only in [`new`](Self::new).
///
/// ```
/// use wingbeat_sim::{Autopilot, Ruleset, World};
///
/// let mut world = World::new(Ruleset::Drift, 7);
/// let mut pilot = Autopilot::new(&world);
/// for _frame in 0..600 {
///     pilot.think(Autopilot::FRAME_BUDGET);
///     for _tick in 0..2 {
///         world.step(pilot.flap_now(&world));
///     }
/// }
/// assert_eq!((world.score(), world.crash()), (2, None));
/// ```
#[derive(Debug)]
pub struct Autopilot {
    level: Level,
    search: Search,
}

impl Autopilot {
    /// A budget for [`think`](Self::think) that keeps well ahead at 30 frames a second or more.
    pub const FRAME_BUDGET: u32 = 6_000;

    /// A pilot for `world`, from the tick that it is at.
    pub fn new(world: &World) -> Autopilot {
        Autopilot { level: world.level().clone(), search: Search::new(world.state) }
    }

    /// Searches further ahead until `budget` steps are spent, finishing the stride that it is on.
    /// Returns the steps spent, which are none once it sees far enough.
    pub fn think(&mut self, budget: u32) -> u32 {
        self.search.think(&self.level, budget)
    }

    /// Whether to flap in the next step. Ask once before each step, and do as it says.
    pub fn flap_now(&mut self, world: &World) -> bool {
        self.search.flap_now(&self.level, world.tick())
    }
}
