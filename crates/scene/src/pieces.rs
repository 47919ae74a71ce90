//! The parts of a level that are in sight.

use crate::layout::Sight;
use wingbeat_game::Moment;
use wingbeat_game::motion::pixels;
use wingbeat_sim::{Length, PIXEL, Pipe, PipeKind, Rect, ZoneKind};

/// A piece is listed from this far outside the screen, so that a stage has time to paint it.
const MARGIN: f64 = 40.0;

/// Something on the level, as it is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Piece {
    /// What it is.
    pub shape: Shape,
    /// With the shape, it names the piece for as long as the level is on show.
    pub number: u32,
    /// Its left edge along the landscape.
    pub x: f64,
    /// For a wall, the edge that faces the gap. For the rest, the top.
    pub y: f64,
    /// In field pixels.
    pub width: f64,
}

/// The kinds of [`Piece`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Other air, from the sky to the ground.
    Zone(ZoneKind),
    /// The finish line.
    Finish,
    /// A berry that is still there.
    Berry,
    /// A pipe's part above its gap, and whether that moves.
    UpperWall(PipeKind, bool),
    /// Its part below.
    LowerWall(PipeKind, bool),
}

impl Shape {
    /// Its classes in the page's style sheet.
    pub fn classes(self) -> [&'static str; 2] {
        let wall = |kind, moves| match kind {
            PipeKind::Tunnel if moves => "tunnel sways",
            _ => ["pipe", "pipe mover", "gate", "tunnel"][kind as usize],
        };
        let air = ["updraught", "downdraught", "fast", "slow", "light", "heavy"];
        match self {
            Shape::Zone(kind) => ["zone", air[kind as usize]],
            Shape::Finish => ["zone", "finish"],
            Shape::Berry => ["pick-up", "berry"],
            Shape::UpperWall(kind, moves) => ["wall upper", wall(kind, moves)],
            Shape::LowerWall(kind, moves) => ["wall", wall(kind, moves)],
        }
    }
}

/// `origin` is where along the landscape the level begins.
pub fn in_sight(moment: Moment, origin: f64, sight: Sight) -> Vec<Piece> {
    let (world, level) = (moment.world, moment.world.level());
    let length = |ahead: f64| ((moment.distance + ahead) * PIXEL as f64) as Length;
    let (from, to) = (length(sight.left - MARGIN), length(sight.right + MARGIN));
    let mut pieces = Vec::new();
    let mut add = |shape, number, Rect { left, right, .. }, y| {
        if from < right && left < to {
            let (x, y, width) = (origin + pixels(left), pixels(y), pixels(right - left));
            pieces.push(Piece { shape, number, x, y, width });
        }
    };

    let column = |left, right| Rect { left, top: 0, right, bottom: 0 };
    for (zone, number) in level.zones().zip(0..) {
        add(Shape::Zone(zone.kind), number, column(zone.left, zone.right), 0);
    }
    if let Some(line) = level.finish() {
        let half = crate::art::FINISH.width as Length * PIXEL / 2;
        add(Shape::Finish, 0, column(line - half, line + half), 0);
    }
    for (berry, number) in level.berries().zip(0..) {
        if !world.has_berry(number as usize) {
            add(Shape::Berry, number, berry, berry.top);
        }
    }
    let pipes = (level.first_pipe_past(from)..).map_while(|at| level.pipe(at, length(0.0)));
    for Pipe { index, kind, gap, can_move, .. } in pipes.take_while(|it| it.gap.left < to) {
        add(Shape::UpperWall(kind, can_move), index, gap, gap.top);
        add(Shape::LowerWall(kind, can_move), index, gap, gap.bottom);
    }
    pieces
}
