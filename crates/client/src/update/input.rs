//! Keys, touches and the gamepad.

use crate::activity::{Activity, Watching};
use crate::board_news::BoardNews;
use crate::client::Client;
use crate::dialog::Dialog;
use wingbeat_game::{Millis, Phase, Stance};
use wingbeat_shell::effect::{Effect, ElementId, FocusMove};
use wingbeat_shell::gamepad::Control;
use wingbeat_shell::outcome::{Outcome, toast};
use wingbeat_shell::playfield::{Input, Intent, PlayfieldEffect};
use wingbeat_shell::words::resume;

impl Client {
    pub(super) fn take_input(&mut self, event: Input) {
        let (status, playfield) = (self.status(), &mut self.context.playfield);
        let (is_storage, is_back) = (event == Input::StorageChanged, event == Input::LookedBack);
        let is_system = matches!(event, Input::SystemChanged(_));
        if let Input::Touch(_) = event {
            self.gamepad.shows_focus = false;
        }
        let intent = match (event, &mut self.dialog, &mut self.activity) {
            (Input::Key(_), Some(_), _) => {
                playfield.presses.aim();
                None
            }
            (Input::Key(key), None, Activity::Watching(watching, _)) if Watching::is_step(&key) => {
                watching.step_by(&key);
                playfield.cause(PlayfieldEffect::KeepFromBrowser);
                None
            }
            (event @ Input::Touch(_), Some(Dialog::Settings(settings)), _) => {
                settings.touched(playfield.settings());
                playfield.interpret(event, &status)
            }
            (event, ..) => playfield.interpret(event, &status),
        };
        self.pass_time(intent);
        if let Some(intent) = intent {
            self.obey(intent);
        }
        // A page that Back restores has heard nothing of the other tabs meanwhile.
        if is_storage || is_back {
            self.meet_other_tabs();
        }
        if is_back {
            self.catch_up();
        }
        if is_storage || is_system {
            self.follow_motion_setting();
        }
    }

    pub(super) fn take_gamepad(&mut self, read: Outcome<Vec<Control>>) {
        for control in self.pending.absorb(read).into_iter().flatten() {
            let (status, now) = (self.status(), self.context.playfield.now);
            self.context.playfield.stir();
            let intent = match (control, control.on(self.gamepad.latest.focus)) {
                (Control::Pause | Control::Back, _) if self.dialog.is_some() => {
                    self.close_top_dialog();
                    continue;
                }
                (Control::Pause, _) => Intent::TogglePause,
                (Control::Accept | Control::Back | Control::Erase, _) if status.is_under_way() => {
                    Intent::Press(now.page)
                }
                _ if status.is_under_way() => continue,
                (_, Some(focus_move)) => {
                    if focus_move != FocusMove::Click {
                        self.context.playfield.presses.aim();
                    }
                    self.pending.push(Effect::MoveFocus(focus_move));
                    continue;
                }
                (Control::Accept, None) => Intent::Press(now.page),
                // B flaps too, so once a run stops it only points at the way out, and not at once.
                (Control::Back, None)
                    if status.phase == Phase::Over
                        || status.phase == Phase::Paused && self.activity.attempt().is_some() =>
                {
                    let presses = &mut self.context.playfield.presses;
                    presses.press(now);
                    if !presses.is_leftover(0.0) {
                        self.pending.push(Effect::Focus(ElementId::Home));
                    }
                    continue;
                }
                (Control::Back, None) => Intent::ShowTitle,
                _ => continue,
            };
            self.context.playfield.presses.press(now);
            self.pass_time(Some(intent));
            self.obey(intent);
        }
    }

    fn obey(&mut self, intent: Intent) {
        match intent {
            Intent::Frame(at) => {
                // A hidden page draws no frames.
                if self.dialog.is_none()
                    && BoardNews::has_been_read(&self.status(), self.context.playfield.time())
                {
                    self.use_up_help();
                }
                let flying = self
                    .activity
                    .company()
                    .filter(|_| self.activity.moment().stance != Stance::Hovering);
                self.ghost_budget
                    .note_frame(at, flying.map_or(0, |company| company.flock.birds().len()));
            }
            Intent::Pause => self.pause(),
            _ if self.dialog.is_some() => {}
            Intent::Press(at) => self.press(at),
            Intent::TogglePause => self.toggle_pause(),
            Intent::ShowTitle => self.show_title(),
        }
    }

    pub(super) fn press(&mut self, at: Millis) {
        if let Some(plan) = self.activity.plan_on_press(&self.context) {
            return self.fly(plan);
        }
        let outcome = self.activity.press(at, &mut self.context.playfield);
        self.take_earnings(outcome);
    }

    /// Another tab has written to storage.
    fn meet_other_tabs(&mut self) {
        self.context.refresh();
        let context = &self.context;
        self.pending.push(self.online.as_mut().map(|online| online.notice_other_tabs(context)));
        if self
            .activity
            .attempt()
            .is_some_and(|attempt| attempt.tracker.was_taken(&context.playfield))
        {
            self.pending.push(toast(resume::TAKEN));
            self.show_title();
        }
        self.withdraw_taken_offer();
    }
}
