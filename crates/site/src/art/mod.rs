//! Fits a theme's pictures to the game's boxes, and draws them for icons and the link preview.
//!
//! A picture reaches the page only as a `data:` image. It is never a document, so an SVG's scripts
//! and links do nothing.

mod data_url;
mod format;
mod picture;
mod placement;
mod raster;
mod slots;
mod source;
mod svg;

pub use picture::{MAX_FILE_BYTES, Picture, cleaned};
pub use raster::draw_smooth;
pub use slots::{BIRD, POSES};
pub use source::{Medium, Source};
