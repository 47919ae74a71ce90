//! Flies a sketch as a steady player would, and then widens each gap and moves each berry until
//! that flight earns three stars. Nothing is searched for.

use crate::geometry::{Length, PIXEL, Rect};
use crate::level::design::{Design, Wall, WallShape, length};
use crate::rules::{BREEZE, Rules};
use crate::step::{Air, State, Terrain};

/// Six flaps a second.
const LEAST_WAIT: u32 = 20;
const MOST_TICKS: usize = 6000;
const SPARE_FLAPS: u16 = 3;
/// What the flight keeps clear of each edge.
const CLEARANCE: Length = 5 * PIXEL;
/// A berry is left where it is if the middle of the bird passes this near.
const BERRY_SLACK: Length = 22 * PIXEL;
/// A hop's height in still air.
const HOP: Length = 50 * PIXEL;
/// Half of the hurtbox's sides.
const HALF_WIDTH: Length = BREEZE.bird_width / 2 - BREEZE.hurtbox_inset_x;
const HALF_HEIGHT: Length = BREEZE.bird_height / 2 - BREEZE.hurtbox_inset_y;
/// From the distance flown to the bird's middle.
const LEAD: Length = BREEZE.bird_x + BREEZE.bird_width / 2;

/// Sets the par too, and returns the flight's flaps.
pub fn fit(design: &mut Design) -> Vec<u32> {
    let Flight { path, flaps, .. } = fly(design);
    let from = |x: Length| &path[path.partition_point(|&(passed, _)| passed < x)..];
    for place in 0..design.walls.len() {
        let wall = design.walls[place];
        let (entry, exit) = (length(wall.left) - HALF_WIDTH, design.right_of(&wall) + HALF_WIDTH);
        let (mut above, mut below, mut gap) = (0, 0, gap_at(design, place, entry));
        let can_move = wall.shape.parts().1.is_some();
        for &(x, y) in from(entry).iter().take_while(|&&(x, _)| x < exit) {
            if can_move {
                gap = gap_at(design, place, x);
            }
            above = (gap.top - y + HALF_HEIGHT + CLEARANCE).max(above);
            below = (y + HALF_HEIGHT + CLEARANCE - gap.bottom).max(below);
        }
        widen(&mut design.walls[place], [above, below]);
    }
    for berry in &mut design.berries {
        let (_, y) = from(length(berry.x))[0];
        berry.y = (length(berry.y).clamp(y - BERRY_SLACK, y + BERRY_SLACK) / PIXEL) as u16;
    }
    design.par = flaps.len() as u16 + SPARE_FLAPS;
    flaps
}

/// Heads for each berry in the open and for the middle of each gap, and bumps into nothing.
fn fly(design: &Design) -> Flight<'_> {
    let mut flight = Flight::new(&design.air_changes);
    let mut berries = design.berries.iter().peekable();
    let lefts = design.walls.iter().map(|wall| wall.left).chain([design.finish]);
    for (place, left) in lefts.enumerate() {
        while let Some(berry) = berries.next_if(|berry| berry.x < left) {
            flight.head_for(length(berry.x), |_| length(berry.y));
        }
        let Some(wall) = design.walls.get(place) else { break };
        let entry = length(left) - HALF_WIDTH;
        let next = design.walls.get(place + 1).map_or(design.finish, |next| next.left);
        let exit = (design.right_of(wall) + HALF_WIDTH).min(length(next) - HALF_WIDTH);
        let middle_at = |x| {
            let gap = gap_at(design, place, x);
            (gap.top + gap.bottom) / 2
        };
        let (on_entry, resting) = (middle_at(entry), length(wall.gap[0] + wall.gap[1]) / 2);
        flight.head_for(entry, |_| on_entry);
        match wall.shape {
            WallShape::Tunnel { swing: Some(_), .. } => flight.head_for(exit, middle_at),
            _ => flight.head_for(exit, |_| resting),
        }
    }
    let level = flight.state.y;
    flight.head_for(length(design.finish) - HALF_WIDTH, |_| level);
    flight
}

/// The gap of a wall while the bird's middle is at `x`.
fn gap_at(design: &Design, wall: usize, x: Length) -> Rect {
    design.pipe(wall as u32, x - LEAD).expect("it is one of the walls").gap
}

/// Opens a gap by this much at the top and at the bottom, wherever it swings to.
fn widen(wall: &mut Wall, strays: [Length; 2]) {
    let [up, down] = strays.map(|stray| ((stray + PIXEL - 1) / PIXEL) as u16);
    let ground = (BREEZE.ground_line / PIXEL) as u16;
    let open = |gap: &mut [u16; 2]| *gap = [gap[0].saturating_sub(up), ground.min(gap[1] + down)];
    open(&mut wall.gap);
    // A gate is at rest while the bird is in it.
    if let WallShape::Mover(swing) | WallShape::Tunnel { swing: Some(swing), .. } = &mut wall.shape
    {
        open(&mut swing.to);
    }
}

struct Flight<'a> {
    state: State,
    sky: OpenSky,
    /// Those that are still ahead.
    air_changes: &'a [(Length, Air)],
    half_hop: Length,
    flaps: Vec<u32>,
    /// The middle of the bird after each tick.
    path: Vec<(Length, Length)>,
}

impl Flight<'_> {
    fn new(air_changes: &[(Length, Air)]) -> Flight<'_> {
        let (sky, flaps, path) = (OpenSky(Air::STILL), vec![0], Vec::with_capacity(MOST_TICKS));
        Flight { state: State::start(&sky), sky, air_changes, half_hop: HOP / 2, flaps, path }
    }

    /// Flies on to `end`, in hops round the height that `aim` gives for each x.
    fn head_for(&mut self, end: Length, aim: impl Fn(Length) -> Length) {
        let middle = |state: &State| (state.distance + LEAD, state.y + BREEZE.bird_height / 2);
        let mut state = self.state;
        while let (x, y) = middle(&state)
            && x < end
        {
            while let [(edge, air), rest @ ..] = self.air_changes
                && *edge <= x
            {
                (self.sky.0, self.half_hop) = (*air, HOP / 2 * 100 / air.gravity);
                self.air_changes = rest;
            }
            let is_rested = self.flaps.last().is_some_and(|last| state.tick >= last + LEAST_WAIT);
            let flap = is_rested && y > aim(x) + self.half_hop;
            if flap {
                self.flaps.push(state.tick);
            }
            state.step(&self.sky, flap);
            self.path.push(middle(&state));
        }
        self.state = state;
    }
}

struct OpenSky(Air);

impl Terrain for OpenSky {
    fn rules(&self) -> &'static Rules {
        &BREEZE
    }

    fn pipe_left(&self, _: u32) -> Length {
        Length::MAX
    }

    fn gap(&self, _: u32, _: Length) -> Option<Rect> {
        None
    }

    fn air_at(&self, _: Length) -> Air {
        self.0
    }
}
