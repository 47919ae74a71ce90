//! The model's eye: when it means to flap.

use wingbeat_sim::{Length, PIXEL, Pipe, PipeKind, Rect, World};

/// The margin is this percent of the room that a hop leaves in the gap, within the two bounds.
const MARGIN_PERCENT: Length = 40;
const LEAST_MARGIN: Length = 6 * PIXEL;
const MOST_MARGIN: Length = 90 * PIXEL;
/// How far past its beak the model looks: about half a hop.
const FORESIGHT: Length = 48 * PIXEL;

/// The tick of the next flap, which is `earliest` or later.
pub fn next_flap(world: &World, earliest: u32) -> u32 {
    let hop_here = hop_height(world);
    let guess = glide_to_margin(world, earliest, hop_here);
    // The air may be different over there.
    match hop_height(&guess) {
        hop_there if hop_there == hop_here => guess.tick(),
        hop_there => glide_to_margin(world, earliest, hop_there).tick(),
    }
}

fn glide_to_margin(world: &World, earliest: u32, hop: Length) -> World {
    let mut glide = world.clone();
    while !glide.is_over() && (glide.tick() < earliest || !is_at_margin(&glide, hop)) {
        glide.step(false);
    }
    glide
}

fn is_at_margin(world: &World, hop: Length) -> bool {
    let (bird, gap) = (world.hurtbox(), gap_ahead(world));
    let spare_room = (gap.bottom - gap.top) - (bird.bottom - bird.top) - hop;
    let margin = (spare_room * MARGIN_PERCENT / 100).clamp(LEAST_MARGIN, MOST_MARGIN);
    gap.bottom - bird.bottom <= margin
}

/// What is open of the next gap, and of one that follows at once. After the last, the whole sky.
fn gap_ahead(world: &World) -> Rect {
    let bird = world.hurtbox();
    let Some(next) = world.next_pipe() else {
        return Rect { top: 0, bottom: world.rules().ground_line, ..bird };
    };
    let (gap, horizon) = (gap_on_arrival(world, next), bird.right + FORESIGHT);
    if horizon <= gap.right {
        return gap;
    }
    match world.level().pipe(next.index + 1, world.distance()) {
        Some(after) if after.gap.left < horizon => overlap(gap, gap_on_arrival(world, after)),
        _ => gap,
    }
}

/// What stays open while the bird enters `pipe`, or flies on in it.
fn gap_on_arrival(world: &World, pipe: Pipe) -> Rect {
    if pipe.kind == PipeKind::Pipe {
        return pipe.gap;
    }
    let bird = world.hurtbox();
    let to_entry = (pipe.gap.left - bird.right).max(0);
    let to_exit = pipe.gap.right - bird.left;
    let [first, last] = [to_entry, to_exit.min(to_entry + FORESIGHT)]
        .map(|ahead| world.level().pipe(pipe.index, world.distance() + ahead).unwrap_or(pipe).gap);
    overlap(first, last)
}

fn overlap(gap: Rect, other: Rect) -> Rect {
    Rect { top: gap.top.max(other.top), bottom: gap.bottom.min(other.bottom), ..gap }
}

/// How high a flap would lift the bird from here, in whatever air it meets.
fn hop_height(world: &World) -> Length {
    let mut hop = world.clone();
    let mut peak = hop.y();
    hop.step(true);
    while hop.y() < peak {
        peak = hop.y();
        hop.step(false);
    }
    world.y() - peak
}
