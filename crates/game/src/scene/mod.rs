//! The picture as plain data, in field pixels. It reads the game and never changes it.

pub(crate) mod aftermath;
mod bird;
mod ghosts;
mod layout;
pub mod particles;

pub use bird::{Bird, Wing};
pub use ghosts::{FLOCK_OPACITY, GhostView, MOST_SINGLED_OUT, ghosts};
pub use layout::{Layout, SafeArea};

use crate::messages::{Cue, Millis, Notice, Phase};
use crate::motion::{pixels, scroll_per_tick, tick_millis};
use crate::play::Game;
use particles::{Kind, Particle, Particles};

/// No field is wide enough for more.
pub const MOST_PIPES: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scene {
    /// How far along the landscape the field's left edge is.
    pub camera: f64,
    /// The same for the bands behind, which stand still with reduced motion.
    pub backdrop: f64,
    pub daytime: Daytime,
    pub shake: (f64, f64),
    /// A pipe keeps its place in this list for as long as it is on show.
    pub pipes: [Option<PipeView>; MOST_PIPES],
    pub bird: Option<Bird>,
    pub particles: [Option<Particle>; particles::COUNT],
    /// The number on the board, as it counts up.
    pub board_score: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PipeView {
    /// Its left edge along the landscape.
    pub x: f64,
    pub gap_top: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Daytime {
    Dawn,
    Day,
    Dusk,
    Night,
}

impl Daytime {
    pub fn for_score(score: u32) -> Daytime {
        match score {
            0..5 => Daytime::Dawn,
            5..15 => Daytime::Day,
            15..25 => Daytime::Dusk,
            _ => Daytime::Night,
        }
    }

    pub fn name(self) -> &'static str {
        ["dawn", "day", "dusk", "night"][self as usize]
    }
}

/// Turns the game and its notices into scenes.
#[derive(Default)]
pub struct Animator {
    last_frame: Millis,
    /// Stands still while the game is paused.
    clock: Millis,
    flapped_at: Option<Millis>,
    tilt: f64,
    particles: Particles,
}

impl Animator {
    pub fn notice(&mut self, notice: &Notice, game: &Game) {
        self.catch_up(game);
        let Bird { x, y, .. } = Bird::at(game.rules(), game.pose());
        let x = x + camera(game);
        match notice {
            Notice::Cue(Cue::Flap) => {
                self.flapped_at = Some(self.clock);
                self.particles.burst(Kind::Puff, x - 12.0, y + 10.0, self.clock);
            }
            Notice::Cue(Cue::Point) => self.particles.burst(Kind::Spark, x + 24.0, y, self.clock),
            Notice::Cue(Cue::Hit) => {
                self.particles.burst(Kind::Feather, x, y, self.clock + aftermath::FREEZE);
            }
            Notice::Screen { phase: Phase::Title | Phase::Ready | Phase::Paused, .. } => {
                self.particles = Particles::default();
            }
            _ => {}
        }
    }

    pub fn scene(&mut self, game: &Game) -> Scene {
        self.catch_up(game);
        let (camera, calm) = (camera(game), game.reduced_motion());
        let crash_age = crash_age(game);
        let ghost_scores = game.ghosts().iter().map(|ghost| ghost.world().score());
        Scene {
            camera,
            backdrop: if calm { 0.0 } else { camera },
            daytime: Daytime::for_score(ghost_scores.fold(game.world().score(), u32::max)),
            shake: crash_age.filter(|_| !calm).map_or((0.0, 0.0), aftermath::shake),
            pipes: pipes(game),
            bird: game.has_own_bird().then(|| self.bird(game)),
            particles: if calm { [None; particles::COUNT] } else { self.particles.at(self.clock) },
            board_score: match crash_age {
                Some(age) if !calm => aftermath::counted(game.score(), age),
                _ => game.score(),
            },
        }
    }

    fn catch_up(&mut self, game: &Game) {
        let elapsed = game.clock() - std::mem::replace(&mut self.last_frame, game.clock());
        let target = bird::tilt_for(game.ruleset(), game.pose().speed);
        match game.phase() {
            Phase::Paused => return self.tilt = target,
            Phase::Over => {}
            _ if game.is_hovering() => self.tilt = 0.0,
            _ => self.tilt = bird::ease_tilt(self.tilt, target, elapsed),
        }
        self.clock += elapsed;
    }

    fn bird(&self, game: &Game) -> Bird {
        let rules = game.rules();
        let mut bird = Bird { tilt: self.tilt, ..Bird::at(rules, game.pose()) };
        if let Some(age) = crash_age(game) {
            // In a race the camera goes on without it.
            bird.x -= game.time() * scroll_per_tick(rules) - pixels(game.world().distance());
            bird.fall(rules, age);
        } else {
            let since_flap = self.clock - self.flapped_at.unwrap_or(0.0);
            bird.wing = Wing::after(since_flap / tick_millis(rules));
            bird.squash = self.flapped_at.map_or(0.0, |_| bird::squash(since_flap));
        }
        bird
    }
}

fn camera(game: &Game) -> f64 {
    game.origin() + game.time() * scroll_per_tick(game.rules())
}

fn crash_age(game: &Game) -> Option<Millis> {
    (game.phase() == Phase::Over).then(|| game.phase_age())
}

/// The pipes inside the field. Nobody sees one before its left edge has entered.
fn pipes(game: &Game) -> [Option<PipeView>; MOST_PIPES] {
    let (rules, world) = (game.rules(), game.world());
    let distance = game.time() * scroll_per_tick(rules);
    let left_behind = distance - pixels(rules.first_pipe_x + rules.pipe_width);
    let first = (left_behind / pixels(rules.pipe_spacing)).ceil() as u32;
    let mut views = [None; MOST_PIPES];
    for index in first..first + MOST_PIPES as u32 {
        let Some(pipe) = world.pipe(index) else { break };
        let x = pixels(pipe.gap.left + world.distance());
        if x - distance < pixels(rules.field_width) {
            views[index as usize % MOST_PIPES] =
                Some(PipeView { x: game.origin() + x, gap_top: pixels(pipe.gap.top) });
        }
    }
    views
}
