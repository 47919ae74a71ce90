//! The rulesets' numbers. Released values are frozen: other physics need a new ruleset.

use crate::geometry::{Length, PIXEL, Rect};

/// Speeds are given for a frame, and the world moves this many times in each.
pub const TICKS_PER_FRAME: u32 = 4;

/// Every number that decides a run. Speeds are per frame, and y grows downward.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// How long four ticks last, as the fraction `(milliseconds, frames)`.
    pub frame_duration: (u32, u32),
    /// The least that a screen shows across.
    pub field_width: Length,
    /// The height of the field, soil included.
    pub field_height: Length,
    /// The y below which the bird has hit the ground.
    pub ground_line: Length,
    /// Whether rising above y = 0 ends the run.
    pub ceiling_kills: bool,
    /// The left edge of the bird's box, which never moves.
    pub bird_x: Length,
    /// The top of the bird's box at tick 0.
    pub bird_start_y: Length,
    /// The width of the bird's box.
    pub bird_width: Length,
    /// The height of the bird's box.
    pub bird_height: Length,
    /// How much of the box is harmless on the left and on the right.
    pub hurtbox_inset_x: Length,
    /// How much of the box is harmless at the top and at the bottom.
    pub hurtbox_inset_y: Length,
    /// The speed that a flap sets.
    pub flap_speed: Length,
    /// Speed gained each frame while rising.
    pub rise_gravity: Length,
    /// Speed gained each frame otherwise.
    pub fall_gravity: Length,
    /// The fastest fall, if there is a cap.
    pub max_fall_speed: Option<Length>,
    /// How fast the pipes approach.
    pub scroll_speed: Length,
    /// The width of a pipe.
    pub pipe_width: Length,
    /// The height of the opening in a pipe: the least, where openings differ.
    pub gap_height: Length,
    /// The first pipe's left edge at tick 0.
    pub first_pipe_x: Length,
    /// From one pipe's left edge to the next.
    pub pipe_spacing: Length,
    /// The smallest y of a gap's top edge, in whole pixels.
    pub highest_gap_top: i32,
    /// The largest y of a gap's top edge, in whole pixels.
    pub lowest_gap_top: i32,
    /// A pipe scores once its left edge is left of this.
    pub score_line: Length,
}

pub const CLASSIC: Rules = Rules {
    frame_duration: (1000, 30),
    field_width: 384 * PIXEL,
    field_height: 512 * PIXEL,
    ground_line: 448 * PIXEL,
    ceiling_kills: false,
    bird_x: 146 * PIXEL,
    bird_start_y: 192 * PIXEL,
    bird_width: 46 * PIXEL,
    bird_height: 32 * PIXEL,
    hurtbox_inset_x: 5 * PIXEL,
    hurtbox_inset_y: 2 * PIXEL,
    flap_speed: -11 * PIXEL,
    rise_gravity: PIXEL,
    fall_gravity: PIXEL,
    max_fall_speed: None,
    scroll_speed: 4625 * PIXEL / 1000,
    pipe_width: 69 * PIXEL,
    gap_height: 126 * PIXEL,
    first_pipe_x: 384 * PIXEL,
    pipe_spacing: 189 * PIXEL,
    highest_gap_top: 50,
    lowest_gap_top: 265,
    score_line: 146 * PIXEL,
};

pub const DRIFT: Rules = Rules {
    frame_duration: (30, 1),
    field_width: 344 * PIXEL,
    field_height: 488 * PIXEL,
    ground_line: 424 * PIXEL,
    ceiling_kills: true,
    bird_x: 92 * PIXEL,
    bird_start_y: 200 * PIXEL,
    bird_width: 40 * PIXEL,
    bird_height: 28 * PIXEL,
    hurtbox_inset_x: 5 * PIXEL,
    hurtbox_inset_y: 2 * PIXEL,
    flap_speed: -8 * PIXEL,
    rise_gravity: 8 * PIXEL / 10,
    fall_gravity: PIXEL,
    max_fall_speed: Some(8 * PIXEL),
    scroll_speed: 3 * PIXEL,
    pipe_width: 62 * PIXEL,
    gap_height: 100 * PIXEL,
    first_pipe_x: 544 * PIXEL,
    pipe_spacing: 200 * PIXEL,
    highest_gap_top: 85,
    lowest_gap_top: 247,
    score_line: 30 * PIXEL,
};

pub const BREEZE: Rules = Rules {
    bird_x: 96 * PIXEL,
    flap_speed: -9 * PIXEL,
    rise_gravity: 3 * PIXEL / 4,
    fall_gravity: 3 * PIXEL / 4,
    max_fall_speed: Some(11 * PIXEL),
    scroll_speed: 4 * PIXEL,
    gap_height: 100 * PIXEL,
    first_pipe_x: 420 * PIXEL,
    pipe_spacing: 210 * PIXEL,
    highest_gap_top: 49,
    lowest_gap_top: 299,
    score_line: 96 * PIXEL,
    ..CLASSIC
};

impl Rules {
    /// How long `ticks` last at full speed, in milliseconds, rounded down.
    pub const fn millis(&self, ticks: u32) -> u64 {
        let (millis, frames) = self.frame_duration;
        ticks as u64 * millis as u64 / (frames * TICKS_PER_FRAME) as u64
    }

    /// How many whole ticks pass in `millis` at full speed.
    pub const fn ticks_in(&self, millis: u64) -> u64 {
        let (frame_millis, frames) = self.frame_duration;
        millis.saturating_mul((frames * TICKS_PER_FRAME) as u64) / frame_millis as u64
    }

    /// Where pipe number `index` of an endless course begins.
    #[inline]
    pub(crate) fn pipe_left(&self, index: u32) -> Length {
        self.first_pipe_x + Length::from(index) * self.pipe_spacing
    }

    /// An opening in that pipe.
    pub(crate) fn gap(&self, index: u32, top: Length, height: Length) -> Rect {
        let left = self.pipe_left(index);
        Rect { left, top, right: left + self.pipe_width, bottom: top + height }
    }
}
