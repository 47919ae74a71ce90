//! The pieces of art, and their boxes in field pixels.

#[derive(Clone, Copy, PartialEq)]
pub enum Fit {
    /// Keeps its proportions, in the middle of the box.
    Whole,
    /// Is stretched over the box, so that it repeats without gaps and covers all that kills.
    Fill,
}

#[derive(Clone, Copy)]
pub struct Slot {
    pub name: &'static str,
    pub width: f32,
    pub height: f32,
    pub fit: Fit,
}

/// One picture for all of the [`POSES`].
pub const BIRD: Slot = figure("bird", 54.0, 40.0);

/// In the order in which they stand in for one that is missing.
pub const POSES: [&str; 4] = ["bird-mid", "bird-up", "bird-down", "bird-hit"];

pub const SLOTS: [Slot; 25] = [
    BIRD,
    Slot { name: POSES[0], ..BIRD },
    Slot { name: POSES[1], ..BIRD },
    Slot { name: POSES[2], ..BIRD },
    Slot { name: POSES[3], ..BIRD },
    tile("pipe", 69.0, 64.0),
    tile("pipe-rim", 69.0, 26.0),
    tile("ground", 192.0, 72.0),
    tile("soil", 192.0, 192.0),
    tile("ceiling", 128.0, 36.0),
    tile("edge", 64.0, 240.0),
    tile("far", 768.0, 190.0),
    tile("mid", 640.0, 124.0),
    tile("near", 512.0, 64.0),
    tile("clouds", 960.0, 130.0),
    tile("stars", 420.0, 420.0),
    figure("sun", 120.0, 120.0),
    figure("moon", 120.0, 120.0),
    figure("medal-bronze", 72.0, 72.0),
    figure("medal-silver", 72.0, 72.0),
    figure("medal-gold", 72.0, 72.0),
    figure("medal-platinum", 72.0, 72.0),
    figure("puff", 20.0, 20.0),
    figure("feather", 20.0, 20.0),
    figure("spark", 20.0, 20.0),
];

const fn figure(name: &'static str, width: f32, height: f32) -> Slot {
    Slot { name, width, height, fit: Fit::Whole }
}

const fn tile(name: &'static str, width: f32, height: f32) -> Slot {
    Slot { name, width, height, fit: Fit::Fill }
}
