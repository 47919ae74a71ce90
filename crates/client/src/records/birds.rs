//! What earns each bird. Nothing is stored: the history shows what has been earned.

use super::history::History;
use wingbeat_game::Species;

/// What a player can work toward.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feat {
    /// Passed in any run that counts, however short.
    Pipes,
    /// Of the Journey.
    Stars,
    /// Days in a row with a daily run.
    Streak,
}

/// What it takes to earn `species`, and how much of it.
pub fn price(species: Species) -> (Feat, u32) {
    match species {
        Species::Bird => (Feat::Pipes, 0),
        Species::Chick => (Feat::Pipes, 20),
        Species::Puffin => (Feat::Stars, 10),
        Species::Owl => (Feat::Streak, 3),
        Species::Toucan => (Feat::Pipes, 300),
        Species::Robot => (Feat::Stars, 40),
        Species::Penguin => (Feat::Streak, 7),
        Species::Flamingo => (Feat::Pipes, 2000),
        Species::Phoenix => (Feat::Stars, 75),
    }
}

impl History {
    pub(crate) fn amount_of(&self, feat: Feat) -> u32 {
        match feat {
            Feat::Pipes => self.total_pipes().try_into().unwrap_or(u32::MAX),
            Feat::Stars => self.journey.stars(),
            Feat::Streak => self.longest_streak(),
        }
    }

    /// Whether the player may fly as `species`.
    pub fn has_earned(&self, species: Species) -> bool {
        let (feat, amount) = price(species);
        self.amount_of(feat) >= amount
    }
}
