//! The day's level and the day's endless course, and the time until the next.

use crate::activity::{Activity, Plan};
use crate::client::Client;
use crate::dialog::{DailyAction, DailyDialog, Dialog};
use wingbeat_journey::{DailyId, KnownLevel};
use wingbeat_shell::effect::{Effect, Timer};
use wingbeat_shell::outcome::Outcome;
use wingbeat_shell::time;
use wingbeat_sim::LinkKind;

impl Client {
    /// At the level `id`, or else at today's.
    pub(super) fn open_daily(&mut self, id: Option<DailyId>) {
        self.open(Outcome::leading_to(Dialog::Daily(DailyDialog::at(id, &self.context))));
        self.keep_daily_time();
    }

    pub(super) fn act_in_daily(&mut self, action: DailyAction) {
        let Some(Dialog::Daily(dialog)) = &mut self.dialog else { return };
        let (id, level) = (dialog.id, dialog.level.clone());
        match action {
            DailyAction::Choose(number) => dialog.choose(number, &self.context),
            DailyAction::TurnBack(pages) => dialog.turn_back(pages, &self.context),
            DailyAction::Fly => self.open_level(KnownLevel::Daily(id)),
            DailyAction::WatchBest => self.watch_best(level),
            DailyAction::Share => {
                if let Some(best) = self.best_recording(&level) {
                    self.share(LinkKind::Challenge, &best);
                }
            }
            DailyAction::FlyEndless => {
                self.close_dialog();
                self.fly(Plan::Daily);
            }
        }
    }

    /// Asks to be woken when a countdown that is on show has to change.
    pub(super) fn keep_daily_time(&mut self) {
        match (&mut self.dialog, &self.activity) {
            (Some(Dialog::Daily(dialog)), _) => dialog.keep_up(&self.context),
            (_, Activity::Daily(daily)) if daily.is_counting() => {}
            _ => return,
        }
        let wait = time::until_next_second(self.context.playfield.now.date);
        self.pending.push(Effect::Wake(Timer::DailyCountdown, wait));
    }
}
