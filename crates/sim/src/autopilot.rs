//! A pilot that searches over the real step, a little at a time.
//!
//! It flies many copies of the world ahead of the bird. Every [`STRIDE`] ticks each copy splits
//! into one that flaps and one that doesn't. Copies at about the same height and point of their
//! hop have about the same future, so only the calmest of them is kept. That bounds time and memory.

use crate::{Course, Length, PIXEL, Seeded, World};

/// The ticks from one choice to the next.
const STRIDE: u32 = 8;
/// With 24 ticks or more between flaps, no second of either ruleset holds more than six.
const MIN_STRIDES_BETWEEN_FLAPS: u32 = 3;
/// How many choices the search runs ahead of the bird.
const LOOKAHEAD: u32 = 127;
/// A flight that parted from the calmest one longer ago than this pays [`DISSENT_COST`], so it keeps
/// only cells that the calmest one's kin can't reach. Otherwise it would crowd them out, and leave
/// holes in the search when the bird chooses against it.
const SETTLED_AFTER: u32 = 64;

const ROW_HEIGHT: Length = 8 * PIXEL;
const ROWS: usize = 56;
/// Hops are told apart up to this many strides after their flap.
const HOP_STAGES: usize = 20;
const CELLS: usize = ROWS * HOP_STAGES;
const EMPTY: u16 = u16::MAX;

/// Each tick nearer than this to an edge costs the square of the shortfall in pixels.
const COMFORTABLE_CLEARANCE: Length = 24 * PIXEL;
const FLAP_COST: u64 = 400;
const DISSENT_COST: u64 = 100_000;

/// Flies any course endlessly, at no more than six flaps in any second. It allocates only in
/// [`new`](Self::new).
///
/// ```
/// use wingbeat_sim::{Autopilot, Ruleset, World};
///
/// let mut world = World::new(Ruleset::Drift, 7);
/// let mut pilot = Autopilot::new(world);
/// for _frame in 0..600 {
///     pilot.think(Autopilot::FRAME_BUDGET);
///     for _tick in 0..2 {
///         world.step(pilot.flap_now(&world));
///     }
/// }
/// assert_eq!((world.score(), world.crash()), (2, None));
/// ```
#[derive(Debug)]
pub struct Autopilot<C = Seeded> {
    /// The surviving futures. All agree with the choices that the bird has already made.
    flights: Vec<Flight<C>>,
    /// Room for the futures of one stride later, and where in it each cell's flight is.
    longer_flights: Vec<Flight<C>>,
    cells: Vec<u16>,
    strides_ahead: u32,
    next_choice_tick: u32,
}

#[derive(Clone, Copy, Debug)]
struct Flight<C> {
    world: World<C>,
    /// One bit for each stride, set for a flap, with the latest in bit 0.
    choices: u128,
    cost: u64,
}

impl Autopilot {
    /// A budget for [`think`](Self::think) that keeps well ahead at 30 frames a second or more.
    pub const FRAME_BUDGET: u32 = 6_000;
}

impl<C: Course> Autopilot<C> {
    /// A pilot for `world`, from the tick that it is at.
    pub fn new(world: World<C>) -> Self {
        let mut flights = Vec::with_capacity(CELLS);
        flights.push(Flight { world, choices: 0, cost: 0 });
        Autopilot {
            flights,
            longer_flights: Vec::with_capacity(CELLS),
            cells: vec![EMPTY; CELLS],
            strides_ahead: 0,
            next_choice_tick: world.tick(),
        }
    }

    /// Searches further ahead until `budget` steps are spent, finishing the stride that it is on.
    /// Returns the steps spent, which are none once it sees far enough.
    pub fn think(&mut self, budget: u32) -> u32 {
        let mut spent = 0;
        while spent < budget && self.strides_ahead < LOOKAHEAD {
            spent += self.branch();
            if self.longer_flights.is_empty() {
                break;
            }
            std::mem::swap(&mut self.flights, &mut self.longer_flights);
            self.strides_ahead += 1;
        }
        spent
    }

    /// Whether to flap in the next step. Ask once before each step, and do as it says.
    pub fn flap_now(&mut self, world: &World<C>) -> bool {
        if world.tick() != self.next_choice_tick {
            return false;
        }
        if self.strides_ahead == 0 {
            self.think(1);
        }
        // With no future left, the bird crashes within this stride whatever it does.
        let Some(age) = self.strides_ahead.checked_sub(1) else { return false };
        let choice = 1 << age;
        let flap = self.calmest_choices() & choice != 0;
        self.flights.retain(|flight| (flight.choices & choice != 0) == flap);
        self.strides_ahead = age;
        self.next_choice_tick += STRIDE;
        flap
    }

    fn calmest_choices(&self) -> u128 {
        self.flights.iter().min_by_key(|flight| flight.cost).map_or(0, |flight| flight.choices)
    }

    /// Fills `longer_flights`, and returns the steps that it took at most.
    fn branch(&mut self) -> u32 {
        self.longer_flights.clear();
        self.cells.fill(EMPTY);
        let mut steps = 0;
        let calmest = self.calmest_choices();
        for flight in &mut self.flights {
            if (flight.choices ^ calmest) >> SETTLED_AFTER != 0 {
                flight.cost += DISSENT_COST;
            }
            for flap in [false, true] {
                if !flight.allows(flap) {
                    continue;
                }
                steps += STRIDE;
                let Some(longer) = flight.after_stride(flap) else { continue };
                let cell = &mut self.cells[longer.cell()];
                match self.longer_flights.get_mut(usize::from(*cell)) {
                    Some(rival) if longer.cost < rival.cost => *rival = longer,
                    Some(_) => {}
                    None => {
                        *cell = self.longer_flights.len() as u16;
                        self.longer_flights.push(longer);
                    }
                }
            }
        }
        steps
    }
}

impl<C: Course> Flight<C> {
    fn strides_since_flap(&self) -> u32 {
        self.choices.trailing_zeros() + 1
    }

    fn allows(&self, flap: bool) -> bool {
        if flap {
            self.strides_since_flap() >= MIN_STRIDES_BETWEEN_FLAPS
        } else {
            self.world.tick() > 0
        }
    }

    fn after_stride(mut self, flap: bool) -> Option<Self> {
        self.choices = self.choices << 1 | u128::from(flap);
        self.cost += if flap { FLAP_COST } else { 0 };
        for tick in 0..STRIDE {
            if self.world.step(flap && tick == 0).crash.is_some() {
                return None;
            }
            let shortfall = (COMFORTABLE_CLEARANCE - clearance(&self.world)).max(0) as u64;
            self.cost += (shortfall / PIXEL as u64).pow(2);
        }
        Some(self)
    }

    fn cell(&self) -> usize {
        let row = (self.world.y() / ROW_HEIGHT).clamp(0, ROWS as Length - 1) as usize;
        row * HOP_STAGES + (self.choices.trailing_zeros() as usize).min(HOP_STAGES - 1)
    }
}

/// How far the hurtbox is from the top of the field, the ground or the next pipe.
fn clearance<C: Course>(world: &World<C>) -> Length {
    let bird = world.hurtbox();
    let to_field = bird.top.min(world.rules().ground_line - bird.bottom);
    let Some(pipe) = world.next_pipe() else { return to_field };
    let to_rims = (bird.top - pipe.gap.top).min(pipe.gap.bottom - bird.bottom);
    to_field.min(to_rims.max(pipe.gap.left - bird.right))
}
