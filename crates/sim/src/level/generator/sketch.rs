//! The pen that lays out a course from left to right, in whole pixels.

use crate::geometry::PIXEL;
use crate::level::design::{Berry, Design, Stretch, Swing, Wall, WallShape};
use crate::level::parts::ZoneKind;
use crate::random::nth_output;
use crate::rules::BREEZE;
use crate::ruleset::Ruleset;

/// Gaps keep this far inside the sky, so that each wall has two halves.
pub const HIGHEST: i32 = 34;
pub const LOWEST: i32 = 418;
pub const MIDDLE: i32 = (HIGHEST + LOWEST) / 2;
pub const PIPE_WIDTH: i32 = (BREEZE.pipe_width / PIXEL) as i32;

pub struct Sketch {
    pub design: Design,
    /// Where the last piece ends.
    pub x: i32,
    /// The middle of the last gap.
    pub y: i32,
    /// 1 while the gaps go down, and -1 while they go up.
    pub heading: i32,
    /// The height of the next gaps.
    pub gap: i32,
    /// How fast the air carries the bird here, in percent.
    pub pace: i32,
    /// About how many ticks the sketch lasts so far.
    pub time: i32,
    seed: u64,
    draws: u32,
}

impl Sketch {
    pub fn new(seed: u64) -> Sketch {
        let design = Design::empty(Ruleset::Breeze);
        Sketch { design, x: 320, y: 215, heading: 1, gap: 0, pace: 100, time: 0, seed, draws: 0 }
    }

    /// From `least` to `most`.
    pub fn random(&mut self, least: i32, most: i32) -> i32 {
        self.draws += 1;
        least + (nth_output(self.seed, self.draws) as u32 % (most - least + 1) as u32) as i32
    }

    /// Leaves the sky open for this many ticks.
    pub fn wait(&mut self, ticks: i32) {
        self.x += ticks * self.pace / 100;
        self.time += ticks;
    }

    /// Moves the next gap on by `step`, and turns round at the edge of the sky.
    pub fn wander(&mut self, step: i32) {
        let ahead = self.y + self.heading * step;
        if self.within_sky(ahead) != ahead {
            self.heading = if self.y < MIDDLE { 1 } else { -1 };
        }
        self.move_to(self.y + self.heading * step);
    }

    pub fn move_to(&mut self, y: i32) {
        self.y = self.within_sky(y);
    }

    /// The top and bottom of a gap whose middle is at `y`.
    pub fn gap_at(&self, y: i32) -> [i32; 2] {
        [y - self.gap / 2, y + self.gap / 2]
    }

    pub fn wall(&mut self, shape: WallShape) {
        let width = match shape {
            WallShape::Tunnel { length, .. } => length.into(),
            _ => PIPE_WIDTH,
        };
        let gap = edges(self.gap_at(self.y));
        self.design.walls.push(Wall { left: self.x as u16, gap, shape });
        self.x += width;
        self.time += width * 100 / self.pace;
    }

    /// One that lies `behind` the pen.
    pub fn berry(&mut self, behind: i32, y: i32) {
        self.design.berries.push(Berry { x: (self.x - behind) as u16, y: y as u16 });
    }

    /// A stretch of air from `left` to the pen.
    pub fn air(&mut self, kind: ZoneKind, percent: u8, left: i32) {
        let (left, length) = (left as u16, (self.x - left) as u16);
        self.design.stretches.push(Stretch { kind, left, length, percent });
    }

    fn within_sky(&self, y: i32) -> i32 {
        y.max(HIGHEST + self.gap / 2).min(LOWEST - self.gap / 2)
    }
}

pub fn swing(to: [i32; 2], every: u16, phase: u8) -> Swing {
    Swing { to: edges(to), every, phase }
}

fn edges(gap: [i32; 2]) -> [u16; 2] {
    gap.map(|edge| edge.clamp(HIGHEST, LOWEST) as u16)
}
