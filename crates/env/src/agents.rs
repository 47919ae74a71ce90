//! The game's own pilots, as agents that act once a frame.

use crate::episode::Episode;
use wingbeat_difficulty::Hand;
use wingbeat_sim::{Autopilot, TICKS_PER_FRAME, World};

/// The autopilot. It plans afresh whenever the bird is not where its last advice led.
#[derive(Default)]
pub struct Expert {
    plan: Option<Plan>,
}

struct Plan {
    pilot: Autopilot,
    /// Where it last gave advice, what that was, and where that leads.
    advised: World,
    flap: bool,
    expected: World,
}

impl Expert {
    /// Whether to flap in the next frame.
    pub fn act(&mut self, episode: &Episode) -> bool {
        let world = episode.world();
        let mut pilot = match self.plan.take() {
            _ if world.is_over() => return false,
            Some(plan) if plan.advised == *world => return self.plan.insert(plan).flap,
            Some(plan) if plan.expected == *world => plan.pilot,
            _ => Autopilot::new(world),
        };
        pilot.think(u32::MAX);
        // It flaps only on whole frames.
        let (mut expected, mut flap) = (world.clone(), false);
        for _ in 0..TICKS_PER_FRAME {
            let flaps_now = !expected.is_over() && pilot.flap_now(&expected);
            flap |= flaps_now;
            expected.step(flaps_now);
        }
        self.plan.insert(Plan { pilot, advised: world.clone(), flap, expected }).flap
    }
}

/// The model of a person. It presses on the frame that is nearest to its moment.
pub struct Human {
    hand: Hand,
    /// The tick of the flap that it has planned from, and of its next press.
    plan: Option<(u32, u32)>,
}

impl Human {
    /// Each press is off by a normal error whose standard deviation is `error_ms`.
    pub fn new(error_ms: f64, seed: u64) -> Human {
        Human { hand: Hand::new(error_ms, seed), plan: None }
    }

    /// Whether to flap in the next frame.
    pub fn act(&mut self, episode: &Episode) -> bool {
        let (world, last_flap) = (episode.world(), episode.last_flap());
        self.plan.take_if(|(from, _)| *from != last_flap || world.tick() == 0);
        if world.tick() == 0 {
            return true;
        }
        let (_, press) =
            *self.plan.get_or_insert_with(|| (last_flap, self.hand.next_press(world, last_flap)));
        press < world.tick() + TICKS_PER_FRAME / 2
    }
}
