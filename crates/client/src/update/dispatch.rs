//! `update` itself: which part of the client an event is for.

use crate::action::Action;
use crate::activity::{Activity, Plan, Visit};
use crate::client::Client;
use crate::dialog::Dialog;
use crate::shared_text::SharedText;
use crate::view::View;
use wingbeat_game::Moment;
use wingbeat_scene::{Scene, Sight};
use wingbeat_shell::app::{Animated, App};
use wingbeat_shell::effect::{Effect, Timer};
use wingbeat_shell::event::{Event, Message};
use wingbeat_shell::outcome::toast;
use wingbeat_shell::playfield::{Input, Intent};
use wingbeat_shell::time::Now;
use wingbeat_shell::words::menu;

impl App for Client {
    type Event = Message<Action>;
    type Effect = Effect;
    type View = View;

    fn update(&mut self, message: Message<Action>, now: Now) -> Vec<Effect> {
        self.context.playfield.now = now;
        let is_frame = matches!(message.input(), Some(Input::Frame(_)));
        let stage_before = self.visit().map(Visit::stage_name);
        if !is_frame {
            self.context.refresh_player();
        }
        if matches!(&self.activity, Activity::Daily(daily) if daily.is_stale(now)) {
            self.fly(Plan::Daily);
        }
        match message {
            Message::Event(event) => self.take_event(event),
            Message::Action(action) => {
                self.pass_time(None);
                if self.context.playfield.use_control() {
                    self.act(action);
                }
            }
        }
        self.update_page(is_frame, stage_before)
    }

    fn view(&self) -> View {
        View::of(self)
    }
}

impl Client {
    /// Brings the activity up to the time that `intent` calls for.
    pub(super) fn pass_time(&mut self, intent: Option<Intent>) {
        let (status, playfield) = (self.status(), &mut self.context.playfield);
        let span = playfield.pass_time(intent, &status, self.dialog.is_some());
        let outcome = self.activity.advance(span, playfield);
        self.take_earnings(outcome);
        if self.activity.moment().world.is_over() {
            self.forget_paused_run();
        }
    }

    fn take_event(&mut self, event: Event) {
        if !matches!(event, Event::Input(_)) {
            self.pass_time(None);
        }
        let now = self.context.playfield.now;
        match (event, &mut self.dialog) {
            (Event::Input(input), _) => self.take_input(input),
            (Event::Dismissed, _) => {
                self.context.playfield.use_control();
                self.close_top_dialog();
            }
            (Event::TouchCancelled, Some(Dialog::Settings(settings))) => {
                settings.touch_cancelled().into_iter().flatten().for_each(|it| self.set(it))
            }
            (Event::Gamepad(reading), _) => {
                let pressed = self.gamepad.read(reading);
                self.take_gamepad(pressed);
            }
            (Event::GamepadLost, _) => self.pause(),
            (Event::Navigated(address, is_marked), _) => self.navigate(&address, is_marked),
            (Event::Woke(timer), _) => self.wake(timer),
            (Event::Online, _) => {
                self.sheets.clear();
                self.catch_up();
            }
            (Event::SheetFailed, _) => self.pending.push(toast(menu::NEEDS_NETWORK_ART)),
            (Event::Replied(call, reply), _) => self.take_reply(call, &reply),
            (Event::Socket(event), _) => self.hear_from_room(|line| line.hear(event, now.page)),
            (Event::Cued(cue), _) => self.take_cue(cue),
            (Event::Audio(event), _) => self.pending.push(self.speaker.hear(event, now)),
            (Event::CardPainted(card, address), Some(Dialog::Share(share))) => {
                share.painted(&card, address)
            }
            (Event::ShareFailed, Some(Dialog::Share(share))) => {
                self.pending.push(share.sheet_failed())
            }
            (Event::ShareFailed, _) => {
                let copy = self.shared_text().map(|text| text.copy());
                self.pending.push(copy);
            }
            (Event::Copied(has_worked), _) => {
                let outcome = self.shared_text().map(|text| text.copied(has_worked));
                self.pending.push(outcome);
            }
            (Event::TouchCancelled | Event::CardPainted(..), _) => {}
        }
    }

    fn wake(&mut self, timer: Timer) {
        let now = self.context.playfield.now;
        match timer {
            Timer::DailyCountdown => self.keep_daily_time(),
            Timer::Midnight => self.reload_ranks(),
            Timer::Outbox => {
                self.online.iter_mut().for_each(|online| online.sender.too_early.clear());
                self.catch_up();
            }
            Timer::Room => self.hear_from_room(|line| line.keep_time(now.page)),
            Timer::NewBird => self.sound_new_bird(),
            Timer::Audition => self.pending.push(self.speaker.end_audition(now)),
            Timer::AudioSleep => self.pending.push(self.speaker.sleep()),
            Timer::GamepadRepeat => self.take_gamepad(self.gamepad.repeat()),
            Timer::Poll => {}
        }
    }

    pub(super) fn catch_up(&mut self) {
        self.pending.push(self.online.as_mut().map(|online| online.catch_up(&self.context)));
    }

    /// What was last handed to the share sheet or the clipboard.
    fn shared_text(&mut self) -> Option<&mut SharedText> {
        match (&mut self.dialog, &mut self.activity) {
            (Some(Dialog::Share(share)), _) => share.shared_text.as_mut(),
            (Some(Dialog::Settings(settings)), _) => {
                settings.backups.as_mut()?.shared_text.as_mut()
            }
            (_, Activity::Room(visit)) => visit.invitation.as_mut(),
            _ => None,
        }
    }
}

impl Animated for Client {
    fn scene(&self, sight: Sight) -> Scene {
        let (playfield, moment) = (&self.context.playfield, self.activity.moment());
        let mut scene =
            Scene { has_aids: !self.status().mode.counts(), ..playfield.scene(moment, sight) };
        if let Some(company) = self.activity.company() {
            playfield.session.animator.add_ghosts(
                &mut scene,
                moment,
                company,
                self.ghost_budget.most_ghosts(),
            );
        }
        scene
    }

    fn moment(&self) -> Moment<'_> {
        self.activity.moment()
    }
}
