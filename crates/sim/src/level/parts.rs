//! What stands on a level, in course coordinates.

use crate::geometry::{Length, Rect};
use serde::{Deserialize, Serialize};

/// A wall from the sky to the ground, with one opening. Gates and tunnels are kinds of pipe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pipe {
    /// Its place in the course, from 0.
    pub index: u32,
    /// What it is.
    pub kind: PipeKind,
    /// The opening at the moment that was asked for, as wide as the pipe.
    pub gap: Rect,
    /// Whether the opening is on its way to another place.
    pub is_moving: bool,
    /// Whether it ever is.
    pub can_move: bool,
}

/// The kinds of [`Pipe`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PipeKind {
    /// A pipe that stands still.
    Pipe,
    /// A pipe whose opening sways.
    Mover,
    /// Jaws that snap between two places.
    Gate,
    /// A passage of any length.
    Tunnel,
}

/// A stretch of other air, from the sky to the ground. It acts while the bird's middle is in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Zone {
    /// What it does.
    pub kind: ZoneKind,
    /// Where it begins.
    pub left: Length,
    /// Where it ends.
    pub right: Length,
    /// How strong it is, as `percent` in a level's file.
    pub percent: u8,
}

impl Zone {
    /// Whether it acts on a bird whose middle is at `x`.
    pub fn holds(&self, x: Length) -> bool {
        (self.left..self.right).contains(&x)
    }
}

/// The kinds of [`Zone`]. Codes store the variants' numbers, so a new one goes at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ZoneKind {
    /// The air rises, and takes the bird with it.
    Updraught,
    /// The air sinks.
    Downdraught,
    /// The course goes by faster.
    Fast,
    /// The course goes by more slowly.
    Slow,
    /// Gravity is weaker.
    Light,
    /// Gravity is stronger.
    Heavy,
}
