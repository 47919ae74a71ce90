//! Reads an SVG for the page and for icons.
//!
//! The page gets the drawing's own elements and styles, so that it looks as it does in a browser,
//! but only those that show. To learn which show, and to draw icons, `usvg` reads a plain copy.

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

use super::data_url;
use super::slots::Slot;
use budget::Budget;
pub use drawing::Drawing;

/// Chromium drops a longer CSS variable.
const MAX_URL_MIB: usize = 2;

/// Returns a data URL with the proportions of the box, and the drawing for icons.
pub fn fit(bytes: &[u8], slot: Slot) -> Result<(String, Drawing)> {
    let (cleaned, drawing) = clean(bytes)?;
    let url = data_url::of_svg(&frame::frame(&source::parse(&cleaned)?, &drawing, slot));
    ensure!(
        url.len() < MAX_URL_MIB << 20,
        "in the page it would pass the limit of {MAX_URL_MIB} MiB; simplify it, or save it as a PNG"
    );
    Ok((url, drawing))
}

/// Returns an SVG that holds only what shows of this one.
pub fn clean(bytes: &[u8]) -> Result<(String, Drawing)> {
    read::read(bytes, &visibility::whole_page(), 0, &mut Budget::default())
}
