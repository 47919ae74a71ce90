//! The game as a state machine: commands and the time go in, notices come out.

mod commands;
mod demo;
mod flock;
mod race;
mod run;
mod track;
mod viewer;

pub(crate) use flock::GhostBird;
pub(crate) use track::Pose;

use crate::messages::{Millis, Mode, Notice, Outcome, Phase, Plan};
use crate::motion::{pixels, scroll_per_tick, tick_millis, wave};
use crate::save::{PerRuleset, Save};
use crate::settings::Settings;
use crate::storage::{Storage, Stored};
use demo::Demo;
use flock::Flock;
use race::Race;
use track::Track;
use wingbeat_sim::{Rules, Ruleset, World};

/// A longer gap between frames is a stall, and counts as one ordinary frame. It is just above
/// the 100 ms to which fingerprint protection may round the clock.
const LONGEST_FRAME: Millis = 101.0;
const ORDINARY_FRAME: Millis = 1000.0 / 60.0;

/// Presses this soon after a crash were meant for the bird.
const RESTART_GUARD: Millis = 400.0;
const COUNTDOWN_BEAT: Millis = 400.0;
const RESUME_COUNTDOWN: Millis = 3.0 * COUNTDOWN_BEAT;
/// By now everything that follows a crash has come to rest.
const CRASH_SETTLED: Millis = 2500.0;

const HOVER_PIXELS: f64 = 5.0;
const HOVER_PERIOD: Millis = 1100.0;

/// What the page gives the game to start with.
pub struct Launch {
    pub storage: Box<dyn Storage>,
    pub random_seed: Box<dyn FnMut() -> u64>,
    /// From `?rules=`.
    pub ruleset: Option<Ruleset>,
    /// From `?seed=`: the course of every solo run.
    pub seed: Option<u64>,
    pub now: Millis,
}

pub struct Game {
    save: Stored<Save>,
    random_seed: Box<dyn FnMut() -> u64>,
    offered_seeds: PerRuleset<Option<u64>>,
    /// What Play on the title screen flies.
    solo: Plan,
    plan: Plan,
    course_is_random: bool,
    phase: Phase,
    /// The latest time that the game has been brought to.
    clock: Millis,
    phase_began: Millis,
    /// When a paused run goes on.
    resume_at: Option<Millis>,
    /// The tick on show, with its fraction.
    time: f64,
    /// Game speed as a share of real time.
    speed: f64,
    /// How far the landscape had scrolled at tick 0.
    origin: f64,
    track: Track,
    flock: Flock,
    demo: Option<Demo>,
    race: Option<Race>,
    /// The length of the run in the viewer.
    total_ticks: u32,
    /// What listeners have been told, since a late flap makes a tick run twice.
    told: run::Told,
    new_best: bool,
    reduced_motion: bool,
    notices: Vec<Notice>,
    /// Kept until the history asks for them.
    missed_runs: Option<Vec<Outcome>>,
}

impl Game {
    pub fn new(launch: Launch) -> Game {
        let save = Stored::<Save>::open(launch.storage);
        let ruleset = launch.ruleset.unwrap_or(save.get().settings.ruleset);
        let solo = Plan { ruleset, seed: launch.seed, mode: Mode::Solo };
        let mut game = Game {
            save,
            random_seed: launch.random_seed,
            offered_seeds: PerRuleset::default(),
            solo,
            plan: solo,
            course_is_random: true,
            phase: Phase::Title,
            clock: launch.now,
            phase_began: launch.now,
            resume_at: None,
            time: 0.0,
            speed: 1.0,
            origin: 0.0,
            track: Track::new(ruleset, 0, Vec::new()),
            flock: Flock::default(),
            demo: None,
            race: None,
            total_ticks: 0,
            told: run::Told::default(),
            new_best: false,
            reduced_motion: false,
            notices: Vec::new(),
            missed_runs: Some(Vec::new()),
        };
        game.tell_settings();
        game.show_title();
        game
    }

    /// Brings the game to `now`. Call it before drawing a frame.
    pub fn advance(&mut self, now: Millis) {
        let gap = now - self.clock;
        if gap <= 0.0 {
            return;
        }
        let age_before = self.phase_age();
        self.clock = now;
        let elapsed = if gap > LONGEST_FRAME { ORDINARY_FRAME } else { gap };
        let ticks = elapsed * self.speed / tick_millis(self.rules());

        match (self.phase, &mut self.demo) {
            (Phase::Title, Some(demo)) => self.time = demo.fly_to(self.time + ticks),
            (Phase::Title | Phase::Ready, _) => {
                self.origin += ticks * scroll_per_tick(self.rules())
            }
            (Phase::Playing, _) if self.race.is_none() => self.fly_to(self.time + ticks),
            (Phase::Paused, _) if self.resume_at.is_some_and(|at| now >= at) => {
                self.enter(Phase::Playing);
            }
            (Phase::Over, _) => self.cue_aftermath(age_before),
            _ => {}
        }
        self.advance_race(elapsed);
        self.advance_flock(ticks);
    }

