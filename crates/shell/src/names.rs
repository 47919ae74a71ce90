//! How other players are told apart in flight.

use crate::text::Text;
use wingbeat_game::Label;
use wingbeat_scene::GHOST_TINTS;

/// The room beside a ghost, in field pixels.
const LABEL_WIDTH: u32 = 100;
/// The size of its type.
const EM: u32 = 12;
/// From here on, most characters are square.
const FIRST_WIDE: char = '\u{2e80}';

/// A place in [`GHOST_TINTS`]. The first there is kept for a lone rival.
pub fn tint_of(id: u32) -> u8 {
    let tints = GHOST_TINTS.len() as u32 - 1;
    // Each round of tints starts one further on, or a crowd would stand in stripes.
    1 + ((id % tints + id / tints) % tints) as u8
}

/// A name beside a ghost.
pub fn label(name: &str) -> Label {
    Label::Name(short_name(name).into())
}

/// A name inside a sentence, which it can't reorder even if it runs from right to left.
pub fn in_sentence(name: &str) -> Text {
    ["\u{2068}", name, "\u{2069}"].concat().into()
}

/// A generous guess at a name's width in bold type.
pub fn width_in_ems(name: &str) -> f32 {
    name.chars().map(width_of).sum::<u32>() as f32 / EM as f32
}

/// Beside a bird in flight a long name is cut short, or it would hide the course.
fn short_name(name: &str) -> String {
    let mut width = 0;
    let overflow = name.char_indices().find(|&(_, character)| {
        width += width_of(character);
        width > LABEL_WIDTH
    });
    overflow.map_or_else(|| name.into(), |(end, _)| [name[..end].trim_end(), "…"].concat())
}

fn width_of(character: char) -> u32 {
    match character {
        'M' | 'W' | 'm' | 'w' | FIRST_WIDE.. => EM,
        _ if character.is_uppercase() => 9,
        _ => 7,
    }
}
