//! Where pieces go. Whatever is done to a blueprint here, it stays within a level's limits, but
//! for pieces that overlap or are too many.

use wingbeat_sim::{Blueprint, PIXEL, Piece, PieceKind, Swing, ZoneKind};

/// Nothing may stand nearer to the start.
pub const NEAREST: i32 = 300;
pub const SHORTEST: i32 = 400;
pub const LONGEST: i32 = 30_000;
/// Of a tunnel, and of air.
pub const LENGTH: [i32; 2] = [40, 2000];
/// From the last piece to the finish line, when that has to give way.
const RUN_OUT: i32 = 200;
/// Between a new piece and one of its kind.
const SPACING: i32 = 220;
/// How near a finger must come to a berry or to the finish line.
pub const REACH: i32 = 30;
/// Where the chosen point lies when a trial starts from it.
const RUN_UP: i32 = 420;
const OPENING: i32 = 170;

/// What the editor can add, each with its key among the names.
pub const KINDS: [(&str, PieceKind); 11] = [
    ("pipe", PieceKind::Pipe),
    ("mover", PieceKind::Pipe),
    ("gate", PieceKind::Gate),
    ("tunnel", PieceKind::Tunnel),
    ("berry", PieceKind::Berry),
    ("updraught", PieceKind::Air(ZoneKind::Updraught)),
    ("downdraught", PieceKind::Air(ZoneKind::Downdraught)),
    ("fast", PieceKind::Air(ZoneKind::Fast)),
    ("slow", PieceKind::Air(ZoneKind::Slow)),
    ("light", PieceKind::Air(ZoneKind::Light)),
    ("heavy", PieceKind::Air(ZoneKind::Heavy)),
];

pub fn key_of(piece: &Piece) -> &'static str {
    let mut keys = KINDS.into_iter().filter(|(_, kind)| *kind == piece.kind).map(|(key, _)| key);
    if piece.swing.is_some() { keys.next_back() } else { keys.next() }.unwrap_or_default()
}

pub fn can_stand_still(piece: &Piece) -> bool {
    matches!(piece.kind, PieceKind::Pipe | PieceKind::Tunnel)
}

pub fn ground(blueprint: &Blueprint) -> i32 {
    (blueprint.physics.rules().ground_line / PIXEL) as i32
}

pub fn start(blueprint: &Blueprint) -> [i32; 2] {
    let rules = blueprint.physics.rules();
    [rules.bird_x + rules.bird_width / 2, rules.bird_start_y + rules.bird_height / 2]
        .map(|it| (it / PIXEL) as i32)
}

/// Its left and right edges. A berry is a point.
pub fn span(piece: &Piece, blueprint: &Blueprint) -> [i32; 2] {
    let width = match piece.kind {
        PieceKind::Pipe | PieceKind::Gate => (blueprint.physics.rules().pipe_width / PIXEL) as i32,
        PieceKind::Berry => 0,
        _ => piece.length.into(),
    };
    [piece.x.into(), i32::from(piece.x) + width]
}

/// The middle and the size of an opening.
pub fn measure([top, bottom]: [u16; 2]) -> (i32, i32) {
    let size = i32::from(bottom) - i32::from(top);
    (i32::from(top) + size / 2, size)
}

/// An opening that keeps its size at the sky's top and at the ground.
pub fn opening(middle: i32, size: i32, ground: i32) -> [u16; 2] {
    let size = size.clamp(0, ground);
    let top = (middle - size / 2).clamp(0, ground - size);
    [top as u16, (top + size) as u16]
}

/// The usual motion: a gate shuts, and any other opening goes to the far half of the field.
pub fn usual_swing(piece: &Piece, ground: i32) -> Swing {
    let (middle, size) = measure(piece.gap);
    match piece.kind {
        PieceKind::Gate => Swing::new(opening(middle, 0, ground), 560),
        _ => Swing::new(
            opening(middle + if middle < ground / 2 { 80 } else { -80 }, size, ground),
            500,
        ),
    }
}

