//! The game as it plays beside the studio's controls.

use crate::activity::{Activity, Plan};
use crate::client::Client;
use wingbeat_game::Phase;
use wingbeat_shell::effect::Effect;
use wingbeat_shell::event::Cue;
use wingbeat_sim::Replay;

impl Client {
    pub(super) fn take_cue(&mut self, cue: Cue) {
        self.context.playfield.stir();
        self.close_dialog();
        match cue {
            Cue::Title if self.status().phase == Phase::Title => {}
            Cue::Title => self.show_title(),
            Cue::Board if self.has_board_ahead() => {}
            Cue::Board => {
                self.fly(Plan::Solo);
                // A bird that flaps only once is soon down.
                self.press(self.context.playfield.now.page);
            }
            Cue::Fly(code) => {
                let Ok(run) = Replay::from_trusted_code(&code) else { return };
                self.is_on_trial = true;
                self.fly(Plan::Journey(run.level));
            }
        }
    }

    pub(super) fn report_finish(&mut self) {
        if let Some(attempt) = self.activity.attempt().filter(|_| self.is_on_trial)
            && attempt.flight.world().has_finished()
        {
            self.pending.push(Effect::TellStudio(attempt.replay().to_code()));
        }
    }

    fn has_board_ahead(&self) -> bool {
        matches!(self.activity, Activity::Solo(_))
            && matches!(self.status().phase, Phase::Playing | Phase::Over)
    }
}
