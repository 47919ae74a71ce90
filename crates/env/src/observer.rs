//! The two ways to see an environment, as one trait.

use crate::environment::Environment;
use crate::features::Features;
use crate::pixels::Pixels;

/// Turns an environment into numbers.
pub trait Observer: Sync {
    /// Each of the numbers.
    type Value: Copy + Default + Send;

    /// About how many nanoseconds a step takes with it, which decides when threads pay.
    const COST: usize;

    /// How many numbers there are.
    fn size(&self) -> usize;

    /// Fills `out`, which has that size and is all 0.
    fn observe(&self, environment: &mut Environment, out: &mut [Self::Value]);
}

impl Observer for Features {
    type Value = f32;
    const COST: usize = 50;

    fn size(&self) -> usize {
        self.names().len()
    }

    #[inline]
    fn observe(&self, environment: &mut Environment, out: &mut [f32]) {
        environment.outlook.write(environment.episode.world(), out);
    }
}

impl Observer for Pixels {
    type Value = u8;
    const COST: usize = 2000;

    fn size(&self) -> usize {
        self.width * self.height
    }

    fn observe(&self, environment: &mut Environment, out: &mut [u8]) {
        self.draw(environment.episode.world(), out);
    }
}
