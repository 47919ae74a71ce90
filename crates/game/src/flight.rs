//! A run on the player's own clock, which waits for them.

use crate::clock::{Millis, Span, beats_until};
use crate::happening::Happening;
use crate::moment::{Moment, Phase};
use crate::run::Run;
use serde::{Deserialize, Serialize};
use wingbeat_sim::{Level, World};

const COUNTDOWN_BEAT: Millis = 400.0;
const RESUME_COUNTDOWN: Millis = 3.0 * COUNTDOWN_BEAT;

/// A run that starts with a press, and can be paused.
#[derive(Serialize, Deserialize)]
pub struct Flight {
    pub(crate) run: Run,
    state: State,
    /// Game speed as a share of real time.
    speed: f64,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum State {
    Ready,
    /// Until the end, and after it.
    Released,
    Paused,
    ResumesAt(Millis),
}

impl Flight {
    /// A bird that waits for its first flap. `speed` is a share of real time.
    pub fn new(level: Level, speed: f64) -> Flight {
        Flight { run: Run::new(level), state: State::Ready, speed }
    }

    /// A flight that was paused at `tick`.
    pub fn paused_at(level: Level, flaps: Vec<u32>, tick: u32) -> Flight {
        let mut run = Run::along(level, flaps);
        run.jump_to(tick);
        Flight { run, state: State::Paused, speed: 1.0 }
    }

    /// Changes the share of real time at which it flies.
    pub fn set_speed(&mut self, speed: f64) {
        self.speed = speed;
    }

    /// Lets time pass.
    pub fn advance(&mut self, span: Span, news: &mut Vec<Happening>) {
        match self.state {
            _ if self.run.ended_at.is_some() => self.run.wind_down(span, news),
            State::Released => {
                let time = self.run.time + self.run.ticks_in(span.elapsed * self.speed);
                self.run.fly_to(time, span.now, news);
            }
            State::ResumesAt(at) if span.now >= at => self.state = State::Released,
            _ => {}
        }
    }

    /// The one button, pressed at `at`: it takes off, flaps or resumes.
    pub fn press(&mut self, at: Millis, now: Millis, news: &mut Vec<Happening>) {
        match self.phase() {
            Phase::Ready => {
                self.state = State::Released;
                self.run.take_off(news);
            }
            Phase::Playing => self.run.flap(at, now, self.speed, news),
            _ => self.resume(now),
        }
    }

    /// Holds a bird that flies or is about to. Returns whether it did.
    pub fn pause(&mut self) -> bool {
        let under_way = self.is_under_way();
        if under_way {
            self.state = State::Paused;
        }
        under_way
    }

    /// Starts the countdown out of a pause.
    pub fn resume(&mut self, now: Millis) {
        if self.state == State::Paused {
            self.state = State::ResumesAt(now + RESUME_COUNTDOWN);
        }
    }

    /// Goes back to `tick` as if nothing after it had happened, and counts down from there.
    pub fn rewind(&mut self, tick: u32, now: Millis) {
        self.run.jump_to(tick);
        self.run.track.drop_the_rest();
        self.state = State::ResumesAt(now + RESUME_COUNTDOWN);
    }

    /// How far it has come.
    pub fn phase(&self) -> Phase {
        match self.state {
            _ if self.run.ended_at.is_some() => Phase::Over,
            State::Ready => Phase::Ready,
            State::Released => Phase::Playing,
            State::Paused | State::ResumesAt(_) => Phase::Paused,
        }
    }

    /// Whether the bird flies, or is being counted back in.
    pub fn is_under_way(&self) -> bool {
        self.phase() == Phase::Playing || matches!(self.state, State::ResumesAt(_))
    }

    /// Whether another frame would look any different.
    pub fn is_moving(&self, now: Millis) -> bool {
        self.state == State::Ready || self.is_under_way() || self.run.is_settling(now)
    }

    /// The number to show before play resumes.
    pub fn countdown(&self, now: Millis) -> Option<u32> {
        let State::ResumesAt(at) = self.state else { return None };
        beats_until(at, now, COUNTDOWN_BEAT)
    }

    /// When it ended.
    pub fn ended_at(&self) -> Option<Millis> {
        self.run.ended_at
    }

    /// What is being flown.
    pub fn level(&self) -> &Level {
        self.world().level()
    }

    /// The run at its latest whole tick.
    pub fn world(&self) -> &World {
        self.run.world()
    }

    /// The ticks of its flaps so far.
    pub fn flaps(&self) -> &[u32] {
        let track = &self.run.track;
        // A press in the last tick came too late.
        if self.run.ended_at.is_some() { track.flaps_flown() } else { track.flaps() }
    }

    /// What there is to draw.
    pub fn moment(&self) -> Moment<'_> {
        match self.state {
            State::Ready => self.run.hovering(),
            state => self.run.moment(state != State::Released),
        }
    }
}
