//! The search over the real step, a little at a time.
//!
//! It flies many copies of the world ahead of the bird. Every [`STRIDE`] ticks each copy splits
//! into one that flaps and one that doesn't. Copies at about the same height and point of their
//! hop have about the same future, so only the calmest of them is kept. That bounds time and memory.

use crate::geometry::{Length, PIXEL};
use crate::step::{State, Terrain};

/// The ticks from one choice to the next.
pub const STRIDE: u32 = 8;
/// With 24 ticks or more between flaps, no second of any ruleset holds more than six.
const MIN_STRIDES_BETWEEN_FLAPS: u32 = 3;
/// How many choices the search runs ahead of the bird.
pub const LOOKAHEAD: u32 = 127;
/// A flight that parted from the calmest one longer ago than this pays [`DISSENT_COST`], so it keeps
/// only cells that the calmest one's kin can't reach. Otherwise it would crowd them out, and leave
/// holes in the search when the bird chooses against it.
const SETTLED_AFTER: u32 = 64;

const ROW_HEIGHT: Length = 8 * PIXEL;
const ROWS: usize = 56;
/// Hops are told apart up to this many strides after their flap.
const HOP_STAGES: usize = 20;
pub const CELLS: usize = ROWS * HOP_STAGES;
const EMPTY: u16 = u16::MAX;

/// Each tick nearer than this to an edge costs the square of the shortfall in pixels.
const COMFORTABLE_CLEARANCE: Length = 24 * PIXEL;
pub const FLAP_COST: u64 = 400;
const DISSENT_COST: u64 = 100_000;
/// More than any discomfort or number of flaps.
const MISSED_BERRY_COST: u64 = 1_000_000_000;

#[derive(Debug)]
pub struct Search {
    /// The surviving futures. All agree with the choices that the bird has already made.
    flights: Vec<Flight>,
    /// Room for the futures of one stride later, and where in it each cell's flight is.
    longer_flights: Vec<Flight>,
    cells: Vec<u16>,
    strides_ahead: u32,
    next_choice_tick: u32,
    pub flap_cost: u64,
}

#[derive(Clone, Copy, Debug)]
struct Flight {
    state: State,
    /// One bit for each stride, set for a flap, with the latest in bit 0.
    choices: u128,
    cost: u64,
}

impl Search {
    pub fn new(state: State) -> Search {
        let mut flights = Vec::with_capacity(CELLS);
        flights.push(Flight { state, choices: 0, cost: 0 });
        Search {
            flights,
            longer_flights: Vec::with_capacity(CELLS),
            cells: vec![EMPTY; CELLS],
            strides_ahead: 0,
            next_choice_tick: state.tick,
            flap_cost: FLAP_COST,
        }
    }

    pub fn think(&mut self, terrain: &impl Terrain, budget: u32) -> u32 {
        let mut spent = 0;
        while spent < budget && self.strides_ahead < LOOKAHEAD {
            spent += self.branch(terrain);
            if self.longer_flights.is_empty() {
                break;
            }
            std::mem::swap(&mut self.flights, &mut self.longer_flights);
            self.strides_ahead += 1;
        }
        spent
    }

    pub fn flap_now(&mut self, terrain: &impl Terrain, tick: u32) -> bool {
        if tick != self.next_choice_tick {
            return false;
        }
        if self.strides_ahead == 0 {
            self.think(terrain, 1);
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

    /// How many choices it has searched ahead of the bird.
    pub fn strides_ahead(&self) -> u32 {
        self.strides_ahead
    }

    /// One of its futures, as far as it has been flown.
    pub fn front(&self) -> &State {
        &self.flights[0].state
    }

    /// Keeps only `width` futures, spread over the cells that are in use. Returns whether it
    /// dropped any.
    pub fn narrow(&mut self, width: usize) -> bool {
        let count = self.flights.len();
        if count <= width {
            return false;
        }
        self.flights.sort_by_cached_key(Flight::cell);
        for place in 0..width {
            let alike = &self.flights[place * count / width..(place + 1) * count / width];
            self.flights[place] = *alike.iter().min_by_key(|it| it.cost).unwrap_or(&alike[0]);
        }
        self.flights.truncate(width);
        true
    }

    /// Forgets every future, to search again from `state`, where the bird is about to choose.
    pub fn restart(&mut self, state: State) {
        let choices = self.calmest_choices() >> self.strides_ahead;
        self.flights.clear();
        self.flights.push(Flight { state, choices, cost: 0 });
        self.strides_ahead = 0;
    }

    fn calmest_choices(&self) -> u128 {
        self.flights.iter().min_by_key(|flight| flight.cost).map_or(0, |flight| flight.choices)
    }

    /// Fills `longer_flights`, and returns the steps that it took at most.
    fn branch(&mut self, terrain: &impl Terrain) -> u32 {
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
                let Some(mut longer) = flight.after_stride(terrain, flap) else { continue };
                longer.cost += if flap { self.flap_cost } else { 0 };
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

impl Flight {
    fn strides_since_flap(&self) -> u32 {
        self.choices.trailing_zeros() + 1
    }

    fn allows(&self, flap: bool) -> bool {
        if flap {
            self.strides_since_flap() >= MIN_STRIDES_BETWEEN_FLAPS
        } else {
            self.state.tick > 0
        }
    }

    fn after_stride(mut self, terrain: &impl Terrain, flap: bool) -> Option<Self> {
        let missed_before = missed_berries(&self.state, terrain);
        self.choices = self.choices << 1 | u128::from(flap);
        for tick in 0..STRIDE {
            if self.state.finished {
                break;
            }
            if self.state.step(terrain, flap && tick == 0).crash.is_some() {
                return None;
            }
            let shortfall = (COMFORTABLE_CLEARANCE - clearance(&self.state, terrain)).max(0) as u64;
            self.cost += (shortfall / PIXEL as u64).pow(2);
        }
        self.cost += MISSED_BERRY_COST * (missed_berries(&self.state, terrain) - missed_before);
        Some(self)
    }

    fn cell(&self) -> usize {
        let row = (self.state.y / ROW_HEIGHT).clamp(0, ROWS as Length - 1) as usize;
        row * HOP_STAGES + (self.choices.trailing_zeros() as usize).min(HOP_STAGES - 1)
    }
}

fn missed_berries(state: &State, terrain: &impl Terrain) -> u64 {
    let reach = if state.finished { Length::MAX } else { state.hurtbox(terrain.rules()).left };
    (terrain.berries_behind(reach) & !state.berries).count_ones().into()
}

/// How far the hurtbox is from the top of the field, the ground or the next pipe.
fn clearance(state: &State, terrain: &impl Terrain) -> Length {
    let bird = state.hurtbox(terrain.rules());
    let to_field = bird.top.min(terrain.rules().ground_line - bird.bottom);
    let Some(gap) = state.next_gap else { return to_field };
    let to_rims = (bird.top - gap.top).min(gap.bottom - bird.bottom);
    to_field.min(to_rims.max(gap.left - bird.right))
}
