//! A live race, which runs on the server's clock: it neither pauses nor waits out a stall.

use crate::clock::{Millis, Span, beats_until};
use crate::contest::Contest;
use crate::flock::Flock;
use crate::happening::Happening;
use crate::moment::{Moment, Phase, Pose, Stance};
use crate::motion::scroll_per_tick;
use crate::run::{AT_REST, Run};
use wingbeat_sim::World;

const COUNTDOWN_BEAT: Millis = 1000.0;

/// The player's bird in a race, from the countdown until it is out.
pub struct RaceFlight {
    pub(crate) run: Run,
    starts_at: Millis,
    last_tick: Option<u32>,
    /// The tick that the camera is at. In a timed race it goes on after a crash.
    time: f64,
    /// When time ran out, or the server ruled the flight over.
    stopped_at: Option<Millis>,
}

impl RaceFlight {
    /// A bird that takes off by itself at `starts_at`.
    pub fn new(Contest { level, last_tick }: Contest, starts_at: Millis) -> RaceFlight {
        RaceFlight { run: Run::new(level), starts_at, last_tick, time: 0.0, stopped_at: None }
    }

    /// Lets time pass, for the other birds too.
    pub fn advance(&mut self, span: Span, others: &mut Flock, news: &mut Vec<Happening>) {
        if span.now >= self.starts_at && self.phase() == Phase::Ready {
            self.run.take_off(news);
        }
        let (race_time, end) =
            (self.race_time(span.now), self.last_tick.map_or(f64::MAX, f64::from));
        if self.phase() == Phase::Playing {
            if !self.is_down() {
                self.run.fly_to(race_time.min(end), span.now, news);
            }
            self.time = self.last_tick.map_or(self.run.time, |_| race_time.min(end));
            if race_time >= end {
                self.stop(span.now);
                news.push(Happening::Finished);
            }
        }
        others.advance(race_time, self.time, self.run.ticks_in(span.elapsed));
    }

    /// The one button, pressed at `at`.
    pub fn press(&mut self, at: Millis, now: Millis, news: &mut Vec<Happening>) {
        if self.is_gliding() {
            let tick = self.time as u32;
            self.run.track.drop_the_rest();
            self.run.track.add_flap(tick);
            self.jump_to(tick);
            self.run.time = self.time;
            news.push(Happening::Flapped(tick));
        } else if self.phase() == Phase::Playing && !self.is_down() {
            self.run.flap(at, now, 1.0, news);
        }
    }

    /// In a timed race, flies on from the flaps that the server has `accepted`, and those of the
    /// player's later ones from tick `in_time` on, which it has yet to hear.
    pub fn correct(&mut self, accepted: &[u32], in_time: u32, now: Millis) {
        let Some(last_tick) = self.last_tick.filter(|_| now >= self.starts_at) else { return };
        let on_their_way = self.flaps().iter().filter(|&tick| Some(tick) > accepted.last());
        let on_their_way = on_their_way.filter(|&&tick| tick >= in_time);
        let flaps: Vec<u32> = accepted.iter().chain(on_their_way).copied().collect();
        if flaps == self.flaps() || self.stopped_at.is_some() {
            return;
        }
        self.run = Run::new(self.world().level().clone());
        let track = &mut self.run.track;
        for flap in flaps {
            track.seek_past_crashes(flap);
            if !track.world().is_over() || track.world().back_at(flap).is_some() {
                track.add_flap(flap);
            }
        }
        self.time = self.race_time(now).min(last_tick.into());
        self.jump_to(self.time as u32);
        self.run.ended_at = self.world().is_over().then_some(now);
    }

    /// How far it has come.
    pub fn phase(&self) -> Phase {
        match self.stopped_at.or(self.run.ended_at.filter(|_| self.last_tick.is_none())) {
            Some(_) => Phase::Over,
            None if self.flaps().is_empty() => Phase::Ready,
            None => Phase::Playing,
        }
    }

    /// Whether the bird is back after a crash, and out of harm's way until its next flap.
    pub fn is_gliding(&self) -> bool {
        self.phase() == Phase::Playing && self.glide().is_some()
    }

    /// The number to show before the start.
    pub fn countdown(&self, now: Millis) -> Option<u32> {
        beats_until(self.starts_at, now, COUNTDOWN_BEAT)
    }

    /// The whole seconds that are left of a timed race.
    pub fn seconds_left(&self, now: Millis) -> Option<u32> {
        let ticks = f64::from(self.last_tick?) - self.race_time(now);
        Some((ticks / self.run.ticks_in(1000.0) - 1e-6).ceil() as u32)
    }

    /// The tick that the race has reached.
    pub fn race_time(&self, now: Millis) -> f64 {
        self.run.ticks_in(now - self.starts_at).max(0.0)
    }

    /// The run at its latest whole tick.
    pub fn world(&self) -> &World {
        self.run.world()
    }

    /// The ticks of its flaps so far.
    pub fn flaps(&self) -> &[u32] {
        let track = &self.run.track;
        if self.is_down() { track.flaps_flown() } else { track.flaps() }
    }

    /// What there is to draw.
    pub fn moment(&self) -> Moment<'_> {
        if self.phase() == Phase::Ready {
            return self.run.hovering();
        }
        let mut moment = self.run.moment(false);
        if self.last_tick.is_some() {
            moment.time = self.time;
            moment.distance = self.time * scroll_per_tick(self.world().rules());
            moment.stance = self.glide().map_or(moment.stance, Stance::Flying);
        }
        if let (Stance::Flying(pose), Some(at)) = (moment.stance, self.stopped_at) {
            moment.stance = Stance::Finished(pose, at);
        }
        moment
    }

    /// Ends a flight that is under way. Unless the race is timed, that is as good as a crash.
    pub(crate) fn stop(&mut self, now: Millis) {
        if self.phase() == Phase::Playing {
            let end = self.last_tick.map_or(&mut self.run.ended_at, |_| &mut self.stopped_at);
            *end = Some(now);
        }
    }

    pub(crate) fn is_settling(&self, now: Millis) -> bool {
        self.run.is_settling(now) || self.stopped_at.is_some_and(|at| now - at < AT_REST)
    }

    fn is_down(&self) -> bool {
        self.run.ended_at.is_some()
    }

    fn glide(&self) -> Option<Pose> {
        let tick = self.last_tick.map(|_| self.time as u32)?;
        let (here, next) = (self.world().back_at(tick)?, self.world().back_at(tick + 1)?);
        Some(Pose::between(&here, &next, self.time.fract()))
    }

    fn jump_to(&mut self, tick: u32) {
        self.run.track.seek_past_crashes(tick);
        self.run.jump_to(tick);
    }
}
