//! What a theme adds to the game's screens, or takes away. A theme that does neither costs no bytes.

use anyhow::Result;
use wingbeat_draft::MODES;
use wingbeat_scene::art::LOGO;

use crate::{Theme, minify};

const LOGO_STYLE: &str = include_str!("../../web/page/brand/logo.css");
const LINES_STYLE: &str = include_str!("../../web/page/brand/lines.css");

/// The controls that lead to each of [`MODES`]. Links still do.
const CONTROLS: [&str; MODES.len()] = [
    "#open-map,#help-journey,#game:not([data-level^=daily]) #level-map",
    "#open-daily,[data-level^=daily] #level-map",
    "#open-practice,#help-practice,#level-practice",
    "#open-race",
    "#open-ranks,#over-ranks,#rank-note",
    "#ruleset,#help-breeze",
];
/// The offer to a struggling player is of these.
const EASIER_MODES: [&str; 3] = ["journey", "practice", "rulesets"];

pub fn styles(theme: &Theme) -> Result<String> {
    let brand = &theme.brand;
    let mut css = String::new();
    if theme.art.contains_key(LOGO.name) {
        css += LOGO_STYLE;
    }
    if !brand.tagline.is_empty() || !brand.board_line().is_empty() {
        css += LINES_STYLE;
    }
    let hidden = MODES
        .into_iter()
        .zip(CONTROLS)
        .filter(|(mode, _)| brand.hides(mode))
        .map(|(_, controls)| controls);
    let help = EASIER_MODES.iter().all(|mode| brand.hides(mode)).then_some("#help");
    css.extend(hidden.chain(help).map(|controls| format!("{controls}{{display:none!important}}")));
    minify::css(&css)
}
