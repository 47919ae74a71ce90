//! The title, with the offer of a run that an earlier visit left unfinished.

use crate::journey_levels::JourneyLevels;
use crate::run_result::RunResult;
use wingbeat_game::Demo;
use wingbeat_shell::playfield::Mode;
use wingbeat_shell::text::{Key, Text};
use wingbeat_shell::words::resume;
use wingbeat_sim::World;

pub struct Title {
    pub demo: Demo,
    pub offer: Option<ResumeOffer>,
}

/// An unfinished run that the player can go on with.
#[derive(Clone, Debug, PartialEq)]
pub struct ResumeOffer {
    pub(crate) id: u32,
    /// What it is, and how far it has come.
    pub text: Text,
    /// What the button that ends it says.
    pub decline: Key,
}

impl Title {
    pub fn new(demo: Demo) -> Title {
        Title { demo, offer: None }
    }
}

impl ResumeOffer {
    pub(crate) fn new(id: u32, mode: Mode, world: &World, levels: &JourneyLevels) -> ResumeOffer {
        let text = match mode {
            Mode::Journey => resume::OFFER_LEVEL.with("name", levels.heading(world.level())),
            Mode::Challenge => resume::OFFER_CHALLENGE.into(),
            Mode::Practice => resume::OFFER_PRACTICE.into(),
            _ => resume::OFFER.into(),
        };
        let has_score = mode.counts() && world.level().finish().is_none();
        let decline = if has_score { resume::COUNT } else { resume::DISCARD };
        ResumeOffer { id, text: text.with("score", RunResult::of(world)), decline }
    }
}
