//! The birds: those that the player can fly as, and what the others take.

use crate::context::Context;
use crate::records::{Feat, price};
use wingbeat_game::Species;
use wingbeat_shell::text::Text;
use wingbeat_shell::words::birds;

/// One bird of the dialog.
#[derive(Clone, Debug, PartialEq)]
pub struct BirdChoice {
    /// Which.
    pub species: Species,
    /// Whether the player flies as it.
    pub is_chosen: bool,
    /// What it takes, and how near the player is, until it has been earned.
    pub goal: Option<Text>,
}

pub fn view(context: &Context) -> Vec<BirdChoice> {
    let history = context.history.get();
    let choice = |species| {
        let (feat, amount) = price(species);
        let goal = match feat {
            Feat::Pipes => birds::GOAL_PIPES,
            Feat::Stars => birds::GOAL_STARS,
            Feat::Streak => birds::GOAL_STREAK,
        };
        let goal = goal.with("have", history.amount_of(feat)).with("need", amount);
        let is_chosen = species == context.species();
        BirdChoice { species, is_chosen, goal: (!history.has_earned(species)).then_some(goal) }
    };
    Species::ALL.map(choice).into()
}
