//! A run of the player's own, and the care that nothing it earns is lost.

use super::model::Playfield;
use super::status::{Mode, Status};
use super::uncounted::UncountedRun;
use crate::time::Date;
use serde::{Deserialize, Serialize};
use wingbeat_game::{EndlessCourse, Flight, Happening, Millis, Phase, Span};
use wingbeat_sim::{Level, Replay, World};

/// Presses this soon after a crash were meant for the bird.
const RESTART_GUARD: Millis = 400.0;
/// After the finish line they are for longer, as nothing has told the player's thumb to stop.
const FINISH_GUARD: Millis = 1400.0;

/// A flight, with its place in the records.
#[derive(Serialize, Deserialize)]
pub struct Attempt {
    pub flight: Flight,
    pub tracker: RunTracker,
}

/// What a run has brought, at its end or in a pause.
pub enum Earned {
    /// An endless run, for the history and the boards.
    Run(UncountedRun),
    Progress(RunProgress),
}

/// How far a run on a level with a finish line has come.
pub struct RunProgress {
    pub world: World,
    pub flaps: Vec<u32>,
    pub began: Date,
    /// Since this run's last progress.
    pub new_pipes: u32,
}

/// What the records know of a run while it lasts.
#[derive(Serialize, Deserialize)]
pub struct RunTracker {
    mode: Mode,
    pub id: u32,
    pub began: Date,
    /// Whether this run holds the best score.
    pub leads: bool,
    /// Whether storage has a copy, which another tab may take.
    is_stored: bool,
    /// On a level with a finish line, the pipes that the records already have.
    pipes_reported: u32,
}

impl Attempt {
    pub fn new(level: Level, mode: Mode) -> Attempt {
        Attempt { flight: Flight::new(level, 1.0), tracker: RunTracker::new(mode) }
    }

    /// Takes up a `flight` that was stored paused, under a new id: the tab that had it must let go.
    pub fn restore(
        flight: Flight,
        mode: Mode,
        began: Date,
        leads: bool,
        playfield: &mut Playfield,
    ) -> Attempt {
        let (id, pipes_reported) = ((playfield.random)() as u32, flight.world().score());
        let tracker = RunTracker { id, began, leads, pipes_reported, ..RunTracker::new(mode) };
        let mut attempt = Attempt { flight, tracker };
        // The records have had its progress since it was paused.
        attempt.keep(playfield);
        attempt
    }

    #[must_use]
    pub fn advance(&mut self, span: Span, playfield: &mut Playfield) -> Option<Earned> {
        let mut news = Vec::new();
        self.flight.advance(span, &mut news);
        self.digest(&news, playfield)
    }

    /// Whether the one button, pressed now, asks for another run.
    pub fn is_ready_for_another(&self, playfield: &Playfield) -> bool {
        let Some(age) = self.flight.ended_at().map(|at| playfield.time() - at) else {
            return false;
        };
        match self.flight.world().has_finished() {
            true => age >= FINISH_GUARD && !playfield.presses.is_leftover(age),
            false => age >= RESTART_GUARD,
        }
    }

    /// The one button.
    #[must_use]
    pub fn press(&mut self, at: Millis, playfield: &mut Playfield) -> Option<Earned> {
        let mut news = Vec::new();
        if self.flight.ended_at().is_none() {
            self.flight.press(at, playfield.time(), &mut news);
        }
        self.digest(&news, playfield)
    }

    /// A phone may discard a hidden page without a word, so the run is stored now.
    #[must_use]
    pub fn pause(&mut self, playfield: &mut Playfield) -> Option<Earned> {
        self.flight.pause().then(|| self.keep(playfield))?
    }

    #[must_use]
    pub fn toggle_pause(&mut self, playfield: &mut Playfield) -> Option<Earned> {
        if self.flight.is_under_way() {
            return self.pause(playfield);
        }
        self.flight.resume(playfield.time());
        None
    }

    /// A run that the player walks away from still counts: its bird falls, unseen.
    #[must_use]
    pub fn abandon(&mut self, playfield: &mut Playfield) -> Option<Earned> {
        let has_score = self.flight.phase() != Phase::Over && self.score() > 0;
        has_score.then(|| self.tracker.land(self.flight.world(), self.flight.flaps(), playfield))?
    }

    pub fn score(&self) -> u32 {
        self.flight.world().score()
    }

    pub fn replay(&self) -> Replay {
        let mut replay = Replay::new(self.flight.level().clone(), self.flight.flaps().to_vec());
        replay.practice = !self.tracker.mode.counts();
        replay
    }

    /// Unless the level has a finish line.
    pub fn course(&self) -> Option<EndlessCourse> {
        EndlessCourse::of(self.flight.level())
    }

