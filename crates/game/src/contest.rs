//! What all the birds of a race share.

use wingbeat_sim::Level;

/// What is flown, and for how long.
#[derive(Clone, Debug)]
pub struct Contest {
    /// The course.
    pub level: Level,
    /// The end of a timed race, in which a bird that has crashed comes back.
    pub last_tick: Option<u32>,
}
