//! Keys, touches and the gamepad.

use crate::activity::{Activity, Watching};
use crate::base::{BaseEffect, BaseEvent, Order};
use crate::client::Client;
use crate::dialog::Dialog;
use crate::effect::{Effect, FocusMove, Spot};
use crate::gamepad::Control;
use crate::words::resume;
use wingbeat_game::{Phase, Stance};

impl Client {
    pub(super) fn take_input(&mut self, event: BaseEvent) {
        let (status, base) = (self.status(), &mut self.context.base);
        let (is_storage, is_back) =
            (event == BaseEvent::StorageChanged, event == BaseEvent::LookedBack);
        if let BaseEvent::Touch(_) = event {
            self.gamepad.shows_focus = false;
        }
        let order = match (event, &mut self.dialog, &mut self.activity) {
            (BaseEvent::Key(_), Some(_), _) => {
                base.hands.aim();
                None
            }
            (BaseEvent::Key(key), None, Activity::Watching(watching, _))
                if Watching::is_step(&key) =>
            {
                watching.step_by(&key);
                base.cause(BaseEffect::KeepFromBrowser);
                None
            }
            (event @ BaseEvent::Touch(_), Some(Dialog::Settings(settings)), _) => {
                settings.touched(base);
                base.interpret(event, &status)
            }
            (event, ..) => base.interpret(event, &status),
        };
        self.pass_time(order);
        if let Some(order) = order {
            self.obey(order);
        }
        // A page that Back restores has heard nothing of the other tabs meanwhile.
        if is_storage || is_back {
            self.meet_other_tabs();
        }
        if is_back {
            self.catch_up();
        }
    }

    pub(super) fn take_gamepad(&mut self, controls: Vec<Control>) {
        for control in controls {
            let (status, now) = (self.status(), self.context.base.now);
            self.context.base.stir();
            let order = match (control, control.on(self.gamepad.latest.focus)) {
                (Control::Pause | Control::Back, _) if self.dialog.is_some() => {
                    self.close_top_dialog();
                    continue;
                }
                (Control::Pause, _) => Order::TogglePause,
                (Control::Accept | Control::Back | Control::Erase, _) if status.is_under_way() => {
                    Order::Press(now.page)
                }
                _ if status.is_under_way() => continue,
                (_, Some(focus_move)) => {
                    if focus_move != FocusMove::Click {
                        self.context.base.hands.aim();
                    }
                    self.context.cause(Effect::MoveFocus(focus_move));
                    continue;
                }
                (Control::Accept, None) => Order::Press(now.page),
                // B flaps too, so once a run stops it only points at the way out, and not at once.
                (Control::Back, None)
                    if status.phase == Phase::Over
                        || status.phase == Phase::Paused && self.activity.attempt().is_some() =>
                {
                    let hands = &mut self.context.base.hands;
                    hands.press(now);
                    if !hands.is_leftover(0.0) {
                        self.context.cause(Effect::Focus(Spot::Home));
                    }
                    continue;
                }
                (Control::Back, None) => Order::ShowTitle,
                _ => continue,
            };
            self.context.base.hands.press(now);
            self.pass_time(Some(order));
            self.obey(order);
        }
    }

    fn obey(&mut self, order: Order) {
        let context = &mut self.context;
        match order {
            Order::Frame(at) => {
                if self.dialog.is_none() {
                    self.board_news
                        .note_frame(&self.activity.status(&context.base), &mut context.base);
                }
                let flying = self
                    .activity
                    .company()
                    .filter(|_| self.activity.moment().stance != Stance::Hovering);
                self.ghost_budget
                    .note_frame(at, flying.map_or(0, |company| company.flock.birds().len()));
            }
            Order::Pause => self.pause(),
            _ if self.dialog.is_some() => {}
            Order::Press(at) => {
                if let Some(plan) = self.activity.press(at, context) {
                    self.fly(plan);
                }
            }
            Order::TogglePause => self.toggle_pause(),
            Order::ShowTitle => self.show_title(),
        }
    }

    /// Another tab has written to storage.
    fn meet_other_tabs(&mut self) {
        let context = &mut self.context;
        context.base.uncounted.refresh();
        context.history.refresh();
        context.player.refresh();
        if let Some(online) = &mut self.online {
            online.notice_other_tabs(context);
        }
        if self.activity.attempt().is_some_and(|attempt| attempt.entry.was_taken(&context.base)) {
            context.base.toast(resume::TAKEN);
            self.show_title();
        }
        self.withdraw_taken_offer();
    }
}
