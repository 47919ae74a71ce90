//! Reads an SVG for the page and for icons.
//!
//! The page gets the drawing's own elements and styles, so that it looks as it does in a browser,
//! but only those that show. To learn which show, and to draw icons, `usvg` reads a plain copy.
//! Where a filter may hide something, the page gets pixels instead.

mod budget;
mod crop;
mod drawing;
mod embedded;
mod frame;
mod kept;
mod links;
mod plain;
mod publish;
mod read;
mod source;
mod styles;
mod text;
mod values;
mod visibility;

use anyhow::{Result, ensure};
use resvg::tiny_skia::Size;
use resvg::usvg::roxmltree::Document;

use super::data_url;
use super::placement::box_size;
use super::raster::{self, Raster, Style};
use super::slots::{Fit, Slot};
use budget::Budget;
pub use drawing::Drawing;
pub use plain::MOTION;

/// Chromium drops a longer CSS variable.
const MAX_URL_MIB: usize = 2;

/// The size of file that pixels in an SVG of their own are taken to have, to stay within its limit.
const FLATTENED_BYTES: usize = 600 << 10;

/// Returns a data URL with the proportions of the box, and the drawing for icons.
pub fn fit(bytes: &[u8], slot: Slot) -> Result<(String, Drawing)> {
    let (cleaned, drawing) = read(bytes)?;
    let url = match drawing.flattened(raster::largest_size(box_size(slot)), slot.fit) {
        Some(pixels) => Raster { pixels, style: Style::Exact }.fit(slot)?,
        None => data_url::of_svg(&frame::frame(&Document::parse(&cleaned)?, &drawing, slot)),
    };
    ensure!(
        url.len() < MAX_URL_MIB << 20,
        "in the page it would pass the limit of {MAX_URL_MIB} MiB; simplify it, or save it as a PNG"
    );
    Ok((url, drawing))
}

/// Returns a data URL of one of our own SVGs, which has nothing to hide.
pub fn fit_built_in(bytes: &[u8], slot: Slot) -> Result<String> {
    let lines = str::from_utf8(bytes)?.lines().map(str::trim);
    let text = Vec::from_iter(lines.filter(|line| !line.starts_with("<!--"))).join(" ");
    Ok(data_url::of_svg(&frame::of_exact(&Document::parse(&text.replace("> <", "><"))?, slot)?))
}

/// Returns an SVG that holds only what shows of this one.
pub fn clean(bytes: &[u8]) -> Result<String> {
    let (cleaned, drawing) = read(bytes)?;
    // No box is larger than this.
    let page = drawing.tree.size().scale_to(Size::from_wh(1000.0, 1000.0).expect("it is a size"));
    let Some(pixels) = drawing.flattened(raster::largest_size(page), Fit::Fill) else {
        return Ok(cleaned);
    };
    let url = Raster { pixels, style: Style::Exact }.to_embed(FLATTENED_BYTES)?;
    let [width, height] = drawing.size();
    let size = format!("width='{width}' height='{height}' preserveAspectRatio='none'");
    Ok(format!("<svg xmlns='{}' {size}><image {size} href='{url}'/></svg>", source::NAMESPACE))
}

fn read(bytes: &[u8]) -> Result<(String, Drawing)> {
    read::read(bytes, visibility::open_grid(), 0, &mut Budget::default())
}