    /// Everything that has happened since the last call.
    pub fn next_notice(&mut self) -> Option<Notice> {
        // Trouble comes after the settings, which say what language to tell it in.
        let notice = (!self.notices.is_empty()).then(|| self.notices.remove(0));
        notice.or_else(|| self.save.take_trouble().map(Notice::Storage))
    }

    /// Whether another frame would look any different.
    pub fn is_moving(&self) -> bool {
        match self.phase {
            Phase::Title | Phase::Ready | Phase::Playing => true,
            Phase::Paused => self.resume_at.is_some(),
            Phase::Over => self.phase_age() < CRASH_SETTLED || self.is_spectating(),
        }
    }

    pub fn phase(&self) -> Phase {
        self.phase
    }

    pub fn mode(&self) -> Mode {
        self.plan.mode
    }

    pub fn ruleset(&self) -> Ruleset {
        self.plan.ruleset
    }

    pub fn rules(&self) -> &'static Rules {
        self.plan.ruleset.rules()
    }

    pub fn score(&self) -> u32 {
        self.track.world().score()
    }

    pub fn best(&self) -> u32 {
        self.best_in(self.plan.ruleset)
    }

    pub fn best_in(&self, ruleset: Ruleset) -> u32 {
        self.save.get().best[ruleset]
    }

    pub fn is_new_best(&self) -> bool {
        self.new_best
    }

    pub fn settings(&self) -> &Settings {
        &self.save.get().settings
    }

    /// The number to show before play starts or resumes.
    pub fn countdown(&self) -> Option<u32> {
        let (until, beat) = match &self.race {
            Some(race) => (race.starts_at, race::COUNTDOWN_BEAT),
            None => (self.resume_at?, COUNTDOWN_BEAT),
        };
        (until > self.clock).then(|| ((until - self.clock) / beat).ceil() as u32)
    }

    pub(crate) fn clock(&self) -> Millis {
        self.clock
    }

    pub(crate) fn phase_age(&self) -> Millis {
        self.clock - self.phase_began
    }

    pub(crate) fn reduced_motion(&self) -> bool {
        self.reduced_motion
    }

    pub(crate) fn time(&self) -> f64 {
        self.time
    }

    pub(crate) fn origin(&self) -> f64 {
        self.origin
    }

    pub(crate) fn ghosts(&self) -> &[GhostBird] {
        self.flock.birds()
    }

    /// The world on show: the autopilot's behind the title, else the player's.
    pub(crate) fn world(&self) -> &World {
        self.demo.as_ref().map_or(self.track.world(), Demo::world)
    }

    /// Whether the bird is waiting for a run to start.
    pub(crate) fn is_hovering(&self) -> bool {
        matches!(self.phase, Phase::Title | Phase::Ready) && self.demo.is_none()
    }

    pub(crate) fn pose(&self) -> Pose {
        if self.is_hovering() {
            let bob = HOVER_PIXELS * wave(self.clock / HOVER_PERIOD);
            return Pose { y: pixels(self.rules().bird_start_y) + bob, speed: 0.0 };
        }
        match &self.demo {
            Some(demo) => demo.pose(self.time),
            None => self.track.pose(self.time),
        }
    }

    fn enter(&mut self, phase: Phase) {
        self.phase = phase;
        self.phase_began = self.clock;
        self.resume_at = None;
        self.notices.push(Notice::Screen { phase, mode: self.plan.mode });
    }

    /// Starts afresh on `plan`, with the landscape left where it is.
    fn lay_out(&mut self, plan: Plan, seed: u64, flaps: Vec<u32>) {
        self.abandon();
        self.origin += self.time * scroll_per_tick(self.rules());
        self.plan = plan;
        self.time = 0.0;
        self.speed = match plan.mode {
            Mode::Practice { speed_percent } => f64::from(speed_percent) / 100.0,
            _ => 1.0,
        };
        self.track = Track::new(plan.ruleset, seed, flaps);
        self.flock.clear();
        self.demo = None;
        self.race = None;
        self.told = run::Told::default();
        self.new_best = false;
    }
}
