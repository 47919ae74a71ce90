//! The part of the settings that takes the player's records into and out of a backup.

use crate::context::Context;
use crate::records::{Backup, BackupError, ScoredRun};
use crate::shared_text::SharedText;
use wingbeat_shell::effect::{Effect, ElementId};
use wingbeat_shell::outcome::Outcome;
use wingbeat_shell::text::Text;
use wingbeat_shell::words::history;

#[derive(Default)]
pub struct Backups {
    pub status: Option<Text>,
    pub shared_text: Option<SharedText>,
}

/// One of the controls for backups.
#[derive(Clone, Debug, PartialEq)]
pub enum BackupAction {
    /// Downloads a backup.
    Export,
    /// Copies one, for where downloads are dropped.
    Copy,
    /// Asks for a file.
    PickFile,
    /// The text of that file, or one that was pasted.
    Import(Result<String, BackupError>),
}

/// The part of the settings that is for backups.
#[derive(Clone, Debug, PartialEq)]
pub struct BackupsView {
    /// What came of the last import or export.
    pub status: Option<Text>,
    /// Whether to say that an installed copy needs a backup.
    pub explains_installing: bool,
}

impl Backups {
    /// It leads to a backup that is to be imported.
    pub fn act(&mut self, action: BackupAction, context: &Context) -> Outcome<Box<Backup>> {
        *self = Backups::default();
        let mut outcome = Outcome::none();
        match action {
            BackupAction::Export => {
                outcome.push(Effect::SaveFile("wingbeat-backup.json".into(), export(context)));
                // Some browsers drop a download, and don't let the page know.
                self.status = Some(history::EXPORTED.into());
            }
            BackupAction::Copy => {
                let backup = SharedText::new(ElementId::BackupText, export(context));
                outcome.push(self.shared_text.insert(backup).copy());
            }
            BackupAction::PickFile => outcome.push(Effect::PickBackup),
            BackupAction::Import(text) => {
                match text.and_then(|text| Backup::parse(&text)) {
                    Ok(backup) => outcome.next = Some(backup.into()),
                    Err(error) => self.status = Some(error.message().into()),
                }
                outcome.push(clear_field());
            }
        }
        outcome
    }

    pub fn view(&self, context: &Context) -> BackupsView {
        let handed_out = self.shared_text.as_ref().and_then(|shared_text| shared_text.status);
        BackupsView {
            status: handed_out.map(Text::from).or_else(|| self.status.clone()),
            explains_installing: context.environment.installs_empty,
        }
    }
}

pub fn clear_field() -> Effect {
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
