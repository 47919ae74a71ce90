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

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GhostView<'a> {
    pub bird: Bird,
    pub opacity: f64,
    pub tint: u8,
    pub name: &'a str,
}

/// The ghosts that can be seen. A spectator's leader is drawn solid.
pub fn ghosts(game: &Game) -> impl Iterator<Item = GhostView<'_>> {
    let all = game.ghosts();
    let opacity = mix(LONE_OPACITY, FLOCK_OPACITY, progress(all.len() as f64, 1.0, FULL_FLOCK));
    let leader = all.iter().position(GhostBird::is_flying).filter(|_| game.is_spectating());
    let opacity = if leader.is_some() { FLOCK_OPACITY } else { opacity };
    let views = all.iter().enumerate().map(move |(place, ghost)| {
        view(game, ghost, place as f64, if Some(place) == leader { 1.0 } else { opacity })
    });
    views.filter(|view| view.opacity > 0.0)
}

fn view<'a>(game: &Game, ghost: &'a GhostBird, place: f64, mut opacity: f64) -> GhostView<'a> {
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

    if let Some(age) = ghost.down_for() {
        bird.fall(rules, age);
        opacity *= 1.0 - progress(age, 0.0, FADE);
    }
    GhostView { bird, opacity, tint: ghost.tint, name: &ghost.name }
}
