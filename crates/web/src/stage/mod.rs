//! Draws a scene by moving the layers of `#stage`. Replace this module to draw another way.

mod fit;
mod ghosts;
mod layer;
mod layers;
mod pieces;

pub use fit::Fit;
pub use ghosts::Ghosts;
pub use layers::Stage;
