//! Keys, touches and the gamepad.

use crate::activity::{Activity, Watching};
use crate::client::Client;
use crate::dialog::Dialog;
use crate::effect::{Effect, ElementId, FocusMove};
use crate::gamepad::Control;
use crate::playfield::{Input, Intent, PlayfieldEffect};
use crate::words::resume;
use wingbeat_game::{Phase, Stance};

impl Client {
    pub(super) fn take_input(&mut self, event: Input) {
        let (status, playfield) = (self.status(), &mut self.context.playfield);
        let (is_storage, is_back) = (event == Input::StorageChanged, event == Input::LookedBack);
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
                settings.touched(playfield);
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
    }

    pub(super) fn take_gamepad(&mut self, controls: Vec<Control>) {
        for control in controls {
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
                    self.context.cause(Effect::MoveFocus(focus_move));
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
                        self.context.cause(Effect::Focus(ElementId::Home));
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
        let context = &mut self.context;
        match intent {
            Intent::Frame(at) => {
                if self.dialog.is_none() {
                    self.board_news.note_frame(
                        &self.activity.status(&context.playfield),
                        &mut context.playfield,
                    );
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
            Intent::Press(at) => {
                if let Some(plan) = self.activity.press(at, context) {
                    self.fly(plan);
                }
            }
            Intent::TogglePause => self.toggle_pause(),
            Intent::ShowTitle => self.show_title(),
        }
    }

    /// Another tab has written to storage.
    fn meet_other_tabs(&mut self) {
        let context = &mut self.context;
        context.playfield.uncounted.refresh();
        context.history.refresh();
        context.player.refresh();
        if let Some(online) = &mut self.online {
            online.notice_other_tabs(context);
        }
        if self
            .activity
            .attempt()
            .is_some_and(|attempt| attempt.tracker.was_taken(&context.playfield))
        {
            context.playfield.toast(resume::TAKEN);
            self.show_title();
        }
        self.withdraw_taken_offer();
    }
}
