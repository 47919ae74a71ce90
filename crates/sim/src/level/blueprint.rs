//! A level as a list of pieces that a program can edit.

use super::design::{Berry, Design, Stretch, Swing, Wall, WallShape};
use super::limits::{Flaw, Place};
use super::model::{Layout, Level};
use super::parts::ZoneKind;
use crate::ruleset::Ruleset;
use serde::{Deserialize, Serialize};

/// What a level's file says, before it is checked. Lengths are whole pixels, and it prints as that file.
///
/// ```
/// use wingbeat_sim::{Blueprint, Level, Piece, PieceKind};
///
/// let mut blueprint = Blueprint::new(900);
/// let mut pipe = Piece::new(PieceKind::Pipe, 400);
/// pipe.gap = [120, 300];
/// blueprint.pieces.push(pipe);
/// assert_eq!(blueprint.build()?, blueprint.to_string().parse::<Level>()?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Blueprint {
    /// The ruleset whose bird, gravity and speed it has.
    pub physics: Ruleset,
    /// As [`Level::scenery`].
    pub scenery: String,
    /// As [`Level::sky`].
    pub sky: String,
    /// The most flaps that earn a star.
    pub par: u16,
    /// The x of the finish line.
    pub finish: u16,
    /// In any order.
    pub pieces: Vec<Piece>,
}

/// One thing on a course. A field that its kind has no use for is ignored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Piece {
    /// What it is.
    pub kind: PieceKind,
    /// Its left edge, or a berry's middle.
    pub x: u16,
    /// A berry's middle.
    pub y: u16,
    /// The top and bottom of a wall's opening.
    pub gap: [u16; 2],
    /// How that opening moves. A gate's must.
    pub swing: Option<Swing>,
    /// Of a tunnel or of air.
    pub length: u16,
    /// The strength of air.
    pub percent: u8,
}

/// The kinds of [`Piece`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum PieceKind {
    /// A wall with an opening.
    Pipe,
    /// A pipe whose opening waits, and then snaps to its other place.
    Gate,
    /// A pipe of any length.
    Tunnel,
    /// Something to pick up.
    Berry,
    /// A stretch of other air.
    Air(ZoneKind),
}

/// Why a [`Blueprint`] is not a level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
#[non_exhaustive]
pub struct BlueprintError {
    /// The place in [`Blueprint::pieces`] of the one that is wrong, if one is.
    pub piece: Option<usize>,
    /// In English.
    pub cause: String,
    /// Or else the key that is.
    pub(super) key: &'static str,
}

impl Blueprint {
    /// An empty course in Breeze's physics, with a par that any run meets.
    pub fn new(finish: u16) -> Blueprint {
        let (scenery, sky, pieces) = Default::default();
        Blueprint { physics: Ruleset::Breeze, scenery, sky, par: 2000, finish, pieces }
    }

    /// Checks it against the limits of a level.
    pub fn build(&self) -> Result<Level, BlueprintError> {
        let error = |piece, key, flaw: Flaw| BlueprintError { piece, key, cause: flaw.to_string() };
        let Blueprint { physics, scenery, sky, par, finish, pieces } = self.clone();
        let mut design = Design { scenery, sky, par, finish, ..Design::empty(physics) };
        let [mut wall_places, mut berry_places, mut stretch_places] = [const { Vec::new() }; 3];

        let mut pieces = Vec::from_iter(pieces.into_iter().enumerate());
        tiny_sort::stable::sort_by_key(&mut pieces, |(_, piece)| piece.x);
        for (place, Piece { kind, x, y, gap, swing, length, percent }) in pieces {
            let shape = match (kind, swing) {
                (PieceKind::Berry, _) => {
                    design.berries.push(Berry { x, y });
                    berry_places.push(place);
                    continue;
                }
                (PieceKind::Air(kind), _) => {
                    design.stretches.push(Stretch { kind, left: x, length, percent });
                    stretch_places.push(place);
                    continue;
                }
                (PieceKind::Pipe, _) => swing.map_or(WallShape::Pipe, WallShape::Mover),
                (PieceKind::Gate, Some(swing)) => WallShape::Gate(swing),
                (PieceKind::Gate, None) => return Err(error(Some(place), "", Flaw::StillGate)),
                (PieceKind::Tunnel, _) => WallShape::Tunnel { length, swing },
            };
            design.walls.push(Wall { left: x, gap, shape });
            wall_places.push(place);
        }
        design.check().map_err(|(place, flaw)| match place {
            Place::Key(key) => error(None, key, flaw),
            Place::Wall(place) => error(Some(wall_places[place]), "", flaw),
            Place::Berry(place) => error(Some(berry_places[place]), "", flaw),
            Place::Stretch(place) => error(Some(stretch_places[place]), "", flaw),
        })?;
        Ok(Level::designed(design))
    }
}

impl Piece {
    /// With every other number at 0.
    pub fn new(kind: PieceKind, x: u16) -> Piece {
        Piece { kind, x, y: 0, gap: [0, 0], swing: None, length: 0, percent: 0 }
    }
}

impl PieceKind {
    /// Whether it reaches from the sky to the ground, with an opening.
    pub fn is_wall(self) -> bool {
        matches!(self, PieceKind::Pipe | PieceKind::Gate | PieceKind::Tunnel)
    }
}

impl Level {
    /// Its pieces from left to right, unless it is endless.
    pub fn blueprint(&self) -> Option<Blueprint> {
        let Layout::Designed(design) = &self.layout else { return None };
        let Design { physics, scenery, sky, par, finish, walls, berries, stretches, .. } =
            Design::clone(design);
        let walls = walls.into_iter().map(|Wall { left, gap, shape }| {
            let (kind, length) = match shape {
                WallShape::Pipe | WallShape::Mover(_) => (PieceKind::Pipe, 0),
                WallShape::Gate(_) => (PieceKind::Gate, 0),
                WallShape::Tunnel { length, .. } => (PieceKind::Tunnel, length),
            };
            Piece { gap, swing: shape.parts().1, length, ..Piece::new(kind, left) }
        });
        let berries = berries
            .into_iter()
            .map(|Berry { x, y }| Piece { y, ..Piece::new(PieceKind::Berry, x) });
        let stretches = stretches.into_iter().map(|Stretch { kind, left, length, percent }| {
            Piece { length, percent, ..Piece::new(PieceKind::Air(kind), left) }
        });
        let mut pieces = Vec::from_iter(walls.chain(berries).chain(stretches));
        tiny_sort::stable::sort_by_key(&mut pieces, |piece| piece.x);
        Some(Blueprint { physics, scenery, sky, par, finish, pieces })
    }
}
