//! Gives what runs have earned to the history, the boards and the birds.

use crate::board_news;
use crate::client::Client;
use crate::records::ScoredRun;
use wingbeat_game::{Phase, Species};
use wingbeat_shell::effect::{Effect, Timer};
use wingbeat_shell::outcome::{Outcome, toast};
use wingbeat_shell::playfield::{Earned, Mode, UncountedRun};
use wingbeat_shell::words::{self, birds, resume};
use wingbeat_sound::Sound;

impl Client {
    pub(super) fn take_earnings(&mut self, outcome: Outcome<Earned>) {
        self.pending.absorb(outcome).into_iter().for_each(|earned| self.count(earned));
    }

    pub(super) fn count(&mut self, earned: Earned) {
        self.context.refresh();
        let had_earned = Species::ALL.map(|species| self.context.history.get().has_earned(species));
        match earned {
            Earned::Run(run) => self.count_run(run),
            Earned::Progress(progress) => {
                let levels = &self.context.levels;
                if let Some(id) = levels.id_of(progress.world.level()) {
                    self.context
                        .history
                        .update(|history| history.record_progress(id, levels, &progress));
                }
                self.report_finish();
            }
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
            self.pending.push(toast(resume::COUNTED.with("score", scored.score)));
        }
        let is_on_board = status.phase == Phase::Over
            && self.activity.attempt().is_some_and(|attempt| attempt.tracker.id == run.id);
        if is_on_board {
            self.board_news.consider_help(ruleset, context.history.get(), &context.playfield);
        }
        if let Some(online) = &mut self.online {
            let (on_board, is_solo) = (is_on_board.then_some(run.leads), status.mode == Mode::Solo);
            self.pending.push(online.land(&scored, on_board, is_solo, context));
        }
    }

    /// On the board if it has room, and else in a toast.
    fn present_bird(&mut self, species: Species) {
        if self.context.environment.has_own_bird {
            return;
        }
        if self.status().ended_at.is_some() && self.board_news.new_bird.is_none() {
            self.board_news.new_bird = Some(species);
            self.pending.push(Effect::Wake(Timer::NewBird, board_news::BIRD_LANDS_AFTER as u32));
        } else {
            self.pending.push(toast(birds::EARNED.with("name", words::species(species))));
        }
    }

    pub(super) fn sound_new_bird(&mut self) {
        if self.status().phase == Phase::Over && self.board_news.new_bird.is_some() {
            self.context.playfield.play(Sound::Unlock);
        }
    }
}
