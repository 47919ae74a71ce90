//! Stores a run when it is paused, and brings it back on a later visit.

use crate::activity::{
    Activity, Challenge, LevelRun, PausedMode, PausedRun, Plan, Practice, ResumeOffer, Title,
};
use crate::client::Client;
use crate::recording::Recording;
use crate::records::ScoredRun;
use wingbeat_game::{Flight, Phase};
use wingbeat_shell::playfield::{Attempt, Earned, Mode, UncountedRun};
use wingbeat_sim::Replay;

impl Client {
    /// The player's attention has gone elsewhere.
    pub(super) fn pause(&mut self) {
        let was_under_way = self.status().is_under_way();
        let outcome = self.activity.pause(&mut self.context.playfield);
        self.take_earnings(outcome);
        if was_under_way {
            self.store_paused_run();
        }
    }

    pub(super) fn toggle_pause(&mut self) {
        let outcome = self.activity.toggle_pause(&mut self.context.playfield);
        self.take_earnings(outcome);
        if self.status().phase == Phase::Paused {
            self.store_paused_run();
        }
    }

    /// The run on show has ended, or is being left.
    pub(super) fn forget_paused_run(&mut self) {
        if let Some(attempt) = self.activity.attempt() {
            self.take_paused(attempt.tracker.id);
        }
    }

    /// Counts what earlier visits and the starter have left. The run on show stays, and so does the
    /// latest that was paused unless the player has already `begun_another`.
    pub(super) fn count_unfinished_runs(&mut self, begun_another: bool) {
        let playfield = &mut self.context.playfield;
        let own = self.activity.attempt().map(|attempt| attempt.tracker.id);
        let paused = playfield.uncounted.get().runs.iter().rfind(|run| run.paused_at.is_some());
        let latest = paused.map(|run| run.id).filter(|_| !begun_another);
        let stays =
            |run: &UncountedRun| run.paused_at.is_some() && [own, latest].contains(&Some(run.id));
        if !playfield.uncounted.get().runs.iter().all(stays) {
            let mut landed = Vec::new();
            playfield
                .uncounted
                .update(|stored| landed.extend(stored.runs.extract_if(.., |run| !stays(run))));
            landed.into_iter().for_each(|run| self.count(Earned::Run(run)));
        }
    }

    /// Has the title offer the latest run that can be resumed.
    pub(super) fn offer_paused_run(&mut self) {
        let plain = self
            .context
            .playfield
            .uncounted
            .get()
            .runs
            .iter()
            .filter_map(|run| Some((run.began, run.id, Mode::Solo, run.flight()?)));
        let others =
            self.resumable().map(|(run, flight)| (run.began, run.id, mode_of(run), flight));
        // An endless challenge is among both, and of equals the last one wins.
        let latest = plain.chain(others).max_by_key(|&(began, ..)| began);
        if let (Activity::Title(title), Some((_, id, mode, flight))) = (&mut self.activity, latest)
        {
            title.offer = Some(ResumeOffer::new(id, mode, flight.world(), &self.context.levels));
        }
    }

    /// Another tab, or an import, may have taken the run that the title offers.
    pub(super) fn withdraw_taken_offer(&mut self) {
        self.paused.refresh();
        if let Activity::Title(Title { offer: Some(offer), .. }) = &self.activity
            && self.context.playfield.uncounted.get().find(offer.id).is_none()
            && self.resumable().all(|(run, _)| run.id != offer.id)
        {
            self.take_offer();
        }
    }

    pub(super) fn accept_offer(&mut self) {
        if let Some(id) = self.take_offer()
            && self.restore(id).is_some()
        {
            self.toggle_pause();
        }
    }

    /// An endless run counts as it stands. A level's records already have all of it.
    pub(super) fn decline_offer(&mut self) {
        if let Some(id) = self.take_offer() {
            self.take_uncounted(id).into_iter().for_each(|run| self.count(Earned::Run(run)));
            self.take_paused(id);
        }
    }

