//! The art at one size and in one light, drawn when it is first needed.

use crate::art::{self, blank};
use crate::canvas::{Area, Canvas};
use crate::lettering::{EM, Lettering, round_pen};
use resvg::tiny_skia::{BlendMode, Color, FillRule, Paint, Pixmap, Rect, Transform};
use std::collections::HashMap;
use wingbeat_game::Species;
use wingbeat_scene::art::{BANDS, BIRD, POSES, STARS, Slot, named};
use wingbeat_scene::{Bird, Daytime};

/// A bird is drawn at every this many degrees.
const TILT_STEP: f64 = 6.0;
const SCORE_SIZE: f64 = 54.0;

/// What the art depends on.
#[derive(Clone, Copy, PartialEq)]
pub struct Look {
    pub world: Option<&'static str>,
    pub daytime: Daytime,
    pub scale: f64,
}

#[derive(PartialEq, Eq, Hash)]
enum Key {
    Picture(Option<&'static str>, &'static str, u32),
    Band(Option<&'static str>, &'static str, u8),
    Bird(u8, u8, i32),
    AboveCeiling,
}

pub struct Sprites {
    look: Look,
    drawn: HashMap<Key, Pixmap>,
    skies: HashMap<(Option<&'static str>, u8), Canvas>,
    score: Option<(u32, Pixmap)>,
}

impl Default for Sprites {
    fn default() -> Sprites {
        let (drawn, skies, score) = Default::default();
        Sprites {
            look: Look { world: None, daytime: Daytime::Dawn, scale: 0.0 },
            drawn,
            skies,
            score,
        }
    }
}

impl Sprites {
    pub fn choose(&mut self, look: Look) {
        if look.scale != self.look.scale {
            *self = Sprites::default();
        }
        self.look = look;
    }

    /// At `zoom` times the size of its box.
    pub fn picture(&mut self, slot: Slot, zoom: f64) -> &Pixmap {
        self.sized(slot, self.look.size(slot, zoom))
    }

    /// A tunnel's art repeats, and a pipe's is as wide as the pipe.
    pub fn wall(&mut self, slot: Slot, width: u32) -> &Pixmap {
        let [own_width, height] = self.look.size(slot, 1.0);
        self.sized(slot, [if slot.name.starts_with("tunnel") { own_width } else { width }, height])
    }

    /// Tinted by the sky. Clouds fade instead.
    pub fn band(&mut self, slot: Slot) -> &Pixmap {
        let look = self.look;
        self.drawn.entry(Key::Band(look.world, slot.name, look.daytime as u8)).or_insert_with(
            || {
                let mut band = look.draw(slot, 1.0);
                let (mode, opacities) = match slot == BANDS[0].0 {
                    true => (BlendMode::DestinationIn, [0.75, 1.0, 0.55, 0.2]),
                    false => (BlendMode::SourceAtop, [0.22, 0.0, 0.3, 0.64]),
                };
                wash(&mut band, look.sky("horizon"), opacities[look.daytime as usize], mode);
                band
            },
        )
    }

    pub fn soil(&mut self) -> &Pixmap {
        let look = self.look;
        self.drawn.entry(Key::Band(look.world, "soil", 0)).or_insert_with(|| {
            let mut soil = look.draw(named("soil"), 1.0);
            wash(
                &mut soil,
                art::colour(look.world, &["colours", "soil"]),
                1.0,
                BlendMode::DestinationOver,
            );
            soil
        })
    }

    pub fn above_ceiling(&mut self) -> &Pixmap {
        self.drawn.entry(Key::AboveCeiling).or_insert_with(|| {
            let mut plain = blank(64, 1);
            wash(&mut plain, art::colour(None, &["colours", "ceiling"]), 1.0, BlendMode::Source);
            plain
        })
    }

    pub fn bird(&mut self, species: Species, bird: Bird, zoom: f64) -> &Pixmap {
        let (steps, size) = ((bird.tilt / TILT_STEP).round(), self.look.size(BIRD, zoom));
        self.drawn.entry(Key::Bird(species as u8, bird.wing as u8, steps as i32)).or_insert_with(
            || {
                let picture = art::bird(species, POSES[bird.wing as usize]);
                art::draw(&picture, size, (steps * TILT_STEP) as f32, size[1] / 3)
            },
        )
    }

