//! The step: the one function that live play, ghosts, replays and the server all run, on every
//! ruleset and level. Boxes here are in course coordinates, which are the field's at tick 0.

use crate::geometry::{Length, Rect};
use crate::rules::{Rules, TICKS_PER_FRAME};

/// What happened in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// A pipe crossed the score line.
    pub scored: bool,
    /// The run ended on this.
    pub crash: Option<Obstacle>,
    /// The bird picked up a berry.
    pub took_berry: bool,
    /// The run ended at the finish line.
    pub finished: bool,
}

/// What can end a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// The upper or lower half of a pipe, a gate or a tunnel.
    Pipe,
    /// The ground.
    Ground,
    /// The top of the field, where the rules make it deadly.
    Ceiling,
}

/// What the step asks of a level. A plain row of pipes needs only the first three.
pub(crate) trait Terrain {
    fn rules(&self) -> &'static Rules;

    /// The left edge of pipe number `index`. Past the last pipe, it is anywhere further on.
    fn pipe_left(&self, index: u32) -> Length;

    /// Its opening, once the bird has flown `distance`.
    fn gap(&self, index: u32, distance: Length) -> Option<Rect>;

    fn has_moving_gaps(&self) -> bool {
        false
    }

    /// Whether the bird can be in two pipes at once. None is so narrow that it could be in three.
    fn has_close_pipes(&self) -> bool {
        false
    }

    fn air_at(&self, _x: Length) -> Air {
        Air::STILL
    }

    /// One bit for each berry that `bird` touches.
    fn berries_touching(&self, _bird: Rect) -> u64 {
        0
    }

    /// One bit for each berry that lies wholly left of `x`.
    fn berries_behind(&self, _x: Length) -> u64 {
        0
    }

    fn finish_line(&self) -> Option<Length> {
        None
    }
}

/// How a stretch of sky differs from the rules, in percent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Air {
    pub gravity: Length,
    pub speed: Length,
    /// How fast it sinks, as a share of the rules' scroll speed.
    pub draught: Length,
}

impl Air {
    pub const STILL: Air = Air { gravity: 100, speed: 100, draught: 0 };

    /// How far a bird in it flies in a tick.
    #[inline]
    pub fn stride(self, rules: &Rules) -> Length {
        percent_of(rules.scroll_speed / Length::from(TICKS_PER_FRAME), self.speed)
    }
}

/// All that changes in a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct State {
    pub tick: u32,
    pub distance: Length,
    pub y: Length,
    pub speed: Length,
    ticks_into_frame: u32,
    pub score: u32,
    /// The first pipe that the hurtbox has not left behind, and its gap.
    pub next_pipe: u32,
    pub next_gap: Option<Rect>,
    /// One bit for each berry that was taken.
    pub berries: u64,
    pub crash: Option<Obstacle>,
    pub finished: bool,
}

impl State {
    pub fn start(terrain: &impl Terrain) -> State {
        State {
            tick: 0,
            distance: 0,
            y: terrain.rules().bird_start_y,
            speed: 0,
            ticks_into_frame: 0,
            score: 0,
            next_pipe: 0,
            next_gap: terrain.gap(0, 0),
            berries: 0,
            crash: None,
            finished: false,
        }
    }

    /// Runs one tick. The first tick always flaps, and a run that is over stays as it is.
    // Inlining makes verifying much faster, but would make a browser's download larger.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn step(&mut self, terrain: &impl Terrain, flap: bool) -> Step {
        if self.is_over() {
            return Step::default();
        }
        let rules = terrain.rules();
        let air = terrain.air_at(self.distance + rules.bird_x + rules.bird_width / 2);
        self.fly(rules, air, flap);
        let bird = self.hurtbox(rules);

        let passed = self.next_gap.is_some_and(|gap| gap.right <= bird.left);
        self.next_pipe += u32::from(passed);
        if passed || terrain.has_moving_gaps() {
            self.next_gap = terrain.gap(self.next_pipe, self.distance);
        }

