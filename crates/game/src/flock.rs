//! The ghosts beside the player. Times here are in ticks.

use crate::clock::Millis;
use crate::contest::Contest;
use crate::moment::Pose;
use crate::motion::{approach, progress, scroll_per_tick, tick_millis};
use crate::species::Species;
use crate::track::Track;
use std::rc::Rc;
use wingbeat_sim::{Level, World};

/// A live ghost flies this far in the past, and further if its flaps keep arriving late.
const LEAST_LIVE_DELAY: f64 = 24.0;
const MOST_LIVE_DELAY: f64 = 90.0;
const DELAY_MARGIN: f64 = 4.0;
const DELAY_EASING: f64 = 120.0;
/// How long a ghost takes to slide back onto its path after a late flap.
const CORRECTION_EASING: f64 = 8.0;
/// Recorded ghosts trail by up to this much, so that they spread into a flock.
const FLOCK_DEPTH: u32 = 89;
const FLOCK_STRIDE: u32 = 34;
/// Live ones spread less, as they trail already.
const LIVE_SPREAD: f64 = 0.7;
const FADE_AFTER_CRASH: Millis = 700.0;

/// Another bird on the same course.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ghost {
    /// Drawn beside it.
    pub label: Option<Label>,
    /// Picks one of the scene's tints.
    pub tint: u8,
    /// What it looks like.
    pub species: Species,
    /// The ticks of its flaps, as far as they are known.
    pub flaps: Vec<u32>,
    /// The racer whose further flaps will arrive. Such a ghost flies a little late, to wait for them.
    pub racer: Option<u32>,
}

/// What a ghost is called.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Label {
    /// A player's name.
    Name(Rc<str>),
    /// The key of a word that follows the language, such as "Rival".
    Word(&'static str),
}

/// A [`Ghost`] in flight.
pub struct GhostBird {
    racer: Option<u32>,
    /// Drawn beside it.
    pub label: Option<Label>,
    /// Picks one of the scene's tints.
    pub tint: u8,
    /// What it looks like.
    pub species: Species,
    track: Track,
    delay: f64,
    wanted_delay: f64,
    correction: f64,
    /// Whether a flap after a crash brings it back.
    comes_back: bool,
    /// It flies no further.
    last_tick: u32,
    /// How many ticks it has yet to wait for its turn to take off.
    pub wait: f64,
    /// The moment of its own run that is on show. It runs on after its crash.
    pub time: f64,
}

/// All the ghosts on a course, those that matter most to the player first.
#[derive(Default)]
pub struct Flock {
    birds: Vec<GhostBird>,
}

impl GhostBird {
    /// Its run at the latest whole tick on show.
    pub fn world(&self) -> &World {
        self.track.world()
    }

    /// Where it is drawn.
    pub fn pose(&self) -> Pose {
        let pose = self.track.pose(self.time.min(self.last_tick.into()));
        Pose { y: pose.y + self.correction, ..pose }
    }

    /// Whether it has yet to crash or finish.
    pub fn is_flying(&self) -> bool {
        !self.world().is_over() && self.world().tick() < self.last_tick
    }

    /// The time since its run ended.
    pub fn down_for(&self) -> Option<Millis> {
        let ticks = self.time - f64::from(self.world().tick());
        (!self.is_flying()).then(|| ticks * tick_millis(self.world().rules()))
    }

    /// From 1 in flight to 0, once it has faded after its run.
    pub fn presence(&self) -> f64 {
        self.down_for().map_or(1.0, |age| 1.0 - progress(age, 0.0, FADE_AFTER_CRASH))
    }

    fn catch_up(&mut self) {
        let tick = self.last_tick.min(self.time as u32);
        if self.comes_back { self.track.seek_past_crashes(tick) } else { self.track.seek(tick) }
    }
}

