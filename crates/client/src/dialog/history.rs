//! The dialog of the player's own runs, with their way into and out of a backup.

use super::birds;
use crate::context::Context;
use crate::effect::{Effect, ElementId};
use crate::links;
use crate::playfield::UncountedRun;
use crate::records::{Backup, BackupError, RecentRun, ScoredRun, Tally};
use crate::shared_text::SharedText;
use crate::storage::StorageError;
use crate::text::Text;
use crate::words::history;
use wingbeat_game::Species;
use wingbeat_sim::{LinkKind, Replay, Ruleset};

pub struct HistoryDialog {
    ruleset: Ruleset,
    status: Option<Text>,
    pub shared_text: Option<SharedText>,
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
    pub fn open(context: &mut Context) -> HistoryDialog {
        context.history.refresh();
        context.cause(Effect::Fill(ElementId::BackupText, String::new()));
        HistoryDialog {
            ruleset: context.playfield.session.ruleset,
            status: None,
            shared_text: None,
        }
    }

    /// Returns any run to open.
    pub fn act(
        &mut self,
        action: HistoryAction,
        context: &mut Context,
    ) -> Option<(LinkKind, Replay)> {
        (self.status, self.shared_text) = (None, None);
        match action {
            HistoryAction::Choose(ruleset) => self.ruleset = ruleset,
            HistoryAction::Open(began, kind) => {
                let best = &context.history.get().books[self.ruleset].best;
                match Replay::from_code(&best.iter().find(|run| run.at == began)?.code) {
                    Ok(replay) => return Some((kind, replay)),
                    Err(error) => self.status = Some(links::explain_bad_link(error).into()),
                }
            }
            HistoryAction::Export => {
                let backup = export(context);
                context.cause(Effect::SaveFile("wingbeat-backup.json".into(), backup));
                // Some browsers drop a download, and don't let the page know.
                self.status = Some(history::EXPORTED.into());
            }
            HistoryAction::Copy => {
                self.shared_text =
                    Some(SharedText::copy(ElementId::BackupText, export(context), context))
            }
            HistoryAction::PickFile => context.cause(Effect::PickBackup),
            HistoryAction::Import(text) => {
                self.status = Some(match text.and_then(|text| Backup::parse(&text)) {
                    Ok(backup) => import(backup, context),
                    Err(error) => error.message().into(),
                });
                context.cause(Effect::Fill(ElementId::BackupText, String::new()));
            }
        }
        None
    }

    pub fn view(&self, context: &Context) -> HistoryView {
        let book = &context.history.get().books[self.ruleset];
        let handed_out = self.shared_text.as_ref().and_then(|shared_text| shared_text.status);
        let stars = context.history.get().journey.stars_on(&context.environment.levels);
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

fn export(context: &mut Context) -> String {
    context.history.refresh();
    context.player.refresh();
    context.playfield.uncounted.refresh();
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

/// Returns what to say of it.
fn import(backup: Backup, context: &mut Context) -> Text {
    let mut notes = Vec::new();
    let best_saved = context.playfield.save.try_update(|save| {
        for &ruleset in Ruleset::ALL {
            save.raise_best(ruleset, backup.proven_best(ruleset));
            if backup.best[ruleset] > save.best[ruleset] {
                notes.push(history::BEST_UNPROVEN.with("score", backup.best[ruleset]));
            }
        }
    });
    let today = context.playfield.now.day();
    // This browser's own backup has already counted a run that is still paused here.
    let is_in_backup =
        |run: &UncountedRun| backup.history.books[run.course.ruleset()].has_run(run.began);
    if context.playfield.uncounted.get().runs.iter().any(is_in_backup) {
        context.playfield.uncounted.update(|stored| stored.runs.retain(|run| !is_in_backup(run)));
    }
    let history_saved = context.history.try_update(|history| {
        history.import(backup.history, today);
        history.journey.match_old_records(&context.environment.levels);
    });
    if let Some(bird) = backup.bird
        && context.playfield.settings().bird == Species::default()
    {
        birds::choose(bird, context);
    }
    let player_saved = context.player.try_update(|player| {
        notes.extend((!player.adopt(backup.player)).then(|| history::NAME_KEPT.into()));
    });
    let result = match best_saved.and(history_saved).and(player_saved) {
        Ok(()) => history::IMPORTED.into(),
        Err(trouble) => history::NOT_STORED.with("reason", StorageError::message(trouble)),
    };
    notes.insert(0, result);
    Text::Joined(" ", notes)
}
