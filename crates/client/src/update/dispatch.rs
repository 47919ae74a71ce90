//! `update` itself, and what is put right after every event.

use crate::activity::{Activity, Plan};
use crate::client::Client;
use crate::dialog::{Dialog, Entrance};
use crate::effect::{Effect, Timer};
use crate::event::Event;
use crate::links;
use crate::playfield::{Input, Intent};
use crate::room::Visit;
use crate::shared_text::SharedText;
use crate::time::Now;
use crate::words::menu;
use wingbeat_game::Phase;
use wingbeat_sound::Tune;

impl Client {
    /// The only way to change it.
    pub fn update(&mut self, event: Event, now: Now) -> Vec<Effect> {
        self.context.playfield.now = now;
        let is_frame = matches!(event, Event::Input(Input::Frame(_)));
        let may_renew = matches!(&event, Event::Input(event) if event.may_renew_wake_lock());
        let stage_before = self.visit().map(|visit| visit.stage_name());
        if matches!(&self.activity, Activity::Daily(daily) if daily.is_stale(now)) {
            self.fly(Plan::Daily);
        }
        match event {
            Event::Input(event) => self.take_input(event),
            event => {
                self.pass_time(None);
                self.dispatch(event);
            }
        }
        self.settle(is_frame, stage_before);
        let is_in_room = self.visit().is_some();
        if is_in_room != stage_before.is_some()
            || is_in_room && may_renew && !self.status().is_under_way()
        {
            self.context.cause(Effect::StayAwake(is_in_room));
        }
        self.context.take_effects()
    }

    /// Brings the activity up to the time that `order` calls for.
    pub(super) fn pass_time(&mut self, intent: Option<Intent>) {
        let status = self.status();
        let span = self.context.playfield.pass_time(intent, &status, self.dialog.is_some());
        self.activity.advance(span, &mut self.context);
        if self.activity.moment().world.is_over() {
            self.forget_paused_run();
        }
    }

    pub(super) fn visit(&mut self) -> Option<&mut Visit> {
        if let Activity::Room(visit) = &mut self.activity { Some(visit) } else { None }
    }

    fn dispatch(&mut self, event: Event) {
        let context = &mut self.context;
        match (event, &mut self.dialog) {
            (Event::Act(action), _)
                if context.playfield.presses.use_control(context.playfield.now) =>
            {
                context.playfield.stir();
                self.act(action);
            }
            (Event::Dismissed, _) => {
                context.playfield.presses.use_control(context.playfield.now);
                context.playfield.stir();
                self.close_top_dialog();
            }
            (Event::TouchCancelled, Some(Dialog::Settings(settings))) => {
                settings.touch_cancelled(&mut context.playfield)
            }
            (Event::Gamepad(reading), _) => {
                let pressed = self.gamepad.read(reading, context);
                self.take_gamepad(pressed);
            }
            (Event::GamepadLost, _) => self.pause(),
            (Event::Navigated(address, is_marked), _) => self.navigate(&address, is_marked),
            (Event::Woke(timer), _) => self.wake(timer),
            (Event::Online, _) => {
                self.sheets.clear();
                self.catch_up();
            }
            (Event::SheetFailed, _) => context.playfield.toast(menu::NEEDS_NETWORK_ART),
            (Event::Replied(call, reply), _) => self.take_reply(call, &reply),
            (Event::Socket(event), _) => {
                self.hear_from_room(|connection, context| connection.hear(event, context))
            }
            (Event::Cued(cue), _) => self.take_cue(cue),
            (Event::Audio(event), _) => self.speaker.hear(event, context),
            (Event::CardPainted(card, address), Some(Dialog::Share(share))) => {
                share.painted(&card, address)
            }
            (Event::ShareFailed, Some(Dialog::Share(share))) => share.sheet_failed(context),
            (Event::ShareFailed, _) => {
                shared_text(&mut self.dialog, &mut self.activity)
                    .into_iter()
                    .for_each(|it| it.sheet_failed(context));
            }
            (Event::Copied(has_worked), _) => {
                shared_text(&mut self.dialog, &mut self.activity)
                    .into_iter()
                    .for_each(|it| it.copied(has_worked, context));
            }
            _ => {}
        }
    }

