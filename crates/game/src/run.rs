//! The bird that the camera is on, from take-off until its end has come to rest.

use crate::clock::{Millis, Span};
use crate::happening::{Happening, report_landmarks};
use crate::moment::{Moment, Stance};
use crate::motion::{ease_out, progress, tick_millis};
use crate::track::Track;
use serde::{Deserialize, Serialize};
use wingbeat_sim::{Length, Level, Obstacle, World};

/// An event can reach the page after the frame that it preceded. Its flap goes back to its own
/// tick, but no further than this: an older time stamp has been rounded.
const LONGEST_BACKDATING: Millis = 34.0;
/// Room for some minutes of flaps, so that a run seldom has to allocate.
const EXPECTED_FLAPS: usize = 2048;

/// How long after its crash the bird begins to drop. The page's style sheet times the board's
/// entrance to this and the moments after it.
pub const FALL_BEGINS: Millis = 200.0;
const BOARD_ARRIVES: Millis = 600.0;
const MEDAL_LANDS: Millis = 950.0;
pub const AT_REST: Millis = 2500.0;
const STARS_LAND: [Millis; 3] = [1100.0, 1350.0, 1600.0];

/// Past the finish line the camera slows to a stop, over this many field pixels and this long.
const COASTING: (f64, Millis) = (90.0, 1500.0);

#[derive(Serialize, Deserialize)]
pub struct Run {
    pub track: Track,
    /// The tick on show, with its fraction.
    pub time: f64,
    reported: Reported,
    pub ended_at: Option<Millis>,
    coasted: f64,
}

/// How far the news has come, since a late flap makes a tick run twice.
#[derive(Default, Serialize, Deserialize)]
struct Reported {
    score: u32,
    berries: u32,
    distance: Length,
}

impl Run {
    pub fn new(level: Level) -> Run {
        Run::along(level, Vec::with_capacity(EXPECTED_FLAPS))
    }

    pub fn along(level: Level, flaps: Vec<u32>) -> Run {
        let (track, reported) = (Track::new(level, flaps), Reported::default());
        Run { track, time: 0.0, reported, ended_at: None, coasted: 0.0 }
    }

    pub fn world(&self) -> &World {
        self.track.world()
    }

    pub fn ticks_in(&self, millis: Millis) -> f64 {
        millis / tick_millis(self.world().rules())
    }

    pub fn take_off(&mut self, news: &mut Vec<Happening>) {
        self.track.add_flap(0);
        news.push(Happening::Flapped(0));
    }

    /// Flaps for a press at `at`, in a run that has been brought to `now` at this `speed`.
    pub fn flap(&mut self, at: Millis, now: Millis, speed: f64, news: &mut Vec<Happening>) {
        let late = self.ticks_in((now - at).min(LONGEST_BACKDATING) * speed);
        // Two presses within one tick are still two flaps.
        let tick = ((self.time - late) as u32).max(self.track.first_free_tick());
        self.track.add_flap(tick);
        news.push(Happening::Flapped(tick));
        self.fly_to(self.time, now, news);
    }

    pub fn fly_to(&mut self, time: f64, now: Millis, news: &mut Vec<Happening>) {
        self.time = time;
        self.track.seek(time as u32);
        let (world, reported) = (self.track.world(), &mut self.reported);
        for (count, known, happening) in [
            (world.score(), &mut reported.score, Happening::Scored),
            (world.berries(), &mut reported.berries, Happening::TookBerry),
        ] {
            if count > *known {
                *known = count;
                news.push(happening);
            }
        }
        report_landmarks(world, std::mem::replace(&mut reported.distance, world.distance()), news);
        if world.is_over() {
            self.time = f64::from(world.tick());
            self.ended_at = Some(now);
            news.push(if world.has_finished() { Happening::Finished } else { Happening::Crashed });
        }
    }

    /// Goes to `tick` without a sound.
    pub fn jump_to(&mut self, tick: u32) {
        self.track.seek(tick);
        self.time = f64::from(self.world().tick());
        let world = self.world();
        self.reported =
            Reported { score: world.score(), berries: world.berries(), distance: world.distance() };
        (self.ended_at, self.coasted) = (None, 0.0);
    }

    /// Plays out what follows the end, and reports each moment of it as it comes.
    pub fn wind_down(&mut self, span: Span, news: &mut Vec<Happening>) {
        let Some(ended_at) = self.ended_at else { return };
        if self.world().has_finished() {
            self.coasted = COASTING.0 * ease_out(progress(span.now, ended_at, COASTING.1));
            let stars = STARS_LAND.iter().take(self.world().stars().count() as usize);
            news.extend(
                stars.filter(|&at| span.holds(ended_at + at)).map(|_| Happening::StarLanded),
            );
        }
        let Some(obstacle) = self.world().crash() else { return };
        if span.holds(ended_at + FALL_BEGINS) && obstacle != Obstacle::Ground {
            news.push(Happening::BeganToFall);
        }
        if span.holds(ended_at + BOARD_ARRIVES) {
            news.push(Happening::BoardArrived);
        }
        if span.holds(ended_at + MEDAL_LANDS) {
            news.push(Happening::MedalLanded);
        }
    }

    /// Whether the bird has crashed or finished, and not all has come to rest.
    pub fn is_settling(&self, now: Millis) -> bool {
        self.ended_at.is_some_and(|at| now - at < AT_REST)
    }

    pub fn hovering(&self) -> Moment<'_> {
        Moment { world: self.world(), time: 0.0, distance: 0.0, stance: Stance::Hovering }
    }

    pub fn moment(&self, held: bool) -> Moment<'_> {
        let pose = self.track.pose(self.time);
        let stance = match self.ended_at {
            Some(at) if self.world().has_finished() => Stance::Finished(pose, at),
            Some(at) => Stance::Crashed(pose, at),
            None if held => Stance::Held(pose),
            None => Stance::Flying(pose),
        };
        Moment {
            world: self.world(),
            time: self.time,
            distance: pose.distance + self.coasted,
            stance,
        }
    }
}
