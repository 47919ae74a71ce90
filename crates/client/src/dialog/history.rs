//! The dialog of the player's own endless runs.

use crate::context::Context;
use crate::records::{RecentRun, Tally};
use wingbeat_shell::links;
use wingbeat_shell::outcome::{Outcome, toast};
use wingbeat_shell::text::Text;
use wingbeat_shell::words::history;
use wingbeat_sim::{LinkKind, Replay, Ruleset};

pub struct HistoryDialog {
    pub ruleset: Ruleset,
}

/// One of the history's controls.
#[derive(Clone, Debug, PartialEq)]
pub enum HistoryAction {
    /// Shows the runs of a ruleset.
    Choose(Ruleset),
    /// Watches or races one of the best runs, by when it began.
    Open(u64, LinkKind),
}

/// The history dialog.
#[derive(Clone, Debug, PartialEq)]
pub struct HistoryView {
    /// The one on show.
    pub ruleset: Ruleset,
    /// Of all its runs.
    pub total: Tally,
    /// The scores of the chart, oldest first.
    pub recent: Vec<u32>,
    /// The runs that can be opened.
    pub best: Vec<RecentRun>,
    /// What the player has on the Journey, if anything.
    pub journey: Option<Text>,
}

impl HistoryDialog {
    /// It leads to a run that is to be opened.
    pub fn act(&mut self, action: HistoryAction, context: &Context) -> Outcome<(LinkKind, Replay)> {
        match action {
            HistoryAction::Choose(ruleset) => {
                self.ruleset = ruleset;
                Outcome::none()
            }
            HistoryAction::Open(began, kind) => {
                let best = &context.history.get().books[self.ruleset].best;
                match best
                    .iter()
                    .find(|run| run.at == began)
                    .map(|run| Replay::from_code(&run.code))
                {
                    Some(Ok(replay)) => Outcome::leading_to((kind, replay)),
                    Some(Err(error)) => Outcome::of(toast(links::explain_bad_link(error))),
                    None => Outcome::none(),
                }
            }
        }
    }

    pub fn view(&self, context: &Context) -> HistoryView {
        let book = &context.history.get().books[self.ruleset];
        let stars = context.history.get().journey.stars_on(&context.levels);
        HistoryView {
            ruleset: self.ruleset,
            total: book.total(),
            recent: book.recent.iter().map(|run| run.score).collect(),
            best: book.best.iter().map(|run| RecentRun { at: run.at, score: run.score }).collect(),
            journey: (stars > 0).then(|| history::JOURNEY.with("stars", stars)),
        }
    }
}
