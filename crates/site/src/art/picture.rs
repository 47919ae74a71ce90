//! One piece of art, whatever its format.

use std::sync::Arc;

use anyhow::{Context, Result};
use resvg::tiny_skia::{Color, FillRule, Paint, PathBuilder, Pixmap, Rect};

use super::format::{self, Format};
use super::placement::{area, canvas, size_of};
use super::raster::Raster;
use super::slots::{Fit, Slot};
use super::svg::{self, Drawing};

/// The largest file that is read as art. An SVG has a lower limit of its own.
pub const MAX_FILE_BYTES: u64 = 16 << 20;

/// Of the effort that an icon may take. The link preview has eight sketches.
const SKETCH_EFFORT: f32 = 0.125;

/// A piece of art, fitted to its box.
#[derive(Clone)]
pub struct Picture {
    data_url: Arc<str>,
    /// For icons, which are larger than the box.
    original: Arc<Original>,
    /// Where the theme names it, for messages that come after reading.
    origin: String,
}

enum Original {
    Raster(Raster),
    Svg(Box<Drawing>),
    /// No icon or link preview shows it.
    Unneeded,
}

impl Picture {
    pub fn new(bytes: &[u8], slot: Slot, origin: String) -> Result<Self> {
        let (data_url, original) = match format::identify(bytes)? {
            Format::Raster(format) => {
                let raster = Raster::decode(bytes, format)?;
                (raster.fit(slot)?, Original::Raster(raster))
            }
            Format::Svg => {
                let (data_url, drawing) = svg::fit(bytes, slot)?;
                (data_url, Original::Svg(Box::new(drawing)))
            }
        };
        Ok(Self { data_url: data_url.into(), original: original.into(), origin })
    }

    /// An SVG of ours that only the game shows. Each start reads a hundred of them, so they are
    /// neither cleaned nor made ready to draw.
    pub fn built_in(bytes: &[u8], slot: Slot, origin: String) -> Result<Self> {
        let data_url = svg::fit_built_in(bytes, slot)?.into();
        Ok(Self { data_url, original: Original::Unneeded.into(), origin })
    }

    /// An image with the proportions of its box. It is safe between double quotes in CSS.
    pub fn data_url(&self) -> &str {
        &self.data_url
    }

    /// Draws the whole picture in the middle of a square, or a white disc if that would take too long.
    pub fn draw(&self, canvas: &mut Pixmap, place: Rect) -> Result<()> {
        if matches!(&*self.original, Original::Svg(drawing) if drawing.is_too_heavy()) {
            let (disc, mut white) =
                (PathBuilder::from_oval(place).context("it has no size")?, Paint::default());
            white.set_color(Color::WHITE);
            canvas.fill_path(&disc, &white, FillRule::Winding, <_>::default(), None);
        }
        self.draw_with(canvas, place, Fit::Whole, 1.0);
        Ok(())
    }

    /// A quick drawing of this size. It stays clear if the picture is too heavy, since scenery is
    /// no reason to refuse a theme.
    pub fn sketch(&self, width: f32, height: f32, fit: Fit) -> Pixmap {
        let mut sketch = canvas(width, height);
        let place = area(size_of(&sketch));
        self.draw_with(&mut sketch, place, fit, SKETCH_EFFORT);
        sketch
    }

    fn draw_with(&self, canvas: &mut Pixmap, place: Rect, fit: Fit, effort: f32) {
        match &*self.original {
            Original::Raster(raster) => raster.draw(canvas, place, fit),
            Original::Svg(drawing) => drawing.draw(canvas, place, fit, effort),
            Original::Unneeded => {}
        }
    }

    /// Says what a browser shows of it that [`Self::draw`] doesn't.
    pub fn icon_warning(&self) -> Option<String> {
        let Original::Svg(drawing) = &*self.original else { return None };
        // Nobody expects an icon to move.
        let still = drawing.left_out.iter().copied().filter(|&part| part != svg::MOTION);
        let effects =
            drawing.is_too_heavy().then_some("filters, patterns or dashes, which are too heavy");
        let left_out = Vec::from_iter(still.chain(effects)).join(", ");
        (!left_out.is_empty()).then(|| {
            format!(
                "{}: the app's icons can't show its {left_out}; use plain outlines, or a PNG",
                self.origin
            )
        })
    }
}

/// A file of the picture with nothing that doesn't show, and in no other size.
pub fn cleaned(bytes: &[u8]) -> Result<Vec<u8>> {
    match format::identify(bytes)? {
        Format::Raster(format) => Raster::decode(bytes, format)?.to_file(),
        Format::Svg => Ok(svg::clean(bytes)?.into()),
    }
}

impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        self.data_url == other.data_url
    }
}
