//! One frame's draw list.

use crate::bird::Bird;
use crate::ghosts::GhostView;
use crate::particles::{self, Particle};
use crate::pieces::Piece;
use wingbeat_sim::{Level, Rules};

/// All that is drawn in one frame.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    /// The sizes of the field, the pipes and the bird.
    pub rules: &'static Rules,
    /// How far along the landscape the field's left edge is.
    pub camera: f64,
    /// How far each of the [`BANDS`](crate::art::BANDS) has moved.
    pub bands: [f64; 4],
    /// The sky.
    pub daytime: Daytime,
    /// How far the foreground is out of place.
    pub shake: (f64, f64),
    /// The level.
    pub pieces: Vec<Piece>,
    /// From back to front.
    pub ghosts: Vec<GhostView>,
    /// The player's own.
    pub bird: Option<Bird>,
    /// Whether anything goes with it: the arc of practice, or the viewer's hurtbox.
    pub has_aids: bool,
    /// In the order of [`particles::kinds`].
    pub particles: [Option<Particle>; particles::COUNT],
}

/// The sky, which changes as a run goes on.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Daytime {
    Dawn,
    Day,
    Dusk,
    Night,
}

impl Daytime {
    /// The sky that `level` asks for, or else the one that a run of `score` has reached.
    pub fn of(level: &Level, score: u32) -> Daytime {
        let all = [Daytime::Dawn, Daytime::Day, Daytime::Dusk, Daytime::Night];
        let asked_for = all.into_iter().find(|daytime| daytime.name() == level.sky());
        asked_for.unwrap_or(Daytime::for_score(score))
    }

    fn for_score(score: u32) -> Daytime {
        match score % 30 {
            0..5 => Daytime::Dawn,
            5..15 => Daytime::Day,
            15..25 => Daytime::Dusk,
            _ => Daytime::Night,
        }
    }

    /// Its key in a theme.
    pub fn name(self) -> &'static str {
        ["dawn", "day", "dusk", "night"][self as usize]
    }
}
