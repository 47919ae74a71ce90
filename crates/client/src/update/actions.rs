//! What each control of the menus does.

use crate::action::Action;
use crate::activity::{Activity, Plan, Watching};
use crate::client::Client;
use crate::dialog::{Dialog, Entrance, HistoryDialog, Ranks, Setting, SettingsDialog, ShareDialog};
use crate::recording::{Owner, Recording};
use wingbeat_game::{Phase, Species};
use wingbeat_journey::{DailyId, KnownLevel};
use wingbeat_shell::outcome::Outcome;
use wingbeat_shell::playfield::Mode;
use wingbeat_sim::LinkKind;

impl Client {
    pub(super) fn act(&mut self, action: Action) {
        self.context.refresh();
        match self.dialog {
            Some(_) => self.act_in_dialog(action),
            None => self.act_on_screen(action),
        }
    }

    fn act_on_screen(&mut self, action: Action) {
        if matches!(action, Action::FlyRuleset(_) | Action::Practise | Action::OpenMap) {
            self.use_up_help();
        }
        let (status, context) = (self.status(), &mut self.context);
        let is_between_runs = status.phase == Phase::Title || status.ended_at.is_some();
        match (action, &mut self.activity) {
            (Action::ResumeRun, _) => self.accept_offer(),
            (Action::CountRun, _) => self.decline_offer(),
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
                self.board_news.new_bird.into_iter().for_each(|new| self.choose_bird(new))
            }
            (Action::PracticeSpeed(percent), Activity::Practice(_))
                if status.phase == Phase::Ready =>
            {
                context.playfield.change_settings(|settings| settings.practice_speed = percent);
                self.fly_again();
            }
            (Action::RetryFromPipe, Activity::Practice(practice)) => {
                practice.retry(&mut context.playfield)
            }
            (Action::WatchAgain, _) => {
                if let Some(run) = self.run_on_board() {
                    let watching = Watching::just_before_crash(run);
                    self.begin(Activity::Watching(watching, self.activity.again()));
                }
            }
            (Action::Viewer(action), Activity::Watching(watching, _)) => watching.act(action),
            (Action::FlyWatched, Activity::Watching(..)) => self.fly_again(),
            (Action::StartRace, Activity::Room(visit)) => {
                self.pending.push(visit.start_race(&context.playfield))
            }
            (Action::Invite, Activity::Room(visit)) => self.pending.push(visit.invite(context)),
            (action, _) if !status.is_under_way() => self.open_by(action),
            _ => {}
        }
    }

    fn open_by(&mut self, action: Action) {
        let (status, context) = (self.status(), &self.context);
        let dialog = match (action, &self.activity, &self.online) {
            (Action::OpenMore, Activity::Title(_), _) => Outcome::leading_to(Dialog::More),
            (Action::OpenMap, ..) if status.mode != Mode::Race => return self.open_map(),
            (Action::OpenBirds, ..) if !context.environment.has_own_bird => {
                Outcome::leading_to(Dialog::Birds)
            }
            (Action::OpenDaily, Activity::Title(_), _) => return self.open_daily(None),
            (Action::OpenSettings, ..) => {
                SettingsDialog::open(status.phase == Phase::Title).map(Dialog::Settings)
            }
            (Action::OpenHistory, ..) => {
                let ruleset = context.playfield.session.ruleset;
                Outcome::leading_to(Dialog::History(HistoryDialog { ruleset }))
            }
            (Action::OpenShare, Activity::Watching(watching, _), _) => {
                return self.share(LinkKind::Watch, &watching.recording.clone());
            }
            (Action::OpenShare, ..) if let Some(run) = self.run_on_board() => {
                // A day is shared with its best run.
                let is_day = DailyId::of(&run.replay.level).is_some() && !run.replay.practice;
                let best = is_day.then(|| self.best_recording(&run.replay.level)).flatten();
                return self.share(LinkKind::Challenge, &best.unwrap_or(run));
            }
            (Action::OpenRanks, _, Some(online)) => {
                let is_today = online.sender.day_on_board() == Some(context.playfield.now.day());
                let is_after_run = status.phase == Phase::Over;
                Ranks::open(status.ruleset, is_today, is_after_run, context).map(Dialog::Ranks)
            }
            (Action::OpenEntrance, _, Some(_)) => Entrance::open(context).map(Dialog::Entrance),
            _ => return,
        };
        self.open(dialog);
    }

    fn act_in_dialog(&mut self, action: Action) {
        let (Some(dialog), context) = (&mut self.dialog, &self.context) else { return };
        match (action, dialog) {
            (Action::Close, _) => self.close_top_dialog(),
            (
                action @ (Action::Practise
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
                if context.history.get().journey.is_open(id, &context.levels) =>
            {
                self.open_level(KnownLevel::Journey(id))
            }
            (Action::Daily(action), Dialog::Daily(_)) => self.act_in_daily(action),
            (Action::ChooseBird(species), Dialog::Birds) => self.choose_bird(species),
            (Action::Set(setting), Dialog::Settings(_)) => {
                if let Setting::MusicVolume(_) = setting {
                    self.pending.push(self.speaker.audition(context.playfield.now));
                }
                self.set(setting);
            }
            (Action::History(action), Dialog::History(history)) => {
                if let Some((kind, replay)) = self.pending.absorb(history.act(action, context)) {
                    self.open_recording(kind, Recording::new(replay, Owner::You))
                }
            }
            (Action::Backup(action), Dialog::Settings(_)) => self.act_on_backups(action),
            (Action::Share(action), Dialog::Share(share)) => {
                self.pending.push(share.act(action, context))
            }
            (Action::Ranks(action), Dialog::Ranks(ranks)) => {
                self.pending.push(ranks.act(action, context))
            }
            (Action::Name(action), Dialog::Ranks(Ranks { name_form: Some(form), .. })) => {
                self.pending.push(form.act(action, context))
            }
            (Action::Entrance(action), Dialog::Entrance(entrance)) => {
                if let Some(join) = self.pending.absorb(entrance.act(action, context)) {
                    self.join(join);
                }
            }
            _ => {}
        }
    }

    pub(super) fn set(&mut self, setting: Setting) {
        let playfield = &mut self.context.playfield;
        if let Setting::Language(_) = setting {
            playfield.options.language = None;
        }
        playfield.change_settings(|settings| setting.apply(settings));
        self.follow_motion_setting();
    }

    pub(super) fn choose_bird(&mut self, species: Species) {
        if self.context.history.get().has_earned(species) {
            self.context.playfield.change_settings(|settings| settings.bird = species);
        }
    }

    /// The player has read the offer of an easier start, or taken it.
    pub(super) fn use_up_help(&mut self) {
        let playfield = &mut self.context.playfield;
        if self.board_news.offers_help && !playfield.settings().was_offered_help {
            playfield.change_settings(|settings| settings.was_offered_help = true);
        }
    }

    fn fly_again(&mut self) {
        self.activity.again().into_iter().for_each(|plan| self.fly(plan));
    }

    fn run_on_board(&self) -> Option<Recording> {
        let attempt =
            self.activity.attempt().filter(|attempt| attempt.flight.phase() == Phase::Over)?;
        Some(Recording::new(attempt.replay(), Owner::You))
    }

    pub(super) fn share(&mut self, kind: LinkKind, run: &Recording) {
        self.note_link(run);
        self.open(ShareDialog::open(kind, run, &self.context).map(Dialog::Share));
    }
}
