//! The units of the game.

/// A distance in 1/160 of a field pixel, the finest step that any rule needs.
pub type Length = i64;

/// One field pixel.
pub const PIXEL: Length = 160;

/// A box, with y growing downward.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the four edges explain themselves")]
pub struct Rect {
    pub left: Length,
    pub top: Length,
    pub right: Length,
    pub bottom: Length,
}
