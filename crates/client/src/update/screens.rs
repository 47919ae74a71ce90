//! The way from one activity or dialog to the next.

use crate::activity::{Activity, Challenge, Daily, LevelRun, Plan, Practice, Title, Watching};
use crate::client::Client;
use crate::seat;
use wingbeat_shell::outcome::{Outcome, toast};

use crate::dialog::{Dialog, Entrance, Ranks};
use crate::recording::{Owner, Recording};
use wingbeat_shell::effect::Effect;
use wingbeat_shell::links::{self, Destination};
use wingbeat_shell::playfield::{Attempt, Mode};

use wingbeat_game::{EndlessCourse, Phase};
use wingbeat_shell::words::{journey, race};
use wingbeat_sim::{Link, LinkKind};
use wingbeat_sound::Sound;

impl Client {
    /// Every change of activity goes through here, so none can skip what leaving the last one owes.
    pub(super) fn begin(&mut self, activity: Activity) {
        let before = self.status();
        self.pending.push(self.board_news.leave(&before, self.context.playfield.time()));
        self.decline_offer();
        self.forget_paused_run();
        let left = self.activity.leave(&mut self.context.playfield);
        let was_in_room = self.visit().is_some();
        self.activity = activity;
        if was_in_room {
            seat::remember(None, &self.context);
        }
        if was_in_room != self.visit().is_some() {
            self.pending.push(Effect::StayAwake(!was_in_room));
        }
        if self.status().phase != before.phase {
            self.context.playfield.play(Sound::Swoosh);
        }
        if let Some(online) = &mut self.online {
            online.sender.clear_board();
        }
        self.take_earnings(left);
    }

    pub(super) fn show_title(&mut self) {
        let playfield = &mut self.context.playfield;
        let demo = playfield.new_demo();
        match &mut self.activity {
            // The offer of an unfinished run stays.
            Activity::Title(title) => {
                playfield.session.animator.leave(title.demo.moment());
                title.demo = demo;
            }
            _ => {
                self.begin(Activity::Title(Title::new(demo)));
                self.context.playfield.session.last_score = None;
            }
        }
    }

    /// The autopilot flies behind the title, unless motion is reduced.
    pub(super) fn follow_motion_setting(&mut self) {
        let is_reduced = self.context.playfield.reduced_motion();
        if matches!(&self.activity, Activity::Title(title) if title.demo.flies() == is_reduced) {
            self.show_title();
        }
    }

    pub(super) fn fly(&mut self, plan: Plan) {
        let playfield = &mut self.context.playfield;
        let activity = match plan {
            Plan::Solo => {
                let course = playfield
                    .linked_course()
                    .or_else(|| self.online.as_mut()?.tickets.take_course(&self.context));
                let course = course.unwrap_or_else(|| self.context.playfield.random_course());
                Activity::Solo(Attempt::new(course.level(), Mode::Solo))
            }
            Plan::Daily => {
                let (ruleset, day) = (playfield.session.ruleset, playfield.now.day());
                self.daily(
                    Attempt::new(EndlessCourse::daily(ruleset, day).level(), Mode::Daily),
                    day,
                )
            }
            Plan::Challenge(rival) => Activity::Challenge(Challenge::new(rival)),
            Plan::Practice(level) => Activity::Practice(Practice::new(level, playfield)),
            Plan::Journey(level) => {
                playfield.session.last_score = None;
                Activity::Journey(LevelRun::new(Attempt::new(level, Mode::Journey), &self.context))
            }
            Plan::Map => return self.open_map(),
        };
        self.begin(activity);
    }

    pub(super) fn open_recording(&mut self, kind: LinkKind, recording: Recording) {
        self.close_dialog();
        self.note_link(&recording);
        match kind {
            LinkKind::Challenge => self.fly(Plan::Challenge(recording)),
            LinkKind::Watch => self.begin(Activity::Watching(Watching::new(recording), None)),
        }
        self.context.playfield.session.last_score = None;
    }

    /// The run is going into the address or a shared link, where it must be known again.
    pub(super) fn note_link(&mut self, run: &Recording) {
        if run.owner == Owner::You {
            self.context.history.update(|history| history.note_link(&run.code));
        }
    }