        let scored = terrain.pipe_left(self.score) < self.distance + rules.score_line
            && terrain.gap(self.score, self.distance).is_some();
        self.score += u32::from(scored);

        let fresh_berries = terrain.berries_touching(bird) & !self.berries;
        self.berries |= fresh_berries;

        self.crash = self.obstacle_touched(terrain, bird);
        self.finished =
            self.crash.is_none() && terrain.finish_line().is_some_and(|line| bird.right >= line);
        Step { scored, crash: self.crash, took_berry: fresh_berries != 0, finished: self.finished }
    }

    /// Runs the ticks of one frame, with any flap on the first.
    #[inline]
    pub fn step_frame(&mut self, terrain: &impl Terrain, flap: bool) {
        // A copy can stay in registers.
        let mut state = *self;
        for tick in 0..TICKS_PER_FRAME {
            state.step(terrain, flap && tick == 0);
        }
        *self = state;
    }

    /// Steps until `tick`, or the end. It takes and returns how many of `flaps` lie behind.
    pub fn follow(
        &mut self,
        terrain: &impl Terrain,
        tick: u32,
        flaps: &[u32],
        mut done: usize,
    ) -> usize {
        // A copy can stay in registers.
        let mut state = *self;
        while state.tick < tick && !state.is_over() {
            let flap = flaps.get(done) == Some(&state.tick);
            done += usize::from(flap);
            state.step(terrain, flap);
        }
        *self = state;
        done
    }

    #[inline]
    pub fn fly(&mut self, rules: &Rules, air: Air, flap: bool) {
        if flap || self.tick == 0 {
            self.speed = rules.flap_speed;
            self.ticks_into_frame = 0;
        }

        if self.ticks_into_frame == 0 {
            let gravity = if self.speed < 0 { rules.rise_gravity } else { rules.fall_gravity };
            self.speed += percent_of(gravity, air.gravity);
            self.speed = self.speed.min(rules.max_fall_speed.unwrap_or(Length::MAX));
        }
        self.ticks_into_frame = (self.ticks_into_frame + 1) % TICKS_PER_FRAME;

        let scroll = rules.scroll_speed / Length::from(TICKS_PER_FRAME);
        self.y += self.speed / Length::from(TICKS_PER_FRAME) + percent_of(scroll, air.draught);
        self.distance += air.stride(rules);
        self.tick += 1;
    }

    #[inline]
    fn obstacle_touched(&self, terrain: &impl Terrain, bird: Rect) -> Option<Obstacle> {
        let rules = terrain.rules();
        let blocks =
            |gap: Rect| bird.right > gap.left && (bird.top < gap.top || bird.bottom > gap.bottom);
        let second = self.next_pipe + 1;
        let hits_second = terrain.has_close_pipes()
            && terrain.pipe_left(second) < bird.right
            && terrain.gap(second, self.distance).is_some_and(blocks);
        if self.next_gap.is_some_and(blocks) || hits_second {
            Some(Obstacle::Pipe)
        } else if bird.bottom > rules.ground_line {
            Some(Obstacle::Ground)
        } else if rules.ceiling_kills && bird.top < 0 {
            Some(Obstacle::Ceiling)
        } else {
            None
        }
    }

    #[inline]
    pub fn is_over(&self) -> bool {
        self.crash.is_some() || self.finished
    }

    #[inline]
    pub fn hurtbox(&self, rules: &Rules) -> Rect {
        let x = self.distance + rules.bird_x;
        Rect {
            left: x + rules.hurtbox_inset_x,
            top: self.y + rules.hurtbox_inset_y,
            right: x + rules.bird_width - rules.hurtbox_inset_x,
            bottom: self.y + rules.bird_height - rules.hurtbox_inset_y,
        }
    }
}

/// The test lets the compiler drop the division where the air is always still.
#[inline]
fn percent_of(whole: Length, percent: Length) -> Length {
    if percent == 100 { whole } else { whole * percent / 100 }
}
