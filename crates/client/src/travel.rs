//! The worlds that a long endless run flies through.

use wingbeat_journey::WORLDS;

const PIPES_IN_A_WORLD: u32 = 10;

/// Where an endless run has come to.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Travel {
    /// None until it has left home.
    pub world: Option<&'static str>,
    /// The world whose art is to be fetched now.
    pub ahead: Option<&'static str>,
    /// Whether the next pipe leads there, so that the landscape should make way.
    pub is_leaving: bool,
}

impl Travel {
    pub(crate) fn at(score: u32, is_flying: bool) -> Travel {
        let world_at = |score: u32| {
            let journeys = (score / PIPES_IN_A_WORLD).checked_sub(1)?;
            Some(WORLDS[journeys as usize % WORLDS.len()])
        };
        let is_leaving = is_flying && world_at(score + 1) != world_at(score);
        Travel { world: world_at(score), ahead: world_at(score + PIPES_IN_A_WORLD / 2), is_leaving }
    }
}
