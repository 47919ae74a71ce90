//! How a run ended, in the words that several commands share.

use anyhow::{Result, bail};
use wingbeat_sim::{Obstacle, PIXEL, Pipe, PipeKind, World};

pub fn seconds(end: &World) -> f64 {
    end.rules().millis(end.tick()) as f64 / 1000.0
}

/// The stars of a run on a level with a finish line, and what decided them.
pub fn earnings(end: &World) -> String {
    format!(
        "{} of 3 stars (berries {} of {}, flaps {}, par {})",
        end.stars().count(),
        end.berries(),
        end.level().berries().len(),
        end.flaps(),
        end.level().par().unwrap_or_default(),
    )
}

/// Fails with the place where the autopilot's best run crashed, if it did.
pub fn ensure_finished(end: &World) -> Result<()> {
    let x = end.hurtbox().right / PIXEL;
    let place = match (end.crash(), pipe_hit(end)) {
        (None, _) => return Ok(()),
        (_, Some(Pipe { kind, gap, .. })) => {
            format!("the {} at x = {}", key_of(kind), gap.left / PIXEL)
        }
        (Some(Obstacle::Ceiling), None) => format!("the ceiling at x = {x}"),
        (Some(_), None) => format!("the ground at x = {x}"),
    };
    bail!(
        "the level can't be finished: the autopilot got no further than {place}, after {:.1} s",
        seconds(end)
    )
}

fn pipe_hit(end: &World) -> Option<Pipe> {
    let bird = end.hurtbox();
    (end.next_pipe()?.index..)
        .map_while(|index| end.level().pipe(index, end.distance()))
        .take_while(|pipe| pipe.gap.left < bird.right)
        .find(|pipe| bird.top < pipe.gap.top || bird.bottom > pipe.gap.bottom)
}

/// What a level's file calls it.
fn key_of(kind: PipeKind) -> &'static str {
    match kind {
        PipeKind::Gate => "gate",
        PipeKind::Tunnel => "tunnel",
        _ => "pipe",
    }
}
