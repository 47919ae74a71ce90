//! Gives what runs have earned to the history, the boards and the birds.

use crate::base::{Flown, Mode};
use crate::board_news;
use crate::client::Client;
use crate::effect::Timer;
use crate::records::Outcome;
use crate::words::{self, birds, resume};
use wingbeat_game::{Phase, Species};
use wingbeat_sound::Sound;

impl Client {
    pub(super) fn count_earnings(&mut self) {
        let output = &mut self.context.base.output;
        let (landed, progress) =
            (std::mem::take(&mut output.landed), std::mem::take(&mut output.progress));
        if landed.is_empty() && progress.is_empty() {
            return;
        }
        self.context.history.refresh();
        let had_earned = Species::ALL.map(|species| self.context.history.get().has_earned(species));
        landed.into_iter().for_each(|run| self.count_run(run));
        for progress in progress {
            let (route, now) = (&self.context.around.route, self.context.base.now.date);
            if let Some(key) = route.id_of(progress.world.level()).map(|id| route.key(id)) {
                self.context.history.update(|history| history.record_progress(key, &progress, now));
            }
            self.report_finish();
        }
        for (species, had_earned) in Species::ALL.into_iter().zip(had_earned) {
            if !had_earned && self.context.history.get().has_earned(species) {
                self.present_bird(species);
            }
        }
    }

    fn count_run(&mut self, run: Flown) {
        let (status, context, ruleset) = (self.status(), &mut self.context, run.course.ruleset());
        let (outcome, today) =
            (Outcome::new(run.course, run.flaps, run.began), context.base.now.day());
        context.history.update(|history| history.record(&outcome, today));
        if outcome.score > context.base.best(ruleset) {
            context.base.save.update(|save| save.raise_best(ruleset, outcome.score));
        }
        if run.paused_at.is_some() {
            context.base.toast(resume::COUNTED.with("score", outcome.score));
        }
        let is_on_board = status.phase == Phase::Over
            && self.activity.attempt().is_some_and(|attempt| attempt.entry.id == run.id);
        if is_on_board {
            self.board_news.consider_help(ruleset, context.history.get(), &context.base);
        }
        if let Some(online) = &mut self.online {
            online.land(
                &outcome,
                is_on_board.then_some(run.leads),
                status.mode == Mode::Solo,
                context,
            );
        }
    }

    /// On the board if it has room, and else in a toast.
    fn present_bird(&mut self, species: Species) {
        let (status, context) = (self.status(), &mut self.context);
        if context.around.has_own_bird {
            return;
        }
        if status.ended_at.is_some() && self.board_news.new_bird.is_none() {
            self.board_news.new_bird = Some(species);
            context.wake(Timer::NewBird, board_news::BIRD_LANDS_AFTER as u32);
        } else {
            context.base.toast(birds::EARNED.with("name", words::species(species)));
        }
    }

    pub(super) fn sound_new_bird(&mut self) {
        if self.status().phase == Phase::Over && self.board_news.new_bird.is_some() {
            self.context.base.output.cues.push(Sound::Unlock);
        }
    }
}
