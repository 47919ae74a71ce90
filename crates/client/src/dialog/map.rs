//! The Journey's map.

use crate::context::Context;
use wingbeat_journey::{KnownLevel, LevelId};
use wingbeat_shell::effect::{Effect, ElementId};
use wingbeat_shell::outcome::Outcome;
use wingbeat_shell::text::Text;

/// The map.
#[derive(Clone, Debug, PartialEq)]
pub struct MapView {
    /// Every level, in order.
    pub stops: Vec<MapStop>,
    /// The one that the map opens at.
    pub current: LevelId,
    /// Whether the levels are the theme's, and so are in none of our worlds.
    pub is_own: bool,
    /// Whether the player has every star.
    pub is_complete: bool,
}

/// A level on the map.
#[derive(Clone, Debug, PartialEq)]
pub struct MapStop {
    /// Which.
    pub id: LevelId,
    /// Without its number.
    pub name: Text,
    /// Whether it can be flown.
    pub is_open: bool,
    /// From 0 to 3.
    pub stars: u32,
}

pub struct Map {
    pub current: LevelId,
}

impl Map {
    /// At `level`, or else at the one that is next.
    pub fn open(level: Option<LevelId>, context: &Context) -> Outcome<Map> {
        let (journey, levels) = (&context.history.get().journey, &context.levels);
        let open = level.filter(|&id| journey.is_open(id, levels));
        let current = open.unwrap_or(journey.current(levels));
        Outcome::leading_to(Map { current }).and(Effect::Reveal(ElementId::Map))
    }

    pub fn view(&self, context: &Context) -> MapView {
        let (journey, levels) = (&context.history.get().journey, &context.levels);
        let stop = |id| MapStop {
            id,
            name: levels.name(id),
            is_open: journey.is_open(id, levels),
            stars: context.record(KnownLevel::Journey(id)).star_count(),
        };
        MapView {
            stops: levels.ids().map(stop).collect(),
            current: self.current,
            is_own: levels.is_own(),
            is_complete: journey.has_every_star(levels),
        }
    }
}
