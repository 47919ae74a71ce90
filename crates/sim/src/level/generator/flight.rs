//! Flies a sketch as a steady player would, and then widens each gap and moves each berry until
//! that flight earns three stars. Nothing is searched for.
//!
//! It flaps only on whole frames, so an agent that acts once a frame can fly it too.

use crate::geometry::{Length, PIXEL, Rect};
use crate::level::design::{Design, Wall, WallShape, length};
use crate::level::model::Level;
use crate::rules::{BREEZE, TICKS_PER_FRAME};
use crate::ruleset::Ruleset;
use crate::step::{Air, State};

/// Six flaps a second.
const LEAST_WAIT: u32 = 20;
const MOST_FRAMES: usize = 1500;
const SPARE_FLAPS: u16 = 3;
/// What the flight keeps clear of each edge. No gap moves this far in a frame.
const CLEARANCE: Length = 4 * PIXEL;
/// A berry is left where it is if the middle of the bird passes this near.
const BERRY_SLACK: Length = 22 * PIXEL;
/// In still air, the bird flaps once it is this far below the height that it wants.
const SAG: Length = 20 * PIXEL;
/// Half of the hurtbox's sides.
const HALF_WIDTH: Length = BREEZE.bird_width / 2 - BREEZE.hurtbox_inset_x;
const HALF_HEIGHT: Length = BREEZE.bird_height / 2 - BREEZE.hurtbox_inset_y;
/// From the distance flown to the bird's middle.
const LEAD: Length = BREEZE.bird_x + BREEZE.bird_width / 2;

/// Sets the par too, and returns the flight's flaps.
pub fn fit(design: &mut Design) -> Vec<u32> {
    let Flight { path, flaps, .. } = fly(design);
    let frame_at = |x: Length| path.partition_point(|&(passed, _)| passed < x);
    for place in 0..design.walls.len() {
        let wall = design.walls[place];
        let (entry, exit) = (length(wall.left) - HALF_WIDTH, design.right_of(&wall) + HALF_WIDTH);
        let (mut above, mut below, mut gap) = (0, 0, gap_at(design, place, entry));
        for &(x, y) in &path[frame_at(entry) - 1..=frame_at(exit)] {
            if sways(wall) {
                gap = gap_at(design, place, x);
            }
            above = (gap.top - y + HALF_HEIGHT + CLEARANCE).max(above);
            below = (y + HALF_HEIGHT + CLEARANCE - gap.bottom).max(below);
        }
        widen(&mut design.walls[place], [above, below]);
    }
    for berry in &mut design.berries {
        let (_, y) = path[frame_at(length(berry.x))];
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
        let on_entry = middle_at(entry);
        flight.head_for(entry, |_| on_entry);
        let is_lock = matches!(wall.shape, WallShape::Tunnel { swing: Some(_), .. });
        let resting = length(wall.gap[0] + wall.gap[1]) / 2;
        flight.head_for(exit, |x| if is_lock { middle_at(x) } else { resting });
    }
    let level = flight.state.y;
    flight.head_for(length(design.finish) - HALF_WIDTH, |_| level);
    flight
}

/// A gate doesn't: it is at rest while the bird is in it.
fn sways(wall: Wall) -> bool {
    matches!(wall.shape, WallShape::Mover(_) | WallShape::Tunnel { swing: Some(_), .. })
}

/// The gap of a wall while the bird's middle is at `x`.
fn gap_at(design: &Design, wall: usize, x: Length) -> Rect {
    design.pipe(wall as u32, x - LEAD).expect("it is one of the walls").gap
}

/// Opens a gap by this much at the top and at the bottom, wherever it sways to.
fn widen(wall: &mut Wall, strays: [Length; 2]) {
    let [up, down] = strays.map(|stray| ((stray + PIXEL - 1) / PIXEL) as u16);
    let ground = (BREEZE.ground_line / PIXEL) as u16;
    let open = |gap: &mut [u16; 2]| *gap = [gap[0].saturating_sub(up), ground.min(gap[1] + down)];
    open(&mut wall.gap);
    if let WallShape::Mover(swing) | WallShape::Tunnel { swing: Some(swing), .. } = &mut wall.shape
    {
        open(&mut swing.to);
    }
}

struct Flight<'a> {
    state: State,
    sky: OpenSky<'a>,
    flaps: Vec<u32>,
    /// The middle of the bird after each frame. Within one it flies straight.
    path: Vec<(Length, Length)>,
}

impl Flight<'_> {
    fn new(changes: &[(Length, Air)]) -> Flight<'_> {
        let sky = OpenSky { air: Air::STILL, changes };
        let path = Vec::with_capacity(MOST_FRAMES);
        Flight {
            state: State::start(&Level::endless(Ruleset::Breeze, 0)),
            sky,
            flaps: vec![0],
            path,
        }
    }

    /// Flies on to `end`, in hops round the height that `aim` gives for each x.
    fn head_for(&mut self, end: Length, aim: impl Fn(Length) -> Length) {
        let middle = |state: &State| (state.distance + LEAD, state.y + BREEZE.bird_height / 2);
        let (mut state, mut sky) = (self.state, self.sky);
        let mut last_flap = self.flaps[self.flaps.len() - 1];
        while let (x, y) = middle(&state)
            && x < end
        {
            let is_low = (y - aim(x)) * sky.air.gravity > SAG * 100;
            let flap = is_low && state.tick >= last_flap + LEAST_WAIT;
            if flap {
                last_flap = state.tick;
                self.flaps.push(last_flap);
            }
            for tick in 0..TICKS_PER_FRAME {
                sky.move_to(middle(&state).0);
                state.fly(&BREEZE, sky.air, flap && tick == 0);
            }
            self.path.push(middle(&state));
        }
        (self.state, self.sky) = (state, sky);
    }
}

/// The air of a sketch, with nothing in it to hit.
#[derive(Clone, Copy)]
struct OpenSky<'a> {
    air: Air,
    /// Those that are still ahead.
    changes: &'a [(Length, Air)],
}

impl OpenSky<'_> {
    #[inline]
    fn move_to(&mut self, x: Length) {
        while let [(edge, air), rest @ ..] = self.changes
            && *edge <= x
        {
            (self.air, self.changes) = (*air, rest);
        }
    }
}
