//! Takes a backup into the player's records.

use crate::client::Client;
use crate::dialog::{BackupAction, Dialog, SettingsDialog};
use crate::records::Backup;
use wingbeat_game::Species;
use wingbeat_shell::playfield::UncountedRun;
use wingbeat_shell::text::Text;
use wingbeat_shell::words::history;
use wingbeat_sim::Ruleset;

impl Client {
    pub(super) fn act_on_backups(&mut self, action: BackupAction) {
        let Some(Dialog::Settings(SettingsDialog { backups: Some(backups), .. })) =
            &mut self.dialog
        else {
            return;
        };
        let Some(backup) = self.pending.absorb(backups.act(action, &self.context)) else { return };
        let result = self.import(*backup);
        if let Some(Dialog::Settings(SettingsDialog { backups: Some(backups), .. })) =
            &mut self.dialog
        {
            backups.status = Some(result);
        }
    }

    /// Returns what to say of it.
    fn import(&mut self, backup: Backup) -> Text {
        let (context, mut notes) = (&mut self.context, Vec::new());
        let best_saved = context.playfield.save.try_update(|save| {
            for &ruleset in Ruleset::ALL {
                save.raise_best(ruleset, backup.proven_best(ruleset));
                if backup.best[ruleset] > save.best[ruleset] {
                    notes.push(history::BEST_UNPROVEN.with("score", backup.best[ruleset]));
                }
            }
        });
        // This browser's own backup has already counted a run that is still paused here.
        let is_in_backup =
            |run: &UncountedRun| backup.history.books[run.course.ruleset()].has_run(run.began);
        if context.playfield.uncounted.get().runs.iter().any(is_in_backup) {
            context
                .playfield
                .uncounted
                .update(|stored| stored.runs.retain(|run| !is_in_backup(run)));
        }
        let history_saved = context.history.try_update(|history| {
            history.import(backup.history, context.playfield.now.day());
            history.journey.match_old_records(&context.levels);
        });
        let player_saved = context.player.try_update(|player| {
            notes.extend((!player.adopt(backup.player)).then(|| history::NAME_KEPT.into()));
        });
        if let Some(bird) = backup.bird
            && context.playfield.settings().bird == Species::default()
        {
            self.choose_bird(bird);
        }
        // It may have brought another secret.
        self.context.refresh_player();
        self.catch_up();
        self.withdraw_taken_offer();
        let result = match best_saved.and(history_saved).and(player_saved) {
            Ok(()) => history::IMPORTED.into(),
            Err(error) => history::NOT_STORED.with("reason", error.message()),
        };
        notes.insert(0, result);
        Text::Joined(" ", notes)
    }
}
