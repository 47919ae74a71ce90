//! A course that someone has laid out, in whole pixels. A replay code holds these types field by
//! field, so any change to them is a new version of the code.

use super::parts::{Pipe, PipeKind, Zone, ZoneKind};
use crate::geometry::{Length, PIXEL, Rect};
use crate::ruleset::Ruleset;
use crate::step::Air;
use serde::{Deserialize, Serialize};

/// How near to a berry's middle the hurtbox must come.
const BERRY_REACH: Length = 14 * PIXEL;

/// Shares of a movement, and of the time that it takes, count to this.
const WHOLE: Length = 1000;
/// Of the time from one end of its swing to the other, a gate waits this long, and then snaps.
const GATE_WAIT: Length = 500;
const GATE_SNAP: Length = 200;

/// Each list runs from left to right.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Design {
    pub physics: Ruleset,
    pub scenery: String,
    pub sky: String,
    pub par: u16,
    pub finish: u16,
    pub walls: Vec<Wall>,
    pub berries: Vec<Berry>,
    pub stretches: Vec<Stretch>,
    /// Each x at which the air changes, and what it changes to. It is worked out from `stretches`.
    #[serde(skip)]
    pub air_changes: Vec<(Length, Air)>,
    /// The seed and the difficulty, which a code then holds in place of all this.
    #[serde(skip)]
    pub generated_from: Option<(u64, u8)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wall {
    pub left: u16,
    /// Its top and bottom.
    pub gap: [u16; 2],
    pub shape: WallShape,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum WallShape {
    Pipe,
    Mover(Swing),
    Gate(Swing),
    Tunnel { length: u16, swing: Option<Swing> },
}

/// A gap's way to another place and back. It keeps time with the distance flown, so moving one
/// piece of a level never puts another out of step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Swing {
    /// The top and bottom of that place.
    pub to: [u16; 2],
    /// The distance flown in one round trip.
    pub every: u16,
    /// The percent of that trip which is done when the bird is in the middle of the wall.
    pub phase: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Berry {
    pub x: u16,
    pub y: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stretch {
    pub kind: ZoneKind,
    pub left: u16,
    pub length: u16,
    pub percent: u8,
}

pub fn length(pixels: u16) -> Length {
    Length::from(pixels) * PIXEL
}

impl Design {
    pub fn empty(physics: Ruleset) -> Design {
        let (scenery, sky, walls, berries, stretches, air_changes) = Default::default();
        let (par, finish, generated_from) = (0, 0, None);
        Design {
            physics,
            scenery,
            sky,
            par,
            finish,
            walls,
            berries,
            stretches,
            air_changes,
            generated_from,
        }
    }

    pub fn pipe(&self, index: u32, distance: Length) -> Option<Pipe> {
        let (wall, rules) = (self.walls.get(index as usize)?, self.physics.rules());
        let (left, right) = (length(wall.left), self.right_of(wall));
        let past_middle = distance + rules.bird_x + rules.bird_width / 2 - (left + right) / 2;
        let (kind, swing) = wall.shape.parts();
        let share = swing.map_or(0, |swing| swing.share(kind, past_middle));
        let [top, bottom] = [0, 1].map(|edge| {
            let (from, to) = (wall.gap[edge], swing.map_or(wall.gap, |swing| swing.to)[edge]);
            length(from) + (length(to) - length(from)) * share / WHOLE
        });
        let is_moving = 0 < share && share < WHOLE;
        let gap = Rect { left, top, right, bottom };
        Some(Pipe { index, kind, gap, is_moving, can_move: swing.is_some() })
    }

    pub fn right_of(&self, wall: &Wall) -> Length {
        match wall.shape {
            WallShape::Tunnel { length: pixels, .. } => length(wall.left) + length(pixels),
            _ => length(wall.left) + self.physics.rules().pipe_width,
        }
    }

    /// Spares each tick a look at every stretch.
    pub fn work_out_air_changes(&mut self) {
        let zones = self.stretches.iter().map(Stretch::zone);
        let mut edges = Vec::from_iter(zones.flat_map(|zone| [zone.left, zone.right]));
        tiny_sort::stable::sort(&mut edges);
        self.air_changes = edges.into_iter().map(|x| (x, self.mix_air(x))).collect();
    }

    pub fn air_at(&self, x: Length) -> Air {
        let passed = self.air_changes.partition_point(|&(edge, _)| edge <= x);
        self.air_changes[..passed].last().map_or(Air::STILL, |&(_, air)| air)
    }

    fn mix_air(&self, x: Length) -> Air {
        let mut air = Air::STILL;
        for stretch in self.stretches.iter().filter(|stretch| stretch.zone().holds(x)) {
            let percent = Length::from(stretch.percent);
            match stretch.kind {
                ZoneKind::Updraught => air.draught -= percent,
                ZoneKind::Downdraught => air.draught += percent,
                ZoneKind::Fast => air.speed += percent,
                ZoneKind::Slow => air.speed -= percent,
                ZoneKind::Light => air.gravity -= percent,
                ZoneKind::Heavy => air.gravity += percent,
            }
        }
        air
    }

    pub fn berries_touching(&self, bird: Rect) -> u64 {
        let ahead = self.berries.iter().enumerate().skip(self.count_berries_behind(bird.left));
        ahead
            .map(|(place, berry)| (place, berry.reach()))
            .take_while(|(_, reach)| reach.left < bird.right)
            .filter(|(_, reach)| reach.top < bird.bottom && bird.top < reach.bottom)
            .fold(0, |bits, (place, _)| bits | 1 << place)
    }

    pub fn count_berries_behind(&self, x: Length) -> usize {
        self.berries.partition_point(|berry| berry.reach().right <= x)
    }
}

impl WallShape {
    pub fn parts(self) -> (PipeKind, Option<Swing>) {
        match self {
            WallShape::Pipe => (PipeKind::Pipe, None),
            WallShape::Mover(swing) => (PipeKind::Mover, Some(swing)),
            WallShape::Gate(swing) => (PipeKind::Gate, Some(swing)),
            WallShape::Tunnel { swing, .. } => (PipeKind::Tunnel, swing),
        }
    }
}

impl Swing {
    /// One that is at rest when the bird is in the middle of the wall.
    pub fn new(to: [u16; 2], every: u16) -> Swing {
        Swing { to, every, phase: 0 }
    }

    /// How much of the way to its other place the gap is.
    fn share(self, kind: PipeKind, past_middle: Length) -> Length {
        let trip = length(self.every);
        let done = (past_middle + trip * Length::from(self.phase) / 100).rem_euclid(trip);
        let time = done.min(trip - done) * 2 * WHOLE / trip;
        match kind {
            PipeKind::Gate => ((time - GATE_WAIT) * WHOLE / GATE_SNAP).clamp(0, WHOLE),
            // Smoothstep, which slows into both ends.
            _ => time * time * (3 * WHOLE - 2 * time) / (WHOLE * WHOLE),
        }
    }
}

impl Berry {
    pub fn reach(&self) -> Rect {
        let (x, y) = (length(self.x), length(self.y));
        let (left, right) = (x - BERRY_REACH, x + BERRY_REACH);
        Rect { left, top: y - BERRY_REACH, right, bottom: y + BERRY_REACH }
    }
}

impl Stretch {
    pub fn zone(&self) -> Zone {
        let left = length(self.left);
        Zone { kind: self.kind, left, right: left + length(self.length), percent: self.percent }
    }
}
