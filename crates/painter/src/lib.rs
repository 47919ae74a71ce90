//! Paints the game into pixels with its built-in art, for programs that have no browser.

mod art;
mod canvas;
mod lettering;
mod painter;
mod sprites;

pub use lettering::{EM, Lettering, round_pen};
pub use painter::Painter;
