//! The pieces of art, and their boxes in field pixels. The scene, the stage, the page's style sheet
//! and the theme reader all take their sizes from here, and a test holds `docs/THEMES.md` to them.

/// How a picture of other proportions is put into its box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fit {
    /// Keeps its proportions, in the middle of the box.
    Whole,
    /// Is stretched over the box, so that it repeats without gaps and covers all that kills.
    Fill,
}

/// A place for one of a theme's pictures.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slot {
    /// Its key in a theme. The page has the picture as `--art-NAME`.
    pub name: &'static str,
    /// Of its box.
    pub width: f64,
    /// Of its box.
    pub height: f64,
    /// How the picture is put into the box.
    pub fit: Fit,
}

/// One picture for all of the [`POSES`].
pub const BIRD: Slot = figure("bird", 54.0, 40.0);
/// The width of the bird's box in the ruleset that its art is drawn for. Others scale the art.
pub const BIRD_BOX_WIDTH: f64 = 46.0;
/// In the order of [`Wing`](crate::Wing).
pub const POSES: [Slot; 4] = [
    Slot { name: "bird-up", ..BIRD },
    Slot { name: "bird-mid", ..BIRD },
    Slot { name: "bird-down", ..BIRD },
    Slot { name: "bird-hit", ..BIRD },
];
/// A pipe's body, which repeats downward.
pub const PIPE: Slot = tile("pipe", 69.0, 64.0);
/// A pipe's mouth.
pub const PIPE_RIM: Slot = tile("pipe-rim", 69.0, 26.0);
/// The grass.
pub const GROUND: Slot = tile("ground", 192.0, 72.0);
/// How far below the top of [`GROUND`] the ground line is.
pub const GROUND_LINE_DEPTH: f64 = 8.0;
/// The night sky.
pub const STARS: Slot = tile("stars", 420.0, 420.0);
/// The landscape from back to front, each band with its share of the scroll.
pub const BANDS: [(Slot, f64); 4] = [
    (tile("clouds", 960.0, 130.0), 0.05),
    (tile("far", 768.0, 190.0), 0.1),
    (tile("mid", 640.0, 124.0), 0.25),
    (tile("near", 512.0, 64.0), 0.5),
];
/// In the order of [`Medal::ALL`](wingbeat_game::Medal::ALL).
pub const MEDALS: [Slot; 4] = [
    figure("medal-bronze", 72.0, 72.0),
    figure("medal-silver", 72.0, 72.0),
    figure("medal-gold", 72.0, 72.0),
    figure("medal-platinum", 72.0, 72.0),
];
/// In the order of [`Kind`](crate::particles::Kind).
pub const PARTICLES: [Slot; 3] =
    [figure("puff", 20.0, 20.0), figure("spark", 20.0, 20.0), figure("feather", 20.0, 20.0)];

/// The frame of the field in a wide window. The built-in theme has none.
pub const EDGE: Slot = tile("edge", 64.0, 240.0);
/// What stands in place of the title. The built-in theme has none.
pub const LOGO: Slot = figure("logo", 320.0, 150.0);
/// The finish line, which repeats downward.
pub const FINISH: Slot = tile("finish", 48.0, 64.0);
/// A world's picture on the Journey's map.
pub const POSTCARD: Slot = tile("postcard", 360.0, 120.0);
/// One of the three that a level gives.
pub const STAR: Slot = figure("star", 48.0, 48.0);

/// Beside one for each world, the style sheets of art that is fetched when it is first needed.
pub const BIRDS_SHEET: &str = "birds";
/// The worlds' postcards.
pub const MAP_SHEET: &str = "map";

/// What only levels show, which the first download does without.
pub const LEVEL_SLOTS: [Slot; 15] = [
    tile("tunnel", 128.0, 128.0),
    tile("tunnel-rim", 128.0, 16.0),
    tile("gate", 69.0, 64.0),
    tile("gate-rim", 69.0, 26.0),
    figure("mover", 40.0, 40.0),
    figure("berry", 28.0, 28.0),
    STAR,
    FINISH,
    tile("updraught", 96.0, 96.0),
    tile("downdraught", 96.0, 96.0),
    tile("fast", 96.0, 96.0),
    tile("slow", 96.0, 96.0),
    tile("light", 96.0, 96.0),
    tile("heavy", 96.0, 96.0),
    POSTCARD,
];

/// All that a theme can draw.
pub fn slots() -> impl Iterator<Item = Slot> {
    FIRST_SLOTS.into_iter().chain(LEVEL_SLOTS)
}

/// The one with this key in a theme.
pub fn slot(name: &str) -> Option<Slot> {
    slots().find(|slot| slot.name == name)
}

const FIRST_SLOTS: [Slot; 26] = [
    LOGO,
    BIRD,
    POSES[0],
    POSES[1],
    POSES[2],
    POSES[3],
    PIPE,
    PIPE_RIM,
    GROUND,
    tile("soil", 192.0, 192.0),
    tile("ceiling", 128.0, 36.0),
    EDGE,
    BANDS[0].0,
    BANDS[1].0,
    BANDS[2].0,
    BANDS[3].0,
    STARS,
    figure("sun", 120.0, 120.0),
    figure("moon", 120.0, 120.0),
    MEDALS[0],
    MEDALS[1],
    MEDALS[2],
    MEDALS[3],
    PARTICLES[0],
    PARTICLES[1],
    PARTICLES[2],
];

const fn figure(name: &'static str, width: f64, height: f64) -> Slot {
    Slot { name, width, height, fit: Fit::Whole }
}

const fn tile(name: &'static str, width: f64, height: f64) -> Slot {
    Slot { name, width, height, fit: Fit::Fill }
}

/// The one of the [`slots`] with this name, which must be there.
pub fn named(name: &str) -> Slot {
    slots().find(|slot| slot.name == name).expect("the art has that slot")
}
