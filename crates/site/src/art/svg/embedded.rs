//! The pictures that an SVG embeds.

use std::collections::HashMap;

use resvg::usvg::ImageKind;
use resvg::usvg::roxmltree::NodeId;

use crate::art::raster::Raster;

/// A picture inside an SVG.
pub struct Embedded {
    /// Before any shrinking.
    pub size: [f32; 2],
    /// What reading it took of the budget.
    pub weight: usize,
    pub file: Vec<u8>,
    /// With none, it is an SVG.
    pub raster: Option<Raster>,
    pub for_renderer: ImageKind,
    pub left_out: Vec<&'static str>,
}

/// By the element that embeds each.
pub type Pictures = HashMap<NodeId, Embedded>;