impl Flock {
    /// Puts `ghosts` at the start of `level`.
    pub fn new(level: &Level, ghosts: impl IntoIterator<Item = Ghost>) -> Flock {
        let birds = ghosts.into_iter().zip(0..).map(|(ghost, place): (Ghost, u32)| {
            let spread = f64::from(place * FLOCK_STRIDE % FLOCK_DEPTH);
            let Ghost { label, tint, species, flaps, racer } = ghost;
            let delay = racer.map_or(spread, |_| LEAST_LIVE_DELAY + LIVE_SPREAD * spread);
            let track = Track::new(level.clone(), flaps);
            GhostBird {
                racer,
                label,
                tint,
                species,
                track,
                delay,
                wanted_delay: delay,
                correction: 0.0,
                comes_back: false,
                last_tick: u32::MAX,
                wait: delay,
                time: 0.0,
            }
        });
        Flock { birds: birds.collect() }
    }

    /// The same for the racers in a `contest`.
    pub fn racing(contest: &Contest, ghosts: impl IntoIterator<Item = Ghost>) -> Flock {
        let mut flock = Flock::new(&contest.level, ghosts);
        flock.birds.iter_mut().for_each(|bird| bird.comes_back = contest.last_tick.is_some());
        flock.end_at(contest.last_tick.unwrap_or(u32::MAX));
        flock
    }

    /// Puts each racer this many field pixels behind the one before.
    pub fn in_file(mut self, spacing: f64) -> Flock {
        for (place, bird) in self.birds.iter_mut().enumerate() {
            let behind = place as f64 * spacing / scroll_per_tick(bird.world().rules());
            bird.delay = LEAST_LIVE_DELAY + behind;
            (bird.wanted_delay, bird.wait) = (bird.delay, bird.delay);
        }
        self
    }

    /// No bird flies beyond `tick`.
    pub fn end_at(&mut self, tick: u32) {
        self.birds.iter_mut().for_each(|bird| bird.last_tick = tick.min(bird.last_tick));
    }

    /// In the order in which they were given.
    pub fn birds(&self) -> &[GhostBird] {
        &self.birds
    }

    /// A further flap of a racer, which arrived at `race_time`.
    pub fn add_flap(&mut self, racer: u32, tick: u32, race_time: f64) {
        let Some(bird) = self.birds.iter_mut().find(|bird| bird.racer == Some(racer)) else {
            return;
        };
        let shown_y = bird.pose().y;
        bird.track.add_flap(tick);
        bird.catch_up();
        bird.correction += shown_y - bird.pose().y;
        let lateness = race_time - f64::from(tick) + DELAY_MARGIN;
        bird.wanted_delay = lateness.min(MOST_LIVE_DELAY).max(bird.wanted_delay);
    }

    /// Keeps recorded ghosts beside a bird that is at `time`.
    pub fn keep_up(&mut self, time: f64) {
        self.advance(time, time, 0.0);
    }

    /// Moves everyone to `time` less their delay, but never ahead of the `camera`.
    pub(crate) fn advance(&mut self, time: f64, camera: f64, elapsed: f64) {
        for bird in &mut self.birds {
            bird.delay = approach(bird.delay, bird.wanted_delay, elapsed, DELAY_EASING);
            bird.correction = approach(bird.correction, 0.0, elapsed, CORRECTION_EASING);
            let own_time = (time - bird.delay).max(0.0);
            bird.time = if bird.is_flying() { own_time.min(camera) } else { own_time };
            bird.wait = (bird.delay - time).max(0.0);
            bird.catch_up();
        }
    }

    /// The tick at which the last flight ends, once that is known.
    pub(crate) fn end(&self) -> Option<u32> {
        self.birds.iter().try_fold(0, |latest: u32, bird| match bird.comes_back {
            true => Some(bird.last_tick),
            false => (!bird.is_flying()).then(|| latest.max(bird.world().tick())),
        })
    }

    pub(crate) fn is_gone(&self) -> bool {
        self.birds.iter().all(|bird| bird.presence() == 0.0)
    }
}
