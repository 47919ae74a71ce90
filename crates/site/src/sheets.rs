//! The style sheets of art that a player downloads only when they need it: each world of the Journey,
//! its map, and the birds. A theme's own art wins over all of them.

use std::fmt::Write;
use std::sync::LazyLock;

use anyhow::Result;
use include_dir::{Dir, include_dir};
use wingbeat_game::Species;
use wingbeat_journey::WORLDS;
use wingbeat_scene::art::{BIRD, BIRDS_SHEET, MAP_SHEET, POSES, POSTCARD};

use crate::art::Picture;
use crate::theme::read_built_in;
use crate::{Theme, variables};

static BIRDS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../themes/birds");

static WORLD_THEMES: LazyLock<Vec<Theme>> =
    LazyLock::new(|| WORLDS.map(|name| Theme::of_world(name).expect("it is valid")).into());
static BIRDS_CSS: LazyLock<String> = LazyLock::new(|| birds().expect("they are valid"));

/// Each with its name.
pub fn build(theme: &Theme) -> Result<Vec<(&'static str, String)>> {
    let (mut sheets, mut map) = (Vec::new(), String::new());
    for (name, world) in WORLDS.into_iter().zip(&*WORLD_THEMES) {
        let is_ours = |name: &str| !theme.has_own(name);
        let art = variables::art(world, |name| is_ours(name) && name != POSTCARD.name);
        let soil = variables::colours(world, |name| is_ours(name) && name == "soil");
        let skies = variables::colours(world, |name| is_ours(name) && name != "soil");
        // An endless run keeps its own skies, which fade into one another as it travels.
        let level = format!(":root[data-scenery={name}]");
        sheets
            .push((name, format!("{level}{{{skies}}}{level},[data-travel={name}]{{{soil}{art}}}")));
        let postcard = variables::art(world, |name| name == POSTCARD.name);
        write!(map, "[data-world={name}]{{{postcard}}}")?;
    }
    // Our postcards would show a landscape that the player will never see.
    if !theme.has_own(POSTCARD.name) && !theme.has_own("far") {
        sheets.push((MAP_SHEET, map));
    }
    if !theme.has_own(BIRD.name) {
        sheets.push((BIRDS_SHEET, BIRDS_CSS.clone()));
    }
    Ok(sheets)
}

/// An element with `data-bird` shows that bird in place of the theme's.
fn birds() -> Result<String> {
    let mut css = String::new();
    for species in Species::ALL.map(Species::name) {
        let (mut pictures, mut uses) = (String::new(), String::new());
        for pose in POSES {
            let name = pose.name;
            let path = format!("{species}/{}.svg", name.trim_start_matches("bird-"));
            let value = match species == Species::Bird.name() {
                true => format!("var(--art-{name})"),
                false => {
                    variables::url(&Picture::built_in(&read_built_in(&BIRDS, &path)?, pose, path)?)
                }
            };
            write!(pictures, "--{species}-{name}:{value};")?;
            write!(uses, "--art-{name}:var(--{species}-{name});")?;
        }
        write!(css, ":root{{{pictures}}}[data-bird={species}]{{{uses}}}")?;
    }
    Ok(css)
}
