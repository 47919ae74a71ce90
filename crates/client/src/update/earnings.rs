//! Gives what runs have earned to the history, the boards and the birds.

use crate::board_news;
use crate::client::Client;
use crate::effect::Timer;
use crate::playfield::{Mode, UncountedRun};
use crate::records::ScoredRun;
use crate::words::{self, birds, resume};
use wingbeat_game::{Phase, Species};
use wingbeat_sound::Sound;

impl Client {
    pub(super) fn count_earnings(&mut self) {
        let output = &mut self.context.playfield.output;
        let (landed, progress) =
            (std::mem::take(&mut output.landed), std::mem::take(&mut output.progress));
        if landed.is_empty() && progress.is_empty() {
            return;
        }
        self.context.history.refresh();
        let had_earned = Species::ALL.map(|species| self.context.history.get().has_earned(species));
        landed.into_iter().for_each(|run| self.count_run(run));
        for progress in progress {
            let (levels, now) = (&self.context.environment.levels, self.context.playfield.now.date);
            if let Some(key) = levels.id_of(progress.world.level()).map(|id| levels.key(id)) {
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

    fn count_run(&mut self, run: UncountedRun) {
        let (status, context, ruleset) = (self.status(), &mut self.context, run.course.ruleset());
        let (scored, today) =
            (ScoredRun::new(run.course, run.flaps, run.began), context.playfield.now.day());
        context.history.update(|history| history.record(&scored, today));
        if scored.score > context.playfield.best(ruleset) {
            context.playfield.save.update(|save| save.raise_best(ruleset, scored.score));
        }
        if run.paused_at.is_some() {
            context.playfield.toast(resume::COUNTED.with("score", scored.score));
        }
        let is_on_board = status.phase == Phase::Over
            && self.activity.attempt().is_some_and(|attempt| attempt.tracker.id == run.id);
        if is_on_board {
            self.board_news.consider_help(ruleset, context.history.get(), &context.playfield);
        }
        if let Some(online) = &mut self.online {
            online.land(
                &scored,
                is_on_board.then_some(run.leads),
                status.mode == Mode::Solo,
                context,
            );
        }
    }

    /// On the board if it has room, and else in a toast.
    fn present_bird(&mut self, species: Species) {
        let (status, context) = (self.status(), &mut self.context);
        if context.environment.has_own_bird {
            return;
        }
        if status.ended_at.is_some() && self.board_news.new_bird.is_none() {
            self.board_news.new_bird = Some(species);
            context.wake(Timer::NewBird, board_news::BIRD_LANDS_AFTER as u32);
        } else {
            context.playfield.toast(birds::EARNED.with("name", words::species(species)));
        }
    }

    pub(super) fn sound_new_bird(&mut self) {
        if self.status().phase == Phase::Over && self.board_news.new_bird.is_some() {
            self.context.playfield.output.cues.push(Sound::Unlock);
        }
    }
}
