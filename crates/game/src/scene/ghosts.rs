//! How ghosts are shown.

use super::bird::{Bird, Wing, ghost_tilt};
use crate::messages::Millis;
use crate::motion::{ease_out, mix, progress, scroll_per_tick, tick_millis};
use crate::play::{Game, GhostBird};

const FADE: Millis = 700.0;
const LONE_OPACITY: f64 = 0.7;
pub const FLOCK_OPACITY: f64 = 0.3;
/// With this many ghosts, each is as faint as it gets.
const FULL_FLOCK: f64 = 40.0;
/// Ghosts wait in a loose crowd behind the bird, and close up over this many ticks.
const CLOSING_UP: f64 = 70.0;
/// So many are named and turned smoothly. The rest are a crowd, whose names would hide the pipes.
pub const MOST_SINGLED_OUT: usize = 8;
/// The field pixels that a usual name takes, across and down.
const NAME_ROOM: (f64, f64) = (70.0, 14.0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GhostView<'a> {
    pub bird: Bird,
    pub opacity: f64,
    pub tint: u8,
    pub name: &'a str,
    pub name_opacity: f64,
}

/// The ghosts that can be seen, from back to front. A spectator's leader is solid, and alone named.
pub fn ghosts(game: &Game) -> impl Iterator<Item = GhostView<'_>> {
    let all = game.ghosts();
    let leader = all.iter().position(GhostBird::is_flying).filter(|_| game.is_spectating());
    let crowding = if leader.is_some() { 1.0 } else { progress(all.len() as f64, 1.0, FULL_FLOCK) };
    let opacity = mix(LONE_OPACITY, FLOCK_OPACITY, crowding);

    let mut names = Names::default();
    let others = (0..all.len()).filter(move |&place| Some(place) != leader).map(move |place| {
        let mut view = view(game, place, opacity);
        view.name_opacity *= if leader.is_some() { 0.0 } else { names.room_for(&view) };
        view
    });
    others.chain(leader.map(|place| view(game, place, 1.0))).filter(|view| view.opacity > 0.0)
}

/// The birds whose names are on show.
#[derive(Default)]
struct Names([Option<Bird>; MOST_SINGLED_OUT]);

impl Names {
    /// From 1 to 0, as the name runs into an earlier one.
    fn room_for(&mut self, view: &GhostView) -> f64 {
        let Some(free) = self.0.iter().position(Option::is_none) else { return 0.0 };
        let distance = |other: &Bird| {
            let (across, down) = (other.x - view.bird.x, other.y - view.bird.y);
            (across / NAME_ROOM.0).abs().max((down / NAME_ROOM.1).abs())
        };
        let nearest = self.0.iter().flatten().map(distance).fold(1.0, f64::min);
        self.0[free] = Some(view.bird).filter(|_| view.name_opacity > 0.0);
        progress(nearest, 0.6, 0.4)
    }
}

fn view(game: &Game, index: usize, opacity: f64) -> GhostView<'_> {
    let (ghost, place) = (&game.ghosts()[index], index as f64);
    let (rules, pose) = (game.rules(), ghost.pose());
    let mut bird = Bird::at(rules, pose);
    let flown = ghost.time.min(f64::from(ghost.world().tick() + u32::from(ghost.is_flying())));
    bird.x += (flown - game.time()) * scroll_per_tick(rules);

    let apart = 1.0 - ease_out(progress(game.time(), 0.0, CLOSING_UP));
    // These two steps fill a rectangle evenly, with any number of birds.
    bird.x -= apart * mix(54.0, bird.x - 24.0, (place * 0.755).fract());
    bird.y += apart * mix(-55.0, 115.0, (place * 0.57 + 0.32).fract());
    bird.tilt = (1.0 - apart) * ghost_tilt(game.ruleset(), pose.speed);
    // Out of step with each other, as real birds are.
    bird.wing = Wing::after(game.clock() / tick_millis(rules) + place * 7.0);
    // A whole flock won't fit beside the waiting bird. The rest join in as it takes off.
    let mut opacity =
        mix(opacity, if index < MOST_SINGLED_OUT { LONE_OPACITY } else { 0.0 }, apart);

    if let Some(age) = ghost.down_for() {
        bird.fall(rules, age);
        opacity *= 1.0 - progress(age, 0.0, FADE);
    }
    let name_opacity = if ghost.name.is_empty() { 0.0 } else { (2.0 * opacity).min(1.0) };
    GhostView { bird, opacity, tint: ghost.tint, name: &ghost.name, name_opacity }
}