    /// The address asks for `plan`. If a run of it was left paused, as by a reload, that comes back.
    pub(super) fn restore_or_fly(&mut self, plan: Plan) {
        self.close_dialog();
        let own = self.activity.attempt().map(|attempt| attempt.tracker.id);
        let paused = self.resumable().filter(|(run, _)| Some(run.id) != own && run.is_of(&plan));
        if paused.last().map(|(run, _)| run.id).and_then(|id| self.restore(id)).is_none() {
            self.fly(plan);
        }
        self.context.playfield.session.last_score = None;
    }

    /// Shows a stored run where it was paused, unless another tab has taken it.
    fn restore(&mut self, id: u32) -> Option<()> {
        self.context.playfield.uncounted.refresh();
        self.paused.refresh();
        let paused =
            self.resumable().find(|(run, _)| run.id == id).map(|(run, at)| (run.clone(), at));
        self.take_paused(id);
        let activity = match (paused, self.take_uncounted(id)) {
            (Some((run, flight)), flown) => {
                self.restore_mode(run, flight, flown.is_some_and(|it| it.leads))?
            }
            (None, flown) => self.restore_plain(flown?)?,
        };
        self.begin(activity);
        self.store_paused_run();
        Some(())
    }

    fn restore_mode(&mut self, run: PausedRun, flight: Flight, leads: bool) -> Option<Activity> {
        let playfield = &mut self.context.playfield;
        let attempt = Attempt::restore(flight, mode_of(&run), run.began, leads, playfield);
        Some(match run.mode {
            PausedMode::Journey => Activity::Journey(LevelRun::new(attempt, &self.context)),
            PausedMode::Practice { speed_percent } => {
                playfield.session.ruleset =
                    attempt.course().map_or(playfield.session.ruleset, |it| it.ruleset());
                Activity::Practice(Practice::at_speed(attempt, speed_percent))
            }
            PausedMode::Challenge { rival, owner } => {
                let rival = Recording::new(Replay::from_code(&rival).ok()?, owner);
                Activity::Challenge(Challenge { attempt, ..Challenge::new(rival) })
            }
        })
    }

    fn restore_plain(&mut self, run: UncountedRun) -> Option<Activity> {
        let (flight, playfield) = (run.flight()?, &mut self.context.playfield);
        let day = ScoredRun::new(run.course, run.flaps, run.began).day;
        let mode = day.map_or(Mode::Solo, |_| Mode::Daily);
        let attempt = Attempt::restore(flight, mode, run.began, run.leads, playfield);
        playfield.session.ruleset = run.course.ruleset();
        Some(match day {
            Some(day) => self.daily(attempt, day),
            None => Activity::Solo(attempt),
        })
    }

    /// Not a level that the theme has dropped, nor an endless challenge that has been counted.
    fn resumable(&self) -> impl Iterator<Item = (&PausedRun, Flight)> {
        let (levels, uncounted) = (&self.context.levels, self.context.playfield.uncounted.get());
        let runs = self.paused.get().runs.iter().filter_map(|run| Some((run, run.flight()?)));
        runs.filter(|(run, flight)| match run.mode {
            PausedMode::Journey => levels.id_of(flight.level()).is_some(),
            PausedMode::Practice { .. } => true,
            PausedMode::Challenge { .. } => {
                flight.level().finish().is_some() || uncounted.find(run.id).is_some()
            }
        })
    }

    fn store_paused_run(&mut self) {
        if let Some(run) = PausedRun::of(&self.activity) {
            self.paused.update(|runs| runs.put(run));
        }
    }

    fn take_offer(&mut self) -> Option<u32> {
        let Activity::Title(title) = &mut self.activity else { return None };
        Some(title.offer.take()?.id)
    }

    fn take_paused(&mut self, id: u32) {
        if self.paused.get().find(id).is_some() {
            self.paused.update(|runs| drop(runs.take(id)));
        }
    }

    fn take_uncounted(&mut self, id: u32) -> Option<UncountedRun> {
        let (uncounted, mut run) = (&mut self.context.playfield.uncounted, None);
        uncounted.get().find(id)?;
        uncounted.update(|runs| run = runs.take(id));
        run
    }
}

fn mode_of(run: &PausedRun) -> Mode {
    match run.mode {
        PausedMode::Journey => Mode::Journey,
        PausedMode::Practice { .. } => Mode::Practice,
        PausedMode::Challenge { .. } => Mode::Challenge,
    }
}
