//! The figures that a phrase repeats: each is a wall or two, with the way to it.

use super::sketch::{LOWEST, MIDDLE, PIPE_WIDTH, Sketch, swing};
use crate::level::design::WallShape;
use crate::level::parts::ZoneKind;

const DRAUGHT_PERCENT: u8 = 50;
/// The ticks from one gate to the next, so that a row of them snaps as one.
const BEAT: i32 = 280;

#[derive(Clone, Copy, PartialEq)]
pub enum Figure {
    /// One of a flight of even steps.
    Stair,
    /// A gap on the other side from the last.
    Slalom,
    /// A high gap, with fruit on the ground before it.
    Swoop,
    /// A tunnel, which late in a level dives half way through.
    Cave,
    /// A gap that comes swinging in.
    Crane,
    /// A low gap whose lid lifts as the bird comes near.
    Oyster,
    /// A tunnel that carries the bird up or down.
    Lock,
    /// A low gap, and a ride on an updraught to a high one.
    Thermal,
    /// A high gap, and sinking air that washes the bird down to a low one.
    Waterfall,
    /// A shut gate that opens just in time.
    Shutter,
    /// A gaping gate that bites down to a slot.
    Pincer,
    /// A gate whose gap jumps into place.
    Lift,
}

/// How hard a figure is drawn.
#[derive(Clone, Copy)]
pub struct Strain {
    /// 0 to show an idea, 1 to develop it, and 2 in the finale.
    pub stage: i32,
    /// The usual change of height from one gap to the next.
    pub step: i32,
    /// The usual ticks of open sky between them.
    pub room: i32,
}

impl Figure {
    /// Lays out one, with a berry off the safe line if it `tempts`.
    pub fn draw(self, pen: &mut Sketch, strain: Strain, tempts: bool) {
        let Strain { stage, step, room } = strain;
        let uneven_step = step * pen.random(70, 125) / 100;
        let to_middle = if pen.y < MIDDLE { 1 } else { -1 };
        match self {
            Figure::Stair => {
                pen.wait(room / 2 + 55);
                pen.wander(step * 2 / 5);
                pen.wall(WallShape::Pipe);
            }
            Figure::Slalom | Figure::Crane => {
                pen.wait(room + uneven_step * 2 / 5);
                pen.heading = -pen.heading;
                pen.wander(uneven_step);
                let away = pen.random(70, 95) + 20 * stage;
                let other = pen.gap_at(if pen.y < MIDDLE { pen.y + away } else { pen.y - away });
                let is_still = self == Figure::Slalom;
                pen.wall(if is_still {
                    WallShape::Pipe
                } else {
                    WallShape::Mover(swing(other, 680, 0))
                });
            }
            Figure::Swoop => {
                pen.wait(room / 2 + 90);
                pen.berry(0, 310 + 35 * stage);
                pen.wait(room / 2 + 115);
                pen.move_to(210 - uneven_step / 2);
                return pen.wall(WallShape::Pipe);
            }
            Figure::Cave => {
                pen.wait(room + 30);
                pen.wander(uneven_step / 2);
                let length = (pen.random(130, 200) + 45 * stage) as u16;
                if stage == 2 {
                    pen.gap += 16;
                    pen.wall(WallShape::Tunnel { length: length / 2, swing: None });
                    pen.wander(24);
                    pen.wall(WallShape::Tunnel { length: length * 2 / 3, swing: None });
                    pen.gap -= 16;
                } else {
                    pen.wall(WallShape::Tunnel { length, swing: None });
                }
            }
            Figure::Oyster => {
                pen.wait(room + 50);
                let on_the_bed = LOWEST - pen.gap / 2;
                pen.move_to(if pen.y == on_the_bed {
                    pen.y - uneven_step * 2 / 3
                } else {
                    on_the_bed
                });
                let [_, floor] = pen.gap_at(pen.y);
                pen.wall(WallShape::Mover(swing([floor - 40, floor], 680, 0)));
            }
            Figure::Lock => {
                pen.wait(room + 40);
                let end = pen.y + to_middle * (70 + 20 * stage);
                let swing = Some(swing(pen.gap_at(end), 1300, 25));
                pen.wall(WallShape::Tunnel { length: 220 + 40 * stage as u16, swing });
                return pen.move_to(end);
            }
            Figure::Thermal => return ride(pen, ZoneKind::Updraught, -1, uneven_step, room),
            Figure::Waterfall => return ride(pen, ZoneKind::Downdraught, 1, uneven_step, room),
            Figure::Shutter | Figure::Pincer | Figure::Lift => {
                pen.wait(BEAT - PIPE_WIDTH);
                pen.heading = if pen.random(0, 2) == 0 { pen.heading } else { -pen.heading };
                pen.wander(uneven_step);
                let (y, beat) = (pen.y, BEAT as u16);
                pen.wall(WallShape::Gate(match self {
                    Figure::Shutter => swing([y, y], if stage == 0 { 2 * beat } else { beat }, 3),
                    Figure::Pincer => swing([y - 150, y + 150], 2 * beat, 7),
                    _ => swing(pen.gap_at(if y < MIDDLE { y + 120 } else { y - 120 }), 2 * beat, 7),
                }));
            }
        }
        if tempts {
            pen.berry(PIPE_WIDTH / 2, pen.y + pen.gap / 2 - 26);
        }
    }
}

/// `way` is the draught's: 1 is down.
fn ride(pen: &mut Sketch, draught: ZoneKind, way: i32, step: i32, room: i32) {
    let (half, drift) = (step / 2 + 10, pen.random(-20, 20));
    pen.wait(room + half / 2);
    pen.move_to(MIDDLE + drift - way * half);
    pen.wall(WallShape::Pipe);
    pen.wait(25);
    let left = pen.x;
    pen.wait(room / 2 + 90);
    pen.air(draught, DRAUGHT_PERCENT, left);
    pen.move_to(MIDDLE + drift + way * half);
    pen.berry(50, pen.y);
    pen.wait(60);
    pen.wall(WallShape::Pipe);
}