/// Adds the one of [`KINDS`] with this key, round `x` or at the first free place after it.
pub fn add(blueprint: &mut Blueprint, key: &str, x: i32) {
    let Some((_, kind)) = KINDS.into_iter().find(|(other, _)| *other == key) else { return };
    let (mut piece, ground) = (Piece::new(kind, 0), ground(blueprint));
    // A new opening is in line with the one before it, so that the course can still be flown.
    let before = blueprint.pieces.iter().filter(|it| it.kind.is_wall() && i32::from(it.x) <= x);
    let middle = before.max_by_key(|it| it.x).map_or(ground / 2, |wall| measure(wall.gap).0);
    match kind {
        PieceKind::Berry => piece.y = middle as u16,
        PieceKind::Air(_) => (piece.length, piece.percent) = (300, 40),
        _ => piece.gap = opening(middle, OPENING, ground),
    }
    if kind == PieceKind::Tunnel {
        piece.length = 240;
    }
    piece.swing = ["mover", "gate"].contains(&key).then(|| usual_swing(&piece, ground));

    let width = span(&piece, blueprint)[1];
    let margin = if kind.is_wall() { SPACING } else { 2 * REACH };
    let is_alike = |it: &&Piece| std::mem::discriminant(&it.kind) == std::mem::discriminant(&kind);
    let rivals =
        blueprint.pieces.iter().filter(|it| is_alike(it) || it.kind.is_wall() && kind.is_wall());
    let mut taken = Vec::from_iter(rivals.map(|it| span(it, blueprint)));
    taken.sort();
    let left = taken.into_iter().fold((x - width / 2).max(NEAREST), |left, [from, to]| {
        if left < to + margin / 2 && from < left + width + margin / 2 { to + margin } else { left }
    });
    piece.x = left.min(LONGEST) as u16;
    blueprint.finish = blueprint.finish.max((left + width + RUN_OUT).min(LONGEST) as u16);
    blueprint.pieces.push(piece);
}

/// A copy of `piece`, this far to the right and down.
pub fn moved(mut piece: Piece, [right, down]: [i32; 2], ground: i32) -> Piece {
    let lowered = |gap| opening(measure(gap).0 + down, measure(gap).1, ground);
    piece.x = (i32::from(piece.x) + right).clamp(NEAREST, LONGEST) as u16;
    if piece.kind == PieceKind::Berry {
        piece.y = (i32::from(piece.y) + down).clamp(0, ground) as u16;
    } else if piece.kind.is_wall() {
        piece.gap = lowered(piece.gap);
        piece.swing.iter_mut().for_each(|swing| swing.to = lowered(swing.to));
    }
    piece
}

/// Brings each piece into the field, and the finish line behind them all.
pub fn tidy(blueprint: &mut Blueprint) {
    let ground = ground(blueprint);
    for place in 0..blueprint.pieces.len() {
        let piece = blueprint.pieces[place];
        let overhang = (span(&piece, blueprint)[1] - LONGEST).max(0);
        blueprint.pieces[place] = moved(piece, [-overhang, 0], ground);
    }
    if end(blueprint) > blueprint.finish.into() {
        blueprint.finish = (end(blueprint) + RUN_OUT).min(LONGEST) as u16;
    }
}

/// The nearest that the finish line can be.
pub fn end(blueprint: &Blueprint) -> i32 {
    blueprint.pieces.iter().map(|piece| span(piece, blueprint)[1]).fold(SHORTEST, i32::max)
}

/// The piece under a finger. Small ones lie on top of large ones, and a wall's gap is open sky.
pub fn piece_at(blueprint: &Blueprint, [x, y]: [i32; 2]) -> Option<usize> {
    let is_touched = |piece: &Piece| match (piece.kind, span(piece, blueprint)) {
        (PieceKind::Berry, [middle, _]) => {
            (x - middle).abs().max((y - i32::from(piece.y)).abs()) <= REACH
        }
        (kind, [left, right]) => {
            let is_in_gap =
                kind.is_wall() && (piece.gap[0].into()..piece.gap[1].into()).contains(&y);
            (left..=right).contains(&x) && y <= ground(blueprint) && !is_in_gap
        }
    };
    let touched = blueprint.pieces.iter().enumerate().filter(|(_, piece)| is_touched(piece));
    let depth = |piece: &Piece| {
        (matches!(piece.kind, PieceKind::Air(_)), piece.kind.is_wall(), piece.length)
    };
    touched.min_by_key(|(_, piece)| depth(piece)).map(|(place, _)| place)
}

/// What is left of a course from `x` on, with room to get going.
pub fn rest_from(blueprint: &Blueprint, x: i32) -> Blueprint {
    let mut rest = blueprint.clone();
    if x <= RUN_UP {
        return rest;
    }
    rest.pieces.retain_mut(|piece| {
        let [mut left, right] = span(piece, blueprint);
        if right < x {
            return false;
        }
        if matches!(piece.kind, PieceKind::Tunnel | PieceKind::Air(_)) {
            left = left.max(x.min(right - LENGTH[0]));
            piece.length = (right - left) as u16;
        }
        piece.x = (left - x + RUN_UP) as u16;
        true
    });
    rest.finish = (i32::from(blueprint.finish) - x + RUN_UP).max(SHORTEST) as u16;
    rest
}
