//! What each control of the menus does.

use crate::activity::{Activity, Plan, Watching};
use crate::client::Client;
use crate::dialog::{
    Dialog, Entrance, HistoryAction, HistoryDialog, Ranks, Setting, SettingsDialog, ShareDialog,
    birds,
};
use crate::event::Action;
use crate::playfield::Mode;
use crate::recording::{Owner, Recording};
use wingbeat_game::Phase;
use wingbeat_sim::LinkKind;

impl Client {
    pub(super) fn act(&mut self, action: Action) {
        match self.dialog {
            Some(_) => self.act_in_dialog(action),
            None => self.act_on_screen(action),
        }
    }

    fn act_on_screen(&mut self, action: Action) {
        let (status, context) = (self.status(), &mut self.context);
        let is_between_runs = status.phase == Phase::Title || status.ended_at.is_some();
        if matches!(action, Action::FlyRuleset(_) | Action::OpenMap | Action::Practise) {
            self.board_news.use_up_offer(&mut context.playfield);
        }
        match (action, &mut self.activity) {
            (Action::ResumeRun, _) => self.accept_offer(),
            (Action::CountRun, _) => self.decline_offer(),
            (Action::FlyDaily, Activity::Title(_)) => self.fly(Plan::Daily),
            (Action::FlyRuleset(ruleset), _) if is_between_runs => {
                context.playfield.choose_ruleset(ruleset);
                self.fly(Plan::Solo);
            }
            (Action::Practise, activity) if is_between_runs => {
                let level = activity.moment().world.level();
                let level = level.finish().map(|_| level.clone());
                self.fly(Plan::Practice(level));
            }
            (Action::Level(action), _) => self.act_on_level(action),
            (Action::ChooseNewBird, _) => {
                self.board_news.new_bird.into_iter().for_each(|new| birds::choose(new, context))
            }
            (Action::PracticeSpeed(percent), Activity::Practice(_))
                if status.phase == Phase::Ready =>
            {
                context.playfield.change_settings(|settings| settings.practice_speed = percent);
                self.activity.again().into_iter().for_each(|plan| self.fly(plan));
            }
            (Action::RetryFromPipe, Activity::Practice(practice)) => {
                practice.retry(&mut context.playfield)
            }
            (Action::WatchAgain, _) => {
                if let Some(run) = self.run_on_board() {
                    self.begin(Activity::Watching(
                        Watching::just_before_crash(run),
                        self.activity.again(),
                    ));
                }
            }
            (Action::Viewer(action), Activity::Watching(watching, _)) => watching.act(action),
            (Action::FlyWatched, Activity::Watching(..)) => {
                self.activity.again().into_iter().for_each(|plan| self.fly(plan))
            }
            (Action::StartRace, Activity::Room(visit)) => visit.start_race(context),
            (Action::Invite, Activity::Room(visit)) => visit.invite(context),

            _ if status.is_under_way() => {}
            (Action::OpenMore, Activity::Title(_)) => self.open(|_| Dialog::More),
            (Action::OpenMap, _) if status.mode != Mode::Race => self.open_map(),
            (Action::OpenBirds, _) if !context.environment.has_own_bird => {
                self.open(|_| Dialog::Birds)
            }
            (Action::OpenSettings, _) => self.open(|_| Dialog::Settings(SettingsDialog::default())),
            (Action::OpenHistory, _) => {
                self.open(|context| Dialog::History(HistoryDialog::open(context)))
            }
            (Action::OpenShare, Activity::Watching(watching, _)) => {
                let run = watching.recording.clone();
                self.share(LinkKind::Watch, &run);
            }
            (Action::OpenShare, _) => self
                .run_on_board()
                .into_iter()
                .for_each(|run| self.share(LinkKind::Challenge, &run)),
            (Action::OpenRanks, _) => {
                let Some(online) = &self.online else { return };
                let is_today = online.sender.day_on_board() == Some(context.playfield.now.day());
                self.open(|context| {
                    Dialog::Ranks(Ranks::open(
                        status.ruleset,
                        is_today,
                        status.phase == Phase::Over,
                        context,
                    ))
                });
            }
            (Action::OpenEntrance, _) if self.online.is_some() => {
                self.open(|context| Dialog::Entrance(Entrance::open(context)))
            }
            _ => {}
        }
    }

    fn act_in_dialog(&mut self, action: Action) {
        let (Some(dialog), context) = (&mut self.dialog, &mut self.context) else { return };
        match (action, dialog) {
            (Action::Close, _) => self.close_top_dialog(),
            (
                action @ (Action::FlyRuleset(_)
                | Action::Practise
                | Action::OpenBirds
                | Action::OpenHistory
                | Action::OpenRanks
                | Action::OpenEntrance),
                Dialog::More,
            ) => {
                self.close_dialog();
                self.act_on_screen(action);
            }
            (Action::FlyLevel(id), Dialog::Map(_))
                if context.history.get().journey.is_open(id, &context.environment.levels) =>
            {
                self.open_level(id)
            }
            (Action::ChooseBird(species), Dialog::Birds) => birds::choose(species, context),
            (Action::Set(setting), Dialog::Settings(_)) => {
                if let Setting::MusicVolume(_) = setting {
                    self.speaker.audition(context);
                }
                SettingsDialog::change(setting, &mut context.playfield);
            }
            (Action::History(action), Dialog::History(history)) => {
                let is_import = matches!(action, HistoryAction::Import(_));
                if let Some((kind, replay)) = history.act(action, context) {
                    self.open_recording(kind, Recording::new(replay, Owner::You));
                } else if is_import {
                    self.withdraw_taken_offer();
                    // It may have brought another secret.
                    self.catch_up();
                }
            }
            (Action::Share(action), Dialog::Share(share)) => share.act(action, context),
            (Action::Ranks(action), Dialog::Ranks(ranks)) => ranks.act(action, context),
            (Action::Name(action), Dialog::Ranks(Ranks { name_form: Some(form), .. })) => {
                form.act(action, context)
            }
            (Action::Entrance(action), Dialog::Entrance(entrance)) => {
                if let Some(wish) = entrance.check(action, context) {
                    self.join(wish);
                }
            }
            _ => {}
        }
    }

    fn run_on_board(&self) -> Option<Recording> {
        let attempt =
            self.activity.attempt().filter(|attempt| attempt.flight.phase() == Phase::Over)?;
        Some(Recording::new(attempt.replay(), Owner::You))
    }

    fn share(&mut self, kind: LinkKind, run: &Recording) {
        self.note_link(run);
        match ShareDialog::open(kind, run, &mut self.context) {
            Ok(share) => self.open(|_| Dialog::Share(share)),
            Err(message) => self.context.playfield.toast(message),
        }
    }
}
