//! What the game-over board has to tell or offer, beside the run's result.

use crate::records::{History, RecentRun};
use wingbeat_game::{Millis, Species};
use wingbeat_shell::outcome::{Outcome, toast};
use wingbeat_shell::playfield::{Playfield, Status};
use wingbeat_shell::words::{self, birds};
use wingbeat_sim::Ruleset;

/// The offer arrives 0.9 s after the end of a run, and has been read by this time. The board draws
/// frames for a little longer.
const OFFER_READ_AFTER: Millis = 2400.0;
/// By this time a new bird has landed on the board.
pub const BIRD_LANDS_AFTER: Millis = 1800.0;

/// A player whose last few runs have each passed fewer pipes than this needs an easier start.
const STRUGGLING_BELOW: u32 = 2;
const STRUGGLING_RUNS: usize = 3;
const HARD_RULESETS: [Ruleset; 2] = [Ruleset::Classic, Ruleset::Drift];

/// A quick retry loses none of it: the offer comes back on the next board, and a bird gets a toast.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BoardNews {
    /// One that has just been earned.
    pub new_bird: Option<Species>,
    /// Whether to offer Breeze, the Journey and practice.
    pub offers_help: bool,
}

impl BoardNews {
    /// A run of `ruleset` has ended on the board.
    pub(crate) fn consider_help(
        &mut self,
        ruleset: Ruleset,
        history: &History,
        playfield: &Playfield,
    ) {
        self.offers_help = !playfield.settings().was_offered_help
            && HARD_RULESETS.contains(&ruleset)
            && is_struggling(history);
    }

    /// Whether the board of `status` has been on show long enough for its offer to be read.
    pub(crate) fn has_been_read(status: &Status, now: Millis) -> bool {
        status.ended_at.is_some_and(|at| now - at >= OFFER_READ_AFTER)
    }

    /// The player is leaving the screen of `status`.
    pub(crate) fn leave(&mut self, status: &Status, now: Millis) -> Outcome {
        let shown_for = status.ended_at.map_or(0.0, |at| now - at);
        self.offers_help = false;
        let unseen = self.new_bird.take().filter(|_| shown_for < BIRD_LANDS_AFTER);
        unseen.map(|bird| toast(birds::EARNED.with("name", words::species(bird)))).into()
    }
}

fn is_struggling(history: &History) -> bool {
    let mut runs: Vec<RecentRun> =
        HARD_RULESETS.iter().flat_map(|&ruleset| history.books[ruleset].recent.clone()).collect();
    tiny_sort::stable::sort(&mut runs);
    let latest = runs.last_chunk::<STRUGGLING_RUNS>();
    latest.is_some_and(|runs| runs.iter().all(|run| run.score < STRUGGLING_BELOW))
}