    /// With its sun or moon, over a ground line at the row `ground`.
    pub fn sky(&mut self, [width, height]: [u32; 2], ground: i32) -> &Canvas {
        let look = self.look;
        self.skies.entry((look.world, look.daytime as u8)).or_insert_with(|| {
            let hills = f64::from(ground) - BANDS[1].0.height * look.scale;
            let [top, middle, horizon] = ["top", "middle", "horizon"].map(|part| look.sky(part));
            let rows = (0..height).map(|y| match f64::from(y) / hills {
                down @ ..0.62 => mix(top, middle, down / 0.62),
                down => mix(middle, horizon, ((down - 0.62) / 0.38).min(1.0)),
            });
            let pixels =
                rows.flat_map(|colour| std::iter::repeat_n(colour, width as usize)).collect();
            let mut sky = Canvas { width: width as i32, height: height as i32, pixels };
            if look.daytime == Daytime::Night {
                sky.tile(
                    &look.draw(STARS, 1.0),
                    Area(0..sky.width, 0..hills as i32),
                    [0, 0],
                    false,
                );
            }
            let places = [
                ("sun", 0.78, 26.0),
                ("sun", 0.7, 250.0),
                ("sun", 0.18, 22.0),
                ("moon", 0.76, 240.0),
            ];
            let (light, across, up) = places[look.daytime as usize];
            let light = look.draw(named(light), 1.0);
            let left = across * f64::from(width) - f64::from(light.width()) / 2.0;
            sky.put(&light, [left as i32, (hills - up * look.scale) as i32]);
            sky
        })
    }

    pub fn score(&mut self, score: u32) -> &Pixmap {
        self.score.take_if(|(drawn, _)| *drawn != score);
        let scale = (SCORE_SIZE * self.look.scale) as f32 / EM;
        let draw = || {
            let Lettering { ink, width } = Lettering::new(&score.to_string());
            let mut sprite = blank(((width + 30.0) * scale) as u32, (EM * scale) as u32);
            let place = Transform::from_scale(scale, scale).pre_translate(15.0, 20.0);
            let [outline, inside] =
                ["ink", "paper"].map(|name| paint(art::colour(None, &["colours", name]), 1.0));
            if let Some(ink) = ink {
                sprite.stroke_path(&ink, &outline, &round_pen(12.0), place, None);
                sprite.fill_path(&ink, &inside, FillRule::Winding, place, None);
            }
            (score, sprite)
        };
        &self.score.get_or_insert_with(draw).1
    }

    fn sized(&mut self, slot: Slot, size: [u32; 2]) -> &Pixmap {
        let world = self.look.world;
        let draw = || art::draw(&art::picture(world, slot), size, 0.0, 0);
        self.drawn.entry(Key::Picture(world, slot.name, size[0])).or_insert_with(draw)
    }
}

impl Look {
    fn size(self, slot: Slot, zoom: f64) -> [u32; 2] {
        [slot.width, slot.height].map(|side| ((side * zoom * self.scale).round() as u32).max(1))
    }

    fn draw(self, slot: Slot, zoom: f64) -> Pixmap {
        art::draw(&art::picture(self.world, slot), self.size(slot, zoom), 0.0, 0)
    }

    fn sky(self, part: &str) -> [u8; 3] {
        art::colour(self.world, &["skies", self.daytime.name(), part])
    }
}

fn wash(sprite: &mut Pixmap, colour: [u8; 3], opacity: f32, blend_mode: BlendMode) {
    let all = Rect::from_xywh(0.0, 0.0, sprite.width() as f32, sprite.height() as f32)
        .expect("it has a size");
    sprite.fill_rect(
        all,
        &Paint { blend_mode, ..paint(colour, opacity) },
        Transform::identity(),
        None,
    );
}

fn paint([red, green, blue]: [u8; 3], opacity: f32) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color(Color::from_rgba8(red, green, blue, (opacity * 255.0) as u8));
    paint
}

fn mix(from: [u8; 3], to: [u8; 3], share: f64) -> [u8; 3] {
    [0, 1, 2].map(|at| wingbeat_game::motion::mix(from[at].into(), to[at].into(), share) as u8)
}