    pub fn status(&self, now: Millis) -> Status {
        Status {
            phase: self.flight.phase(),
            mode: self.tracker.mode,
            ruleset: self.flight.level().physics(),
            is_endless: self.course().is_some(),
            score: self.score(),
            new_best: self.tracker.leads,
            countdown: self.flight.countdown(now),
            ended_at: self.flight.ended_at(),
            is_moving: self.flight.is_moving(now),
        }
    }

    fn keep(&mut self, playfield: &mut Playfield) -> Option<Earned> {
        self.tracker.keep(self.flight.world(), self.flight.flaps(), true, playfield)
    }

    fn digest(&mut self, news: &[Happening], playfield: &mut Playfield) -> Option<Earned> {
        let earned = self.tracker.follow(news, self.flight.world(), self.flight.flaps(), playfield);
        playfield.present(news, self.flight.moment(), &self.status(playfield.time()));
        earned
    }
}

impl RunTracker {
    pub fn new(mode: Mode) -> RunTracker {
        RunTracker { mode, id: 0, began: 0, leads: false, is_stored: false, pipes_reported: 0 }
    }

    /// Notes a take-off or an end among `news`.
    pub fn follow(
        &mut self,
        news: &[Happening],
        world: &World,
        flaps: &[u32],
        playfield: &mut Playfield,
    ) -> Option<Earned> {
        if news.contains(&Happening::Flapped(0)) {
            (self.id, self.began) = ((playfield.random)() as u32, playfield.now.date);
            playfield.tell_embedder("start", world.level().physics(), self.mode, 0);
        }
        let has_ended = news.contains(&Happening::Crashed) || news.contains(&Happening::Finished);
        has_ended.then(|| self.land(world, flaps, playfield))?
    }

    /// Stores the run as far as it has come. Unless it `can_resume`, it will count as it stands.
    pub fn keep(
        &mut self,
        world: &World,
        flaps: &[u32],
        can_resume: bool,
        playfield: &mut Playfield,
    ) -> Option<Earned> {
        let Some(course) = EndlessCourse::of(world.level()) else {
            return self.progress(world, flaps);
        };
        playfield.uncounted.refresh();
        if self.mode.counts() && world.score() > 0 && !self.was_taken(playfield) {
            self.raise_best(course, world.score(), playfield);
            let run = self.to_uncounted(course, flaps, can_resume.then_some(world.tick()));
            self.is_stored |= playfield.uncounted.try_update(|runs| runs.put(run)).is_ok();
        }
        None
    }

    /// Counts the run. An endless one ends as it would with no further flap.
    pub fn land(
        &mut self,
        world: &World,
        flaps: &[u32],
        playfield: &mut Playfield,
    ) -> Option<Earned> {
        let (mut end, course) = (world.clone(), EndlessCourse::of(world.level()));
        let earned = match course {
            Some(course) => {
                end.advance_to(u32::MAX, flaps);
                self.count(course, end.score(), flaps, playfield)
            }
            None => self.progress(world, flaps),
        };
        playfield.session.last_score = course.map(|_| end.score());
        playfield.tell_embedder("over", world.level().physics(), self.mode, end.score());
        earned
    }

    /// Whether another tab has resumed or counted this run.
    pub fn was_taken(&self, playfield: &Playfield) -> bool {
        self.is_stored && playfield.uncounted.get().find(self.id).is_none()
    }

    fn count(
        &mut self,
        course: EndlessCourse,
        score: u32,
        flaps: &[u32],
        playfield: &mut Playfield,
    ) -> Option<Earned> {
        if !self.mode.counts() {
            return None;
        }
        self.raise_best(course, score, playfield);
        playfield.uncounted.refresh();
        let is_ours = !self.was_taken(playfield);
        if playfield.uncounted.get().find(self.id).is_some() {
            playfield.uncounted.update(|runs| drop(runs.take(self.id)));
        }
        self.is_stored = false;
        is_ours.then(|| Earned::Run(self.to_uncounted(course, flaps, None)))
    }

    fn progress(&mut self, world: &World, flaps: &[u32]) -> Option<Earned> {
        let new_pipes = world.score().saturating_sub(self.pipes_reported);
        self.pipes_reported += new_pipes;
        let (world, flaps, began) = (world.clone(), flaps.to_vec(), self.began);
        self.mode.counts().then_some(Earned::Progress(RunProgress {
            world,
            flaps,
            began,
            new_pipes,
        }))
    }

    fn raise_best(&mut self, course: EndlessCourse, score: u32, playfield: &mut Playfield) {
        playfield.save.update(|save| {
            let best = save.best[course.ruleset()];
            self.leads = score > best || self.leads && score == best;
            save.raise_best(course.ruleset(), score);
        });
    }

    fn to_uncounted(
        &self,
        course: EndlessCourse,
        flaps: &[u32],
        paused_at: Option<u32>,
    ) -> UncountedRun {
        let RunTracker { id, began, leads, .. } = *self;
        UncountedRun { id, course, flaps: flaps.to_vec(), began, leads, paused_at }
    }
}