    pub(super) fn follow(&mut self, destination: Destination, is_practice: bool) {
        let seat = self.visit().map(|visit| visit.seat.room);
        match destination {
            Destination::Run(Link { replay: Ok(replay), .. })
                if is_practice && replay.level.finish().is_some() =>
            {
                self.restore_or_fly(Plan::Practice(Some(replay.level)))
            }
            Destination::Run(Link { kind, replay: Ok(replay), .. }) => {
                let mut recording = Recording::new(replay, Owner::Unknown);
                if self
                    .context
                    .history
                    .get()
                    .holds(recording.replay.level.physics(), &recording.code)
                {
                    recording.owner = Owner::You;
                }
                match kind {
                    LinkKind::Challenge => self.restore_or_fly(Plan::Challenge(recording)),
                    LinkKind::Watch => self.open_recording(kind, recording),
                }
            }
            Destination::Run(Link { replay: Err(error), .. }) => {
                self.pending.push(toast(links::explain_bad_link(error)))
            }
            Destination::Level(Ok(id)) if self.context.levels.has(id) => {
                let level = self.context.levels.level(id);
                self.restore_or_fly(if is_practice {
                    Plan::Practice(Some(level))
                } else {
                    Plan::Journey(level)
                })
            }
            Destination::Level(_) => {
                let last = self.context.levels.ids().last().unwrap_or_default();
                self.pending.push(toast(journey::NO_SUCH_LEVEL.with("last", last.to_string())))
            }
            Destination::Room(_) if self.online.is_none() => {
                self.pending.push(toast(race::NEEDS_SERVER))
            }
            Destination::Room(room) if seat.is_some() && room.ok() == seat => self.close_dialog(),
            Destination::Room(room) => self
                .open(Entrance::by_link(room, seat.is_some(), &self.context).map(Dialog::Entrance)),
        }
    }

    /// The browser has gone back, forward, or to a link.
    pub(super) fn navigate(&mut self, address: &str, is_marked: bool) {
        let destination = Destination::find(address, self.context.playfield.now.day());
        let has_left_own_entry = self.navigation.moved(address, is_marked, destination.is_some());
        match destination {
            Some(destination) => {
                self.follow(destination, links::has_parameter(address, links::PRACTICE_PARAMETER))
            }
            None if self.dialog.is_some() => self.close_top_dialog(),
            None if self
                .activity
                .attempt()
                .is_some_and(|attempt| attempt.flight.is_under_way()) =>
            {
                self.pause()
            }
            None if let Activity::Watching(_, Some(plan)) = &self.activity => {
                self.fly(plan.clone())
            }
            None if self.can_go_back() => self.show_title(),
            // The entry had outlived its screen, and the player wants to leave.
            None if has_left_own_entry => self.pending.push(Effect::GoBack),
            None => {}
        }
    }

    pub(super) fn can_go_back(&self) -> bool {
        self.dialog.is_some() || self.status().phase != Phase::Title
    }

    /// Opens the dialog that `outcome` leads to, in place of any other, over a game that is held.
    pub(super) fn open(&mut self, outcome: Outcome<Dialog>) {
        self.close_dialog();
        self.pause();
        // A race can't be held.
        if !self.status().is_under_way() {
            self.dialog = self.pending.absorb(outcome);
        }
    }

    pub(super) fn close_top_dialog(&mut self) {
        match &mut self.dialog {
            Some(Dialog::Ranks(Ranks { name_form: form @ Some(_), .. })) => *form = None,
            _ => self.close_dialog(),
        }
    }

    pub(super) fn close_dialog(&mut self) {
        match self.dialog.take() {
            Some(Dialog::Entrance(Entrance { connection: Some(connection), .. })) => {
                self.pending.push(connection.close())
            }
            Some(Dialog::Settings(_)) => {
                self.pending.push(self.speaker.end_audition(self.context.playfield.now))
            }
            _ => {}
        }
    }

    pub(super) fn daily(&mut self, attempt: Attempt, day: u32) -> Activity {
        let (context, ruleset) = (&mut self.context, attempt.flight.level().physics());
        context.history.refresh();
        let others = self
            .online
            .as_mut()
            .and_then(|online| self.pending.absorb(online.flock(ruleset, day, context)));
        Activity::Daily(Daily::new(attempt, day, others.unwrap_or_default(), context))
    }
}
