//! A picture as it was handed in, for the studio to cut.

use anyhow::Result;
use resvg::tiny_skia::Pixmap;

use super::format::{self, Format};
use super::placement::{area, canvas, size_of};
use super::raster::{Raster, Style};
use super::slots::{BIRD, Fit};
use super::svg;

/// The longer side of an SVG's pixels, which are only looked at.
const SKETCH_SIDE: f32 = 128.0;

/// A picture's pixels: upright, in sRGB, and without its metadata.
pub struct Source {
    /// At most a million and a half of them.
    pub pixels: Pixmap,
    /// What they were made from.
    pub medium: Medium,
}

/// What kind of picture a [`Source`] is.
#[derive(Clone, Copy, PartialEq)]
pub enum Medium {
    /// One that the site may compress with loss.
    Photo,
    /// Pixels that stay as they are.
    Drawing,
    /// An SVG, with its width and height.
    Svg([f32; 2]),
}

impl Source {
    /// Accepts what a theme accepts as art.
    pub fn read(bytes: &[u8]) -> Result<Source> {
        if let Format::Raster(format) = format::identify(bytes)? {
            let Raster { pixels, style } = Raster::decode(bytes, format)?;
            let medium = if style == Style::Photo { Medium::Photo } else { Medium::Drawing };
            return Ok(Source { pixels, medium });
        }
        let (_, drawing) = svg::fit(bytes, BIRD)?;
        let size = drawing.size();
        let scale = SKETCH_SIDE / size[0].max(size[1]);
        let mut pixels = canvas(size[0] * scale, size[1] * scale);
        let place = area(size_of(&pixels));
        drawing.draw(&mut pixels, place, Fit::Fill, 1.0);
        Ok(Source { pixels, medium: Medium::Svg(size) })
    }
}
