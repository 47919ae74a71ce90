//! What follows from a theme's colours: readable text, and our pipes in its own paint.

use anyhow::Result;
use wingbeat_scene::Colour;
use wingbeat_scene::art::slot;

use super::model::Theme;
use super::paths::{BUILT_IN, read_built_in};
use crate::art::Picture;

/// The built-in art that is painted like the pipes.
const PAINTED: [&str; 5] = ["pipe", "pipe-rim", "ceiling", "tunnel", "tunnel-rim"];
/// Its teals and the golds of the rim's band, each with how many percent lighter it is than the middle one.
const TEALS: [(&str, i32); 8] = [
    ("#0b3f4c", -55),
    ("#0b4a55", -48),
    ("#0e6168", CEILING_SHADE),
    ("#137a7a", -15),
    ("#17807f", -10),
    ("#17918a", 0),
    ("#35ad9c", 16),
    ("#62cbb0", 36),
];
const GOLDS: [(&str, i32); 4] =
    [("#d0752a", -28), ("#f29430", -14), ("#ffc145", 0), ("#ffe29a", 45)];
const STUD: &str = "#c93a42";
const CEILING_SHADE: i32 = -32;

impl Theme {
    /// Adds `on-highlight` for text on the highlight. Lettering on the sky is `pale`, or the
    /// highlight as `glow`, with an outline of `deep`, also where the panels are dark.
    pub(super) fn make_text_readable(&mut self) {
        let (paper, highlight) = (self.colours["paper"], self.colours["highlight"]);
        let ink = self.colours["ink"].made_plain_on(paper);
        let is_dark = paper.contrast(Colour::BLACK) < ink.contrast(Colour::BLACK);
        let (pale, deep) = if is_dark { (ink, paper) } else { (paper, ink) };
        let best = if paper.contrast(highlight) > ink.contrast(highlight) { paper } else { ink };
        for (name, colour) in [
            ("ink", ink),
            ("on-highlight", best.made_readable_on(highlight)),
            ("glow", highlight.made_readable_on(deep)),
            ("pale", pale),
            ("deep", deep),
        ] {
            self.colours.insert(name.into(), colour);
        }
    }

    /// Leaves alone what the theme has drawn itself.
    pub(super) fn paint_pipes(&mut self, pipe: Colour) -> Result<()> {
        let teals = TEALS.map(|(old, shade)| (old, pipe.shaded(shade)));
        let golds = GOLDS.map(|(old, shade)| (old, self.colours["highlight"].shaded(shade)));
        let paints = [&teals[..], &golds, &[(STUD, self.colours["on-highlight"])]].concat();
        let built_in = Theme::built_in();
        for slot in PAINTED.into_iter().filter_map(slot) {
            if self.art[slot.name] == built_in.art[slot.name] {
                let path = format!("art/{}.svg", slot.name);
                let svg = repainted(str::from_utf8(&read_built_in(&BUILT_IN, &path)?)?, &paints);
                self.art.insert(slot.name, Picture::new(svg.as_bytes(), slot, path)?);
            }
        }
        if self.colours["ceiling"] == built_in.colours["ceiling"] {
            self.colours.insert("ceiling".into(), pipe.shaded(CEILING_SHADE));
        }
        self.own.insert("pipe".into());
        Ok(())
    }
}

fn repainted(svg: &str, paints: &[(&str, Colour)]) -> String {
    let repaint = |value: &str| match paints.iter().find(|(old, _)| *old == value) {
        Some((_, new)) => new.to_string(),
        None => value.to_owned(),
    };
    Vec::from_iter(svg.split('"').map(repaint)).join("\"")
}
