//! What a run reports as it goes.

use wingbeat_sim::{Length, PIXEL, Pipe, PipeKind, World, ZoneKind};

/// How far ahead of the bird a pipe that moves can be heard.
const EARSHOT: Length = 240 * PIXEL;

/// Something that may call for a sound, a burst of particles, a message or a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Happening {
    /// A flap at this tick. That at tick 0 is the take-off.
    Flapped(u32),
    /// A pipe was passed.
    Scored,
    /// A berry was picked up.
    TookBerry,
    /// A pipe that moves has come near.
    NearedMover,
    /// A gate that is near has snapped open or shut.
    GateSnapped,
    /// The bird has entered a tunnel.
    EnteredTunnel,
    /// The bird has entered other air.
    EnteredZone(ZoneKind),
    /// The run has ended on an obstacle.
    Crashed,
    /// The run has ended at the finish line.
    Finished,
    /// The crashed bird has begun to drop.
    BeganToFall,
    /// The board has slid in after a crash.
    BoardArrived,
    /// The moment has come for the board's medal, if there is one.
    MedalLanded,
    /// One of a finished run's stars has landed on the board.
    StarLanded,
}

/// Reports the parts of the level that the bird has met since it was at the distance `before`.
pub fn report_landmarks(world: &World, before: Length, news: &mut Vec<Happening>) {
    let (level, bird, flown) = (world.level(), world.hurtbox(), world.distance() - before);
    let has_reached =
        |part_of_bird: Length, x| (part_of_bird - flown + 1..=part_of_bird).contains(&x);

    let middle = (bird.left + bird.right) / 2;
    let entered = level.zones().filter(|zone| has_reached(middle, zone.left));
    news.extend(entered.map(|zone| Happening::EnteredZone(zone.kind)));

    let first = level.first_pipe_past(bird.left);
    let ahead = (first..).map_while(|index| level.pipe(index, world.distance()));
    let mut near = ahead.take_while(|pipe| pipe.gap.left <= bird.right + EARSHOT);
    let was_moving = |it: Pipe| level.pipe(it.index, before).is_some_and(|it| it.is_moving);
    news.extend(near.find_map(|pipe| match pipe.kind {
        PipeKind::Mover if has_reached(bird.right + EARSHOT, pipe.gap.left) => {
            Some(Happening::NearedMover)
        }
        PipeKind::Gate if !pipe.is_moving && was_moving(pipe) => Some(Happening::GateSnapped),
        // From one stretch of tunnel into the next, the bird is still in the first.
        PipeKind::Tunnel if pipe.index == first && has_reached(bird.right, pipe.gap.left) => {
            Some(Happening::EnteredTunnel)
        }
        _ => None,
    }));
}
