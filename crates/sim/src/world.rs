//! The step: the one function that live play, ghosts, replays and the server all run.

use crate::{Course, Length, PIXEL, Rules, Ruleset, Seeded, TICKS_PER_FRAME};

/// A run at one tick. It is small and `Copy`: to try a move, step a copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct World<C = Seeded> {
    ruleset: Ruleset,
    course: C,
    tick: u32,
    y: Length,
    speed: Length,
    ticks_into_frame: u32,
    score: u32,
    /// The first pipe that the hurtbox has not left behind, and its gap.
    next_pipe: u32,
    next_gap_top: Option<i32>,
    crash: Option<Obstacle>,
}

/// What happened in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// A pipe crossed the score line.
    pub scored: bool,
    /// The run ended on this.
    pub crash: Option<Obstacle>,
}

/// What can end a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// The upper or lower half of a pipe.
    Pipe,
    /// The ground.
    Ground,
    /// The top of the field, where the rules make it deadly.
    Ceiling,
}

/// A pipe where it is now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pipe {
    /// Its place in the course, from 0.
    pub index: u32,
    /// The opening, as wide as the pipe.
    pub gap: Rect,
}

/// A box in field coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the four edges explain themselves")]
pub struct Rect {
    pub left: Length,
    pub top: Length,
    pub right: Length,
    pub bottom: Length,
}

impl World {
    /// The start of a run on the endless course of `seed`.
    pub fn new(ruleset: Ruleset, seed: u64) -> Self {
        World::on_course(ruleset, Seeded(seed))
    }
}

impl<C: Course> World<C> {
    /// The start of a run on any course.
    pub fn on_course(ruleset: Ruleset, course: C) -> Self {
        let rules = ruleset.rules();
        World {
            ruleset,
            course,
            tick: 0,
            y: rules.bird_start_y,
            speed: 0,
            ticks_into_frame: 0,
            score: 0,
            next_pipe: 0,
            next_gap_top: course.gap_top(rules, 0),
            crash: None,
        }
    }

    /// Runs one tick. The first tick always flaps, and a crashed world stays as it is.
    #[inline]
    pub fn step(&mut self, flap: bool) -> Step {
        if self.crash.is_some() {
            return Step::default();
        }
        let rules = self.rules();

        if flap || self.tick == 0 {
            self.speed = rules.flap_speed;
            self.ticks_into_frame = 0;
        }

        if self.ticks_into_frame == 0 {
            let rising = self.speed < 0;
            self.speed += if rising { rules.rise_gravity } else { rules.fall_gravity };
            self.speed = self.speed.min(rules.max_fall_speed.unwrap_or(Length::MAX));
        }
        self.ticks_into_frame = (self.ticks_into_frame + 1) % TICKS_PER_FRAME;

        self.y += self.speed / Length::from(TICKS_PER_FRAME);
        self.tick += 1;
        if self.pipe_left(self.next_pipe) + rules.pipe_width <= self.hurtbox().left {
            self.next_pipe += 1;
            self.next_gap_top = self.course.gap_top(rules, self.next_pipe);
        }

        let scored =
            self.pipe_left(self.score) < rules.score_line && self.pipe(self.score).is_some();
        self.score += u32::from(scored);

        self.crash = self.obstacle_touched();
        Step { scored, crash: self.crash }
    }

    fn obstacle_touched(&self) -> Option<Obstacle> {
        let (rules, hurtbox) = (self.rules(), self.hurtbox());
        let hits_pipe = self.next_pipe().is_some_and(|Pipe { gap, .. }| {
            hurtbox.right > gap.left && (hurtbox.top < gap.top || hurtbox.bottom > gap.bottom)
        });
        if hits_pipe {
            Some(Obstacle::Pipe)
        } else if hurtbox.bottom > rules.ground_line {
            Some(Obstacle::Ground)
        } else if rules.ceiling_kills && hurtbox.top < 0 {
            Some(Obstacle::Ceiling)
        } else {
            None
        }
    }

    /// The ruleset being flown.
    pub fn ruleset(&self) -> Ruleset {
        self.ruleset
    }

    /// The numbers of that ruleset.
    pub fn rules(&self) -> &'static Rules {
        self.ruleset.rules()
    }

    /// The course being flown.
    pub fn course(&self) -> C {
        self.course
    }

    /// How many ticks have passed.
    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// The top of the bird's box.
    pub fn y(&self) -> Length {
        self.y
    }

    /// The bird's speed per frame: negative while it rises.
    pub fn speed(&self) -> Length {
        self.speed
    }

    /// How many pipes have scored.
    pub fn score(&self) -> u32 {
        self.score
    }

    /// What ended the run, once it has ended.
    pub fn crash(&self) -> Option<Obstacle> {
        self.crash
    }

    /// How far the pipes have moved since tick 0.
    pub fn distance(&self) -> Length {
        Length::from(self.tick) * (self.rules().scroll_speed / Length::from(TICKS_PER_FRAME))
    }

    /// The part of the bird that can crash.
    pub fn hurtbox(&self) -> Rect {
        let rules = self.rules();
        Rect {
            left: rules.bird_x + rules.hurtbox_inset_x,
            top: self.y + rules.hurtbox_inset_y,
            right: rules.bird_x + rules.bird_width - rules.hurtbox_inset_x,
            bottom: self.y + rules.bird_height - rules.hurtbox_inset_y,
        }
    }

    /// The pipe that the bird is in, or else the next one ahead.
    pub fn next_pipe(&self) -> Option<Pipe> {
        Some(self.place_pipe(self.next_pipe, self.next_gap_top?))
    }

    /// Pipe number `index`, however far behind or ahead.
    pub fn pipe(&self, index: u32) -> Option<Pipe> {
        Some(self.place_pipe(index, self.course.gap_top(self.rules(), index)?))
    }

    fn place_pipe(&self, index: u32, gap_top: i32) -> Pipe {
        let rules = self.rules();
        let (left, top) = (self.pipe_left(index), Length::from(gap_top) * PIXEL);
        let (right, bottom) = (left + rules.pipe_width, top + rules.gap_height);
        Pipe { index, gap: Rect { left, top, right, bottom } }
    }

    fn pipe_left(&self, index: u32) -> Length {
        let rules = self.rules();
        rules.first_pipe_x + Length::from(index) * rules.pipe_spacing - self.distance()
    }
}
