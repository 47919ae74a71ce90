//! Bounds the time and memory of reading an SVG, since a short one can stand for a vast one.

use anyhow::{Result, ensure};

use crate::art::raster::MAX_SIDE;

pub const MAX_EXPANDED_MIB: usize = 8;

/// What an element takes besides its attributes.
pub const ELEMENT_BYTES: usize = 48;

/// Of elements in elements, and references in references. Each level takes stack.
const MAX_DEPTH: usize = 128;

/// What an SVG has used up, with all that is embedded in it.
#[derive(Clone, Default)]
pub struct Budget {
    bytes: usize,
    pixels: u64,
}

impl Budget {
    /// Counts text that is written out, or work that takes about as long.
    pub fn spend(&mut self, bytes: usize) -> Result<()> {
        self.bytes = self.bytes.saturating_add(bytes);
        ensure!(
            self.bytes <= MAX_EXPANDED_MIB << 20,
            "with its references and styles written out, it passes the limit of \
             {MAX_EXPANDED_MIB} MiB; simplify it, or save it as a PNG"
        );
        Ok(())
    }

    pub fn spent(&self) -> usize {
        self.bytes
    }

    pub fn room(&self) -> usize {
        (MAX_EXPANDED_MIB << 20).saturating_sub(self.bytes)
    }

    /// All embedded pictures together may have as many pixels as one file.
    pub fn spend_pixels(&mut self, width: u32, height: u32) -> Result<()> {
        self.pixels = self.pixels.saturating_add(u64::from(width) * u64::from(height));
        ensure!(
            width.max(height) <= MAX_SIDE && self.pixels <= u64::from(MAX_SIDE).pow(2),
            "it embeds a picture of {width} x {height} pixels, and the limit for all of them is \
             {MAX_SIDE} x {MAX_SIDE}"
        );
        Ok(())
    }
}

pub fn deeper(depth: usize) -> Result<usize> {
    ensure!(depth < MAX_DEPTH, "its elements and references nest past the limit of {MAX_DEPTH}");
    Ok(depth + 1)
}
