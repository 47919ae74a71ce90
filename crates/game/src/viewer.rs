//! Watching a replay. It flies on the same track as live play.

use crate::clock::{Millis, Span};
use crate::happening::Happening;
use crate::moment::{Moment, Phase};
use crate::run::Run;
use wingbeat_sim::{Replay, World};

/// A seek flies at most this many ticks, however long the run.
const BOOKMARK_SPACING: u32 = 2048;

/// A replay that can be paused, sought and sped up.
pub struct Viewer {
    run: Run,
    bookmarks: Vec<World>,
    total_ticks: u32,
    paused: bool,
    /// A share of real time.
    pub speed: f64,
}

impl Viewer {
    /// Plays `replay` from its start.
    pub fn new(replay: &Replay) -> Viewer {
        let mut run = Run::along(replay.level.clone(), replay.flaps.clone());
        let mut bookmarks = Vec::new();
        while !run.world().is_over() {
            bookmarks.push(run.world().clone());
            run.track.seek(run.world().tick() + BOOKMARK_SPACING);
        }
        let total_ticks = run.world().tick();
        run.jump_to(0);
        Viewer { run, bookmarks, total_ticks, paused: false, speed: 1.0 }
    }

    /// Lets time pass.
    pub fn advance(&mut self, span: Span, news: &mut Vec<Happening>) {
        self.run.wind_down(span, news);
        if self.phase() == Phase::Playing {
            let flown = self.run.track.flaps_flown().len();
            let time = self.run.time + self.run.ticks_in(span.elapsed * self.speed);
            self.run.fly_to(time, span.now, news);
            news.extend(
                self.run.track.flaps_flown()[flown..].last().map(|&at| Happening::Flapped(at)),
            );
        }
    }

    /// Goes to `tick`, and plays on if it was playing.
    pub fn seek(&mut self, tick: u32) {
        self.paused |= self.phase() == Phase::Over;
        let bookmark = ((tick / BOOKMARK_SPACING) as usize).min(self.bookmarks.len() - 1);
        self.run.track.return_to(self.bookmarks[bookmark].clone());
        self.run.jump_to(tick);
    }

    /// Pauses, and moves by this many ticks.
    pub fn step(&mut self, ticks: i32) {
        self.pause();
        self.seek(self.tick().saturating_add_signed(ticks));
    }

    /// Holds it where it is.
    pub fn pause(&mut self) {
        self.paused = true;
    }

    /// Pauses or plays. From the end, it plays again.
    pub fn toggle(&mut self) {
        let was_playing = self.phase() == Phase::Playing;
        if self.run.world().is_over() {
            self.seek(0);
        }
        self.paused = was_playing;
    }

    /// How far it has come.
    pub fn phase(&self) -> Phase {
        match self.run.ended_at {
            Some(_) => Phase::Over,
            None if self.paused => Phase::Paused,
            None => Phase::Playing,
        }
    }

    /// Whether another frame would look any different.
    pub fn is_moving(&self, now: Millis) -> bool {
        self.phase() == Phase::Playing || self.run.is_settling(now)
    }

    /// The tick on show.
    pub fn tick(&self) -> u32 {
        self.run.world().tick()
    }

    /// The length of the run.
    pub fn total_ticks(&self) -> u32 {
        self.total_ticks
    }

    /// What there is to draw.
    pub fn moment(&self) -> Moment<'_> {
        self.run.moment(self.paused)
    }
}
