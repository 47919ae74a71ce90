//! The Look tab: finished looks, a palette from the logo, and single colours.

use crate::history::History;
use std::collections::BTreeMap;
use wingbeat_draft::Draft;
use wingbeat_scene::Colour;
use wingbeat_scene::art::{BIRD, LOGO};
use wingbeat_shell::text::Key;
use wingbeat_shell::words::{journey, studio_names};

/// Less, and a colour is a grey to the eye.
const COLOURFUL: u8 = 40;
/// For a logo with no colour.
const GREYS: [(&str, u32); 6] = [
    ("highlight", 0xdcdce0),
    ("ink", 0x17171a),
    ("paper", 0xffffff),
    ("accent", 0x55555c),
    ("pipe", 0x45454c),
    (SKY, 0xd3d9e2),
];
/// A pipe stands out from the sky by at least this.
const PIPE_CONTRAST: f32 = 2.0;
/// The sky's colour is shown and set as this one's.
const SKY: &str = "day-middle";

/// The colours that have a control.
pub const PAINTS: [&str; 5] = ["highlight", "ink", "paper", "pipe", SKY];

/// A world's art, with menus to match.
pub struct Look {
    pub scenery: &'static str,
    pub name: Key,
    /// One for each of [`PAINTS`]. The last two are the world's own, and only say what it shows.
    pub colours: [Colour; PAINTS.len()],
}

pub const LOOKS: [Look; 6] = [
    look("", studio_names::MEADOW, [0xffc145, 0x2b2447, 0xfff6e3, 0x17918a, 0x94d6f2]),
    look("orchard", journey::ORCHARD, [0xff9d8a, 0x3b2a22, 0xfffaea, 0x7a5238, 0xaee4dc]),
    look("harbour", journey::HARBOUR, [0x62d8e8, 0x12304f, 0xf3fbff, 0xd9534a, 0xa9def6]),
    look("canyon", journey::CANYON, [0xffa552, 0x4a2019, 0xfff0dc, 0xb5603c, 0x9fd8e2]),
    look("clockwork", journey::CLOCKWORK, [0xe3b74f, 0x2a2630, 0xf4ecd8, 0xb07a3a, 0xb8dcd2]),
    look("starfall", journey::STARFALL, [0xd3a8ff, 0x1d1646, 0xf4efff, 0x6a5acd, 0xaab8f4]),
];

/// The first stands in for a scenery that we don't have.
pub(crate) fn look_of(scenery: &str) -> &'static Look {
    LOOKS.iter().find(|look| look.scenery == scenery).unwrap_or(&LOOKS[0])
}

const fn look(scenery: &'static str, name: Key, [a, b, c, d, e]: [u32; 5]) -> Look {
    let rgb = Colour::rgb;
    Look { scenery, name, colours: [rgb(a), rgb(b), rgb(c), rgb(d), rgb(e)] }
}

#[derive(Clone, Debug)]
pub enum LookAction {
    /// With its `scenery`.
    Choose(String),
    MatchLogo,
    /// By its place in [`PAINTS`].
    Paint(usize, Colour),
}

pub struct LookView {
    /// The place in [`LOOKS`] of the one whose art the draft has.
    pub look: usize,
    /// One for each of [`PAINTS`].
    pub colours: [Colour; PAINTS.len()],
    /// The logo's colours, or else the bird's.
    pub swatches: Vec<Colour>,
}

pub(crate) fn act(action: LookAction, history: &mut History) {
    match action {
        LookAction::Choose(scenery) => history.edit(|draft| {
            let Look { scenery, colours, .. } = *look_of(&scenery);
            let menus = PAINTS.map(String::from).into_iter().zip(colours).take(3);
            draft.colours = menus.filter(|_| !scenery.is_empty()).collect();
            draft.scenery = scenery.into();
        }),
        LookAction::MatchLogo => {
            history.edit(|draft| draft.colours.extend(palette(&swatches(draft))))
        }
        LookAction::Paint(place, colour) => {
            history.adjust(|draft| draft.colours.extend(paint(PAINTS[place], colour)));
        }
    }
}

pub(crate) fn view(draft: &Draft) -> LookView {
    let look = LOOKS.iter().position(|look| look.scenery == draft.scenery).unwrap_or_default();
    let colour =
        |place: usize| *draft.colours.get(PAINTS[place]).unwrap_or(&LOOKS[look].colours[place]);
    LookView { look, colours: std::array::from_fn(colour), swatches: swatches(draft) }
}

fn swatches(draft: &Draft) -> Vec<Colour> {
    let art = draft.art.get(LOGO.name).or(draft.art.get(BIRD.name));
    art.map(|art| art.swatches.clone()).unwrap_or_default()
}

/// The main colour goes to the pipes, and in shades to all else. The second goes to the buttons.
fn palette(swatches: &[Colour]) -> BTreeMap<String, Colour> {
    let mut colourful = swatches.iter().copied().filter(|colour| colour.chroma() >= COLOURFUL);
    let colours = match colourful.next() {
        Some(main) => {
            let sky = main.shaded(66);
            let mut shades = (0..100).map(|percent| main.shaded(-percent));
            vec![
                ("highlight", colourful.next().unwrap_or(main)),
                ("ink", main.shaded(-70)),
                ("paper", main.shaded(94)),
                ("accent", main),
                ("pipe", shades.find(|pipe| pipe.contrast(sky) >= PIPE_CONTRAST).unwrap_or(main)),
                (SKY, sky),
            ]
        }
        None => GREYS.map(|(name, rgb)| (name, Colour::rgb(rgb))).into(),
    };
    colours.into_iter().flat_map(|(name, colour)| paint(name, colour)).collect()
}

/// The theme's colours that one control sets. The sky's makes a whole day.
fn paint(name: &str, colour: Colour) -> Vec<(String, Colour)> {
    if name != SKY {
        return vec![(name.into(), colour)];
    }
    let toward = |rgb, percent| colour.mixed(Colour::rgb(rgb), percent);
    let skies = [
        ("dawn", [colour.shaded(-14), colour.shaded(8), toward(0xfff0d6, 75)]),
        ("day", [colour.shaded(-14), colour, colour.shaded(65)]),
        ("dusk", [toward(0x32286e, 70), toward(0xb8557f, 60), toward(0xffa070, 75)]),
        ("night", [toward(0x080a28, 92), toward(0x161b50, 86), toward(0x2c3578, 80)]),
    ];
    let named = |(sky, parts): (&'static str, [Colour; 3])| {
        ["top", "middle", "horizon"].map(|part| format!("{sky}-{part}")).into_iter().zip(parts)
    };
    skies.into_iter().flat_map(named).collect()
}
