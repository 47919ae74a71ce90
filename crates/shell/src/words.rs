//! The keys of `lang/en/`: `play` in the table `[game]` is [`game::PLAY`].

use crate::text::Key;
use wingbeat_game::{Medal, Species};
use wingbeat_journey::LevelId;
use wingbeat_sim::Ruleset;

include!(concat!(env!("OUT_DIR"), "/words.rs"));

/// The English text of a key, for tests. A page fetches the words of its own language.
pub fn english(key: &str) -> Option<&'static str> {
    ENGLISH.iter().find(|(known, _)| *known == key).map(|(_, text)| *text)
}

/// What a ruleset is called.
pub fn ruleset(ruleset: Ruleset) -> Key {
    const NAMES: [Key; Ruleset::ALL.len()] = [game::CLASSIC, game::DRIFT, game::BREEZE];
    NAMES[ruleset as usize]
}

/// A line on what a ruleset feels like.
pub fn feel(ruleset: Ruleset) -> Key {
    const LINES: [Key; Ruleset::ALL.len()] =
        [game::FEEL_CLASSIC, game::FEEL_DRIFT, game::FEEL_BREEZE];
    LINES[ruleset as usize]
}

/// What a level of the Journey is called.
pub fn level(id: LevelId) -> Key {
    const NAMES: [Key; LevelId::COUNT] = [
        level::NAME_1_1,
        level::NAME_1_2,
        level::NAME_1_3,
        level::NAME_1_4,
        level::NAME_1_5,
        level::NAME_1_6,
        level::NAME_2_1,
        level::NAME_2_2,
        level::NAME_2_3,
        level::NAME_2_4,
        level::NAME_2_5,
        level::NAME_2_6,
        level::NAME_3_1,
        level::NAME_3_2,
        level::NAME_3_3,
        level::NAME_3_4,
        level::NAME_3_5,
        level::NAME_3_6,
        level::NAME_4_1,
        level::NAME_4_2,
        level::NAME_4_3,
        level::NAME_4_4,
        level::NAME_4_5,
        level::NAME_4_6,
        level::NAME_5_1,
        level::NAME_5_2,
        level::NAME_5_3,
        level::NAME_5_4,
        level::NAME_5_5,
        level::NAME_5_6,
    ];
    NAMES[id.index()]
}

/// What the world at this place among the Journey's is called.
pub fn world(place: usize) -> Key {
    [journey::ORCHARD, journey::HARBOUR, journey::CANYON, journey::CLOCKWORK, journey::STARFALL]
        [place]
}

/// What a bird is called.
pub fn species(species: Species) -> Key {
    [
        birds::BIRD,
        birds::CHICK,
        birds::PUFFIN,
        birds::OWL,
        birds::TOUCAN,
        birds::ROBOT,
        birds::PENGUIN,
        birds::FLAMINGO,
        birds::PHOENIX,
    ][species as usize]
}

/// What a medal is called, or how to earn the first.
pub fn medal(medal: Option<Medal>) -> Key {
    match medal {
        None => game::MEDAL_NONE,
        Some(Medal::Bronze) => game::MEDAL_BRONZE,
        Some(Medal::Silver) => game::MEDAL_SILVER,
        Some(Medal::Gold) => game::MEDAL_GOLD,
        Some(Medal::Platinum) => game::MEDAL_PLATINUM,
    }
}
