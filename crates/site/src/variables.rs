//! A theme as CSS variables.

use wingbeat_scene::art::slots;

use crate::Theme;
use crate::art::Picture;

pub fn colours(theme: &Theme, is_wanted: impl Fn(&str) -> bool) -> String {
    let wanted = theme.colours.iter().filter(|(name, _)| is_wanted(name));
    wanted.map(|(name, colour)| format!("--{name}:{colour};")).collect()
}

/// As `--art-NAME`.
pub fn art(theme: &Theme, is_wanted: impl Fn(&str) -> bool) -> String {
    let wanted = || theme.art.iter().filter(|(name, _)| is_wanted(name));
    let declare = |(name, picture)| {
        // A picture that serves several poses is sent once.
        let first = wanted().find(|(_, other)| *other == picture).filter(|(twin, _)| *twin != name);
        let value = first.map_or_else(|| url(picture), |(twin, _)| format!("var(--art-{twin})"));
        format!("--art-{name}:{value};")
    };
    wanted().map(declare).collect()
}

pub fn url(picture: &Picture) -> String {
    format!("url(\"{}\")", picture.data_url())
}

/// The sides of the art's boxes that `sheets` ask for, as `--NAME-w` and `--NAME-h`.
pub fn boxes(sheets: &str) -> String {
    let sides = slots().flat_map(|slot| {
        [("w", slot.width), ("h", slot.height)]
            .map(|(side, length)| (format!("--{}-{side}", slot.name), length))
    });
    let uses = sheets.split("var(").filter_map(|rest| Some(rest.split_once(')')?.0));
    let used = Vec::from_iter(uses);
    let asked_for = sides.filter(|(name, _)| used.contains(&name.as_str()));
    asked_for.map(|(name, length)| format!("{name}:{length};")).collect()
}
