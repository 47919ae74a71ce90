//! The dialog of the player's own runs, with their way into and out of a backup.

use crate::context::Context;
use wingbeat_shell::effect::{Effect, ElementId};
use wingbeat_shell::links;
use wingbeat_shell::outcome::Outcome;

use crate::records::{Backup, BackupError, RecentRun, ScoredRun, Tally};
use crate::shared_text::SharedText;

use wingbeat_shell::text::Text;
use wingbeat_shell::words::history;

use wingbeat_sim::{LinkKind, Replay, Ruleset};

pub struct HistoryDialog {
    ruleset: Ruleset,
    pub status: Option<Text>,
    pub shared_text: Option<SharedText>,
}

pub enum HistoryNext {
    Open(LinkKind, Replay),
    Import(Box<Backup>),
}

/// One of the history's controls.
#[derive(Clone, Debug, PartialEq)]
pub enum HistoryAction {
    /// Shows the runs of a ruleset.
    Choose(Ruleset),
    /// Watches or races one of the best runs, by when it began.
    Open(u64, LinkKind),
    /// Downloads a backup.
    Export,
    /// Copies one, for where downloads are dropped.
    Copy,
    /// Asks for a file.
    PickFile,
    /// The text of that file, or one that was pasted.
    Import(Result<String, BackupError>),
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
    /// What came of the last import or export.
    pub status: Option<Text>,
    /// Whether to say that an installed copy needs a backup.
    pub explains_installing: bool,
}

impl HistoryDialog {
    pub fn open(context: &Context) -> Outcome<HistoryDialog> {
        let ruleset = context.playfield.session.ruleset;
        Outcome::leading_to(HistoryDialog { ruleset, status: None, shared_text: None })
            .and(clear_field())
    }

    pub fn act(&mut self, action: HistoryAction, context: &Context) -> Outcome<HistoryNext> {
        (self.status, self.shared_text) = (None, None);
        let mut outcome = Outcome::none();
        match action {
            HistoryAction::Choose(ruleset) => self.ruleset = ruleset,
            HistoryAction::Open(began, kind) => {
                let best = &context.history.get().books[self.ruleset].best;
                match best
                    .iter()
                    .find(|run| run.at == began)
                    .map(|run| Replay::from_code(&run.code))
                {
                    Some(Ok(replay)) => outcome.next = Some(HistoryNext::Open(kind, replay)),
                    Some(Err(error)) => self.status = Some(links::explain_bad_link(error).into()),
                    None => {}
                }
            }
            HistoryAction::Export => {
                outcome.push(Effect::SaveFile("wingbeat-backup.json".into(), export(context)));
                // Some browsers drop a download, and don't let the page know.
                self.status = Some(history::EXPORTED.into());
            }
            HistoryAction::Copy => {
                let backup = SharedText::new(ElementId::BackupText, export(context));
                outcome.push(self.shared_text.insert(backup).copy());
            }
            HistoryAction::PickFile => outcome.push(Effect::PickBackup),
            HistoryAction::Import(text) => {
                match text.and_then(|text| Backup::parse(&text)) {
                    Ok(backup) => outcome.next = Some(HistoryNext::Import(backup.into())),
                    Err(error) => self.status = Some(error.message().into()),
                }
                outcome.push(clear_field());
            }
        }
        outcome
    }

    pub fn view(&self, context: &Context) -> HistoryView {
        let book = &context.history.get().books[self.ruleset];
        let handed_out = self.shared_text.as_ref().and_then(|shared_text| shared_text.status);
        let stars = context.history.get().journey.stars_on(&context.levels);
        HistoryView {
            ruleset: self.ruleset,
            total: book.total(),
            recent: book.recent.iter().map(|run| run.score).collect(),
            best: book.best.iter().map(|run| RecentRun { at: run.at, score: run.score }).collect(),
            journey: (stars > 0).then(|| history::JOURNEY.with("stars", stars)),
            status: handed_out.map(Text::from).or_else(|| self.status.clone()),
            explains_installing: context.environment.installs_empty,
        }
    }
}

fn clear_field() -> Effect {
    Effect::Fill(ElementId::BackupText, String::new())
}

fn export(context: &Context) -> String {
    // A paused run goes into the file as it stands, and can still be resumed here.
    let (save, mut history) = (context.playfield.save.get(), context.history.get().clone());
    for run in &context.playfield.uncounted.get().runs {
        history.record(
            &ScoredRun::new(run.course, run.flaps.clone(), run.began),
            context.playfield.now.day(),
        );
    }
    let mut backup = Backup::new(save.best.clone(), history, context.player.get().clone());
    backup.bird = Some(save.settings.bird);
    backup.to_text()
}