    fn wake(&mut self, timer: Timer) {
        let context = &mut self.context;
        match timer {
            Timer::DailyCountdown => {
                if let Activity::Daily(daily) = &self.activity {
                    daily.keep_time(context);
                }
            }
            Timer::Midnight => self.reload_ranks(),
            Timer::Outbox => {
                self.online.iter_mut().for_each(|online| online.sender.too_early.clear());
                self.catch_up();
            }
            Timer::Room => self.hear_from_room(|connection, context| connection.keep_time(context)),
            Timer::NewBird => self.sound_new_bird(),
            Timer::Audition => self.speaker.end_audition(context),
            Timer::AudioSleep => self.speaker.sleep(context),
            Timer::GamepadRepeat => {
                let held = self.gamepad.repeat(context);
                self.take_gamepad(held);
            }
            Timer::Poll => {}
        }
    }

    pub(super) fn catch_up(&mut self) {
        if let Some(online) = &mut self.online {
            online.catch_up(&mut self.context);
        }
    }

    fn settle(&mut self, is_frame: bool, stage_before: Option<&str>) {
        if matches!(&self.activity, Activity::Title(title) if title.demo.flies() == self.context.playfield.reduced_motion())
        {
            self.show_title();
        }
        self.count_earnings();
        let status = self.status();
        if status.is_under_way() {
            self.close_dialog();
        }
        self.report_trouble();
        let is_new_screen = self.context.playfield.settle(&status);
        if is_new_screen && matches!(status.phase, Phase::Title | Phase::Ready | Phase::Over) {
            self.catch_up();
        }
        let announcement = match &self.activity {
            Activity::Challenge(challenge) if is_new_screen => challenge.verdict(),
            Activity::Journey(_) | Activity::Practice(_) if is_new_screen => {
                self.level_view().and_then(|level| level.announcement())
            }
            Activity::Room(visit) if stage_before != Some(visit.stage_name()) => {
                visit.announcement(&self.context)
            }
            _ => None,
        };
        announcement.into_iter().for_each(|text| self.context.announce(text));
        if let (Activity::Daily(daily), true) = (&self.activity, is_new_screen) {
            daily.keep_time(&mut self.context);
        }
        let tune = Tune::of_scenery(self.activity.moment().world.level().scenery());
        self.speaker.choose_tune(tune, &mut self.context);
        self.speaker.follow(status.phase, self.activity.moment().world, &mut self.context);
        if !is_frame || is_new_screen {
            self.fetch_art();
        }
        // A frame leads to no other address, and a run's link can be long.
        if !is_frame {
            let fragment = match &self.dialog {
                Some(Dialog::Entrance(Entrance { room: Some(room), .. })) => {
                    links::room_fragment(*room)
                }
                _ => self.activity.fragment(&self.context.environment.levels),
            };
            let level = self.activity.level_in_address(&self.context.environment.levels);
            let is_practice = self.activity.is_level_practice();
            self.navigation.follow(
                level,
                is_practice,
                &fragment,
                self.can_go_back(),
                &mut self.context,
            );
        }
    }

    fn report_trouble(&mut self) {
        let context = &mut self.context;
        let of_outbox = self.online.as_mut().and_then(|online| online.sender.outbox.take_error());
        let trouble = context.history.take_error().or(context.player.take_error()).or(of_outbox);
        context.playfield.report(trouble.or(self.paused.take_error()));
    }
}

/// What was last handed to the share sheet or the clipboard.
fn shared_text<'a>(
    dialog: &'a mut Option<Dialog>,
    activity: &'a mut Activity,
) -> Option<&'a mut SharedText> {
    match (dialog, activity) {
        (Some(Dialog::Share(share)), _) => share.shared_text.as_mut(),
        (Some(Dialog::History(history)), _) => history.shared_text.as_mut(),
        (_, Activity::Room(visit)) => visit.invitation.as_mut(),
        _ => None,
    }
}
