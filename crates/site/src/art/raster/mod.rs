//! Scales a picture of pixels to its box, so that a photo doesn't slow the page.

mod decode;
mod encode;
mod profile;
mod scale;

use std::collections::BTreeSet;

use anyhow::Result;
use image::ImageFormat;
use resvg::tiny_skia::{FilterQuality, Pixmap, Rect, Size};

use super::placement::{area, box_size, canvas, placement, size_of};
use super::slots::{Fit, Slot};
pub use decode::{MAX_SIDE, upright_size};
pub use scale::draw_smooth;

/// Image pixels to a field pixel: sharp on a large, dense screen.
const MAX_DENSITY: f32 = 4.0;

/// Even noise then stays under the 2 MiB that Chromium allows a CSS variable.
const MAX_FITTED_PIXELS: f32 = 360_000.0;

/// A picture in an SVG may always take this much.
const MAX_EMBEDDED_BYTES: usize = 300 << 10;

/// Enlarged by less than this, square pixels would come out too uneven.
const MIN_PIXEL_ART_SCALE: f32 = 1.5;

/// A PNG, JPEG, WebP or GIF: upright, in sRGB, and without its metadata.
#[derive(Clone)]
pub struct Raster {
    pub pixels: Pixmap,
    pub style: Style,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// Is enlarged as squares.
    PixelArt,
    /// May be compressed with loss again.
    Photo,
    Exact,
}

impl Raster {
    pub fn decode(bytes: &[u8], format: ImageFormat) -> Result<Self> {
        // No box or icon needs more, and each would have to shrink it again.
        let pixels = decode::decode(bytes, format, 4 * MAX_FITTED_PIXELS as u32)?;
        let style = match format {
            ImageFormat::Jpeg => Style::Photo,
            _ if is_pixel_art(&pixels) => Style::PixelArt,
            ImageFormat::WebP => Style::Photo,
            _ => Style::Exact,
        };
        Ok(Self { pixels, style })
    }

    /// A data URL with the proportions of the box.
    pub fn fit(&self, slot: Slot) -> Result<String> {
        let density = self.density(slot);
        let size = box_size(slot);
        let mut fitted = canvas(size.width() * density, size.height() * density);
        let place = area(size_of(&fitted));
        self.draw(&mut fitted, place, slot.fit);
        if self.style == Style::Photo { encode::photo(&fitted) } else { encode::exact(&fitted) }
    }

    /// A data URL for inside an SVG, not much larger than the `file_bytes` that it came in.
    pub fn to_embed(&self, file_bytes: usize) -> Result<String> {
        let is_lossy = self.style == Style::Photo && encode::is_opaque(&self.pixels);
        let url = if is_lossy { encode::jpeg(&self.pixels)? } else { encode::exact(&self.pixels)? };
        if url.len() <= (2 * file_bytes).max(MAX_EMBEDDED_BYTES) {
            return Ok(url);
        }
        let [width, height] =
            [self.pixels.width(), self.pixels.height()].map(|side| (side * 3 / 4).max(1));
        Self { pixels: scale::shrunk(self.pixels.clone(), width, height), ..*self }
            .to_embed(file_bytes)
    }

    /// A file that reads back as this. A photo stays a WebP, so that it still counts as one.
    pub fn to_file(&self) -> Result<Vec<u8>> {
        if self.style == Style::Photo {
            encode::webp(&self.pixels)
        } else {
            Ok(self.pixels.encode_png()?)
        }
    }

    pub fn draw(&self, canvas: &mut Pixmap, place: Rect, fit: Fit) {
        let transform = placement(size_of(&self.pixels), place, fit);
        if self.shows_squares(transform.sx.max(transform.sy)) {
            scale::paint(&self.pixels, canvas, transform, FilterQuality::Nearest);
        } else {
            draw_smooth(&self.pixels, canvas, place, fit);
        }
    }

    fn density(&self, slot: Slot) -> f32 {
        let (own, size) = (size_of(&self.pixels), box_size(slot));
        let fitted = placement(own, area(size), slot.fit);
        // The browser would blur what it has to enlarge, and squares compress well.
        if self.shows_squares(fitted.sx.max(fitted.sy) * MAX_DENSITY) {
            return MAX_DENSITY;
        }
        let allowed = largest_size(size).width() / size.width();
        (own.width() / size.width()).max(own.height() / size.height()).clamp(1.0, allowed)
    }

    fn shows_squares(&self, scale: f32) -> bool {
        self.style == Style::PixelArt && scale >= MIN_PIXEL_ART_SCALE
    }
}

/// The most pixels that a picture gets in a box of this size.
pub fn largest_size(size: Size) -> Size {
    let density = (MAX_FITTED_PIXELS / (size.width() * size.height())).sqrt().min(MAX_DENSITY);
    size.scale_by(density).unwrap_or(size)
}

/// Tiny, or small and of few colours. Smoothed edges would bring many.
fn is_pixel_art(image: &Pixmap) -> bool {
    let (pixels, _) = image.data().as_chunks::<4>();
    pixels.len() <= 32 * 32 || pixels.len() <= 512 * 256 && BTreeSet::from_iter(pixels).len() <= 64
}
