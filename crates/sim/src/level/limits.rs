//! What a level may hold. Files and replay codes pass the same checks.

use super::design::{Berry, Design, Stretch, Wall, WallShape, length};
use super::parts::ZoneKind;
use crate::geometry::PIXEL;
use crate::ruleset::Ruleset;
use std::ops::RangeInclusive;

const MOST_WALLS: usize = 200;
/// A run keeps one bit for each.
const MOST_BERRIES: usize = 64;
const MOST_STRETCHES: usize = 50;
const LONGEST_WORD: usize = 16;

/// Nothing stands so near the start that it can't be seen coming.
pub const NEAREST: u16 = 300;
pub const FINISH: RangeInclusive<u16> = 400..=30_000;
pub const PAR: RangeInclusive<u16> = 1..=2000;
/// The step relies on no wall being narrower than the bird.
pub const TUNNEL_LENGTH: RangeInclusive<u16> = 40..=2000;
pub const STRETCH_LENGTH: RangeInclusive<u16> = 40..=30_000;
/// At most two round trips in a second at the usual speed, so that nothing flickers.
pub const SWING_EVERY: RangeInclusive<u16> = 60..=2000;
pub const SWING_PHASE: RangeInclusive<u16> = 0..=99;

/// Where in a design something is wrong.
#[derive(Clone, Copy)]
pub enum Place {
    Key(&'static str),
    Wall(usize),
    Berry(usize),
    Stretch(usize),
}

#[derive(Debug, thiserror::Error)]
pub enum Flaw {
    #[error("{0} must be from {least} to {most}, not {2}", least = .1.start(), most = .1.end())]
    OutOfRange(&'static str, RangeInclusive<u16>, u16),
    #[error("a level has at most {1} {0}")]
    TooMany(&'static str, usize),
    #[error("{0} must be at most {LONGEST_WORD} small letters, from a to z")]
    NoWord(&'static str),
    #[error("a gap is written [top, bottom], and y grows downward")]
    UpsideDown,
    #[error("a gate needs \"to\" and \"every\"")]
    StillGate,
    #[error("it overlaps the {0} before it")]
    Overlaps(&'static str),
    #[error("the pieces are out of order")]
    OutOfOrder,
    #[error("it reaches past the finish line")]
    PastFinish,
}

impl Design {
    pub fn check(&self) -> Result<(), (Place, Flaw)> {
        let at = |place| move |flaw| (place, flaw);
        for (key, value, range) in [("finish", self.finish, FINISH), ("par", self.par, PAR)] {
            within(key, range, value).map_err(at(Place::Key(key)))?;
        }
        for (key, word) in [("scenery", &self.scenery), ("sky", &self.sky)] {
            let is_word =
                word.len() <= LONGEST_WORD && word.bytes().all(|it| it.is_ascii_lowercase());
            ensure(is_word, Flaw::NoWord(key)).map_err(at(Place::Key(key)))?;
        }
        for (place, wall) in self.walls.iter().enumerate() {
            self.check_wall(wall, &self.walls[..place]).map_err(at(Place::Wall(place)))?;
        }
        for place in 0..self.berries.len() {
            self.check_berry(place).map_err(at(Place::Berry(place)))?;
        }
        for (place, stretch) in self.stretches.iter().enumerate() {
            let earlier = &self.stretches[..place];
            self.check_stretch(stretch, earlier).map_err(at(Place::Stretch(place)))?;
        }
        Ok(())
    }

    fn check_wall(&self, wall: &Wall, earlier: &[Wall]) -> Result<(), Flaw> {
        ensure(earlier.len() < MOST_WALLS, Flaw::TooMany("pipes, gates and tunnels", MOST_WALLS))?;
        within("its place", NEAREST..=self.finish, wall.left)?;
        self.check_gap(wall.gap)?;
        if let WallShape::Tunnel { length, .. } = wall.shape {
            within("length", TUNNEL_LENGTH, length)?;
        }
        if let (_, Some(swing)) = wall.shape.parts() {
            self.check_gap(swing.to)?;
            within("every", SWING_EVERY, swing.every)?;
            within("phase", SWING_PHASE, swing.phase.into())?;
        }
        let is_clear = earlier.last().is_none_or(|last| self.right_of(last) <= length(wall.left));
        ensure(is_clear, Flaw::Overlaps("pipe, gate or tunnel"))?;
        ensure(self.right_of(wall) <= length(self.finish), Flaw::PastFinish)
    }

    fn check_gap(&self, [top, bottom]: [u16; 2]) -> Result<(), Flaw> {
        ensure(top <= bottom, Flaw::UpsideDown)?;
        within("a gap's bottom", heights(self.physics), bottom)
    }

    fn check_berry(&self, place: usize) -> Result<(), Flaw> {
        ensure(place < MOST_BERRIES, Flaw::TooMany("berries", MOST_BERRIES))?;
        let Berry { x, y } = self.berries[place];
        within("its place", NEAREST..=self.finish, x)?;
        ensure(self.berries[..place].last().is_none_or(|last| last.x <= x), Flaw::OutOfOrder)?;
        within("y", heights(self.physics), y)
    }

    fn check_stretch(&self, stretch: &Stretch, earlier: &[Stretch]) -> Result<(), Flaw> {
        ensure(earlier.len() < MOST_STRETCHES, Flaw::TooMany("stretches of air", MOST_STRETCHES))?;
        within("its place", NEAREST..=self.finish, stretch.left)?;
        ensure(earlier.last().is_none_or(|last| last.left <= stretch.left), Flaw::OutOfOrder)?;
        within("length", STRETCH_LENGTH, stretch.length)?;
        within("percent", percents(stretch.kind), stretch.percent.into())?;
        let (quantity, _) = effect(stretch.kind);
        let mut alike = earlier.iter().filter(|other| effect(other.kind).0 == quantity);
        ensure(
            alike.all(|other| other.zone().right <= stretch.zone().left),
            Flaw::Overlaps(quantity),
        )?;
        ensure(stretch.zone().right <= length(self.finish), Flaw::PastFinish)
    }
}

pub fn heights(physics: Ruleset) -> RangeInclusive<u16> {
    0..=(physics.rules().ground_line / PIXEL) as u16
}

pub fn percents(kind: ZoneKind) -> RangeInclusive<u16> {
    10..=effect(kind).1
}

impl ZoneKind {
    /// The most percent that it may have.
    pub fn strongest(self) -> u8 {
        effect(self).1 as u8
    }
}

/// What a kind of stretch changes, and by how many percent at most.
fn effect(kind: ZoneKind) -> (&'static str, u16) {
    match kind {
        ZoneKind::Updraught | ZoneKind::Downdraught => ("draught", 150),
        ZoneKind::Fast => ("stretch of other speed", 100),
        ZoneKind::Slow => ("stretch of other speed", 60),
        ZoneKind::Heavy => ("stretch of other gravity", 100),
        ZoneKind::Light => ("stretch of other gravity", 70),
    }
}

fn within(what: &'static str, range: RangeInclusive<u16>, value: u16) -> Result<(), Flaw> {
    ensure(range.contains(&value), Flaw::OutOfRange(what, range, value))
}

fn ensure(holds: bool, flaw: Flaw) -> Result<(), Flaw> {
    if holds { Ok(()) } else { Err(flaw) }
}
