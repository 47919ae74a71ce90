//! Draws a scene by moving the layers of `#stage`. Replace this module to draw another way.

mod ghost_canvas;
mod ghost_sheet;
mod layer;

use ghost_canvas::GhostCanvas;
use layer::{Decimal, Layer, Placement};
use wasm_bindgen::UnwrapThrowExt;
use web_sys::{Element, HtmlElement};
use wingbeat_game::Game;
use wingbeat_game::messages::Mode;
use wingbeat_game::motion::pixels;
use wingbeat_game::scene::{self, Bird, Daytime, Layout, SafeArea, Scene, particles};
use wingbeat_sim::Ruleset;
use wingbeat_web_kit::page;

/// Each scrolling band: its element, the width of its art, and its share of the scroll.
const BANDS: [(&str, f64, f64); 4] =
    [("clouds", 960.0, 0.05), ("far", 768.0, 0.1), ("mid", 640.0, 0.25), ("near", 512.0, 0.5)];
const GROUND_ART_WIDTH: f64 = 192.0;
/// The width of the box that the bird's art is drawn for. Other rulesets scale it.
const BIRD_ART_BOX_WIDTH: f64 = 46.0;

pub struct Stage {
    root: HtmlElement,
    /// What the layout was made for.
    fitted: Option<(Ruleset, f64)>,
    layout: Layout,
    pixel_ratio: f64,
    daytime: Option<Daytime>,
    bands: Vec<Layer>,
    foreground: Layer,
    ground: Layer,
    pipes: Vec<Layer>,
    /// One for each wing pose.
    bird: Vec<Layer>,
    /// What the viewer and practice draw at the bird.
    aids: Layer,
    particles: Vec<Layer>,
    ghosts: GhostCanvas,
}

impl Stage {
    pub fn new() -> Stage {
        let root = page::element("game");
        let layers = |selector| -> Vec<_> {
            page::select_all(&root, selector).map(|layer| Layer::new(&layer)).collect()
        };
        let band = |id| Layer::around(&page::element(id));
        Stage {
            fitted: None,
            layout: Layout::default(),
            pixel_ratio: 1.0,
            daytime: None,
            bands: BANDS.iter().map(|(id, ..)| band(id)).collect(),
            foreground: Layer::new(&page::element("foreground")),
            ground: band("ground"),
            pipes: layers(".pipe"),
            bird: layers(".pose"),
            aids: Layer::new(&page::element("aids")),
            particles: particles::kinds().map(add_particle).collect(),
            ghosts: GhostCanvas::new(),
            root,
        }
    }

    pub fn invalidate(&mut self) {
        self.fitted = None;
    }

    pub fn draw(&mut self, scene: &Scene, game: &Game) {
        // A window that moves to another screen changes its pixel ratio without being resized.
        self.pixel_ratio = page::window().device_pixel_ratio();
        let wanted = Some((game.ruleset(), self.pixel_ratio));
        if std::mem::replace(&mut self.fitted, wanted) != wanted {
            self.fit(game);
        }
        if self.daytime.replace(scene.daytime) != Some(scene.daytime) {
            page::set_attribute(&page::element("stage"), "data-sky", scene.daytime.name());
        }

        let (layout, ratio) = (self.layout, self.pixel_ratio);
        let css = |length: f64| layout.snap(length) / ratio;
        let scrolled = |distance: f64, art_width: f64| {
            let (distance, tile) = (layout.snap(distance), layout.snap(art_width));
            Placement::at(((distance / tile).floor() * tile - distance) / ratio, 0.0)
        };
        for (layer, (_, art_width, share)) in self.bands.iter_mut().zip(BANDS) {
            layer.place(scrolled(scene.backdrop * share, art_width));
        }
        self.foreground.place(Placement::at(css(scene.shake.0), css(scene.shake.1)));
        self.ground.place(scrolled(scene.camera, GROUND_ART_WIDTH));

        // The camera is rounded once for all, so that pipes and ground move as one.
        let along = |x: f64, y: f64| Placement::at(css(x) - css(scene.camera), css(y));
        for (layer, pipe) in self.pipes.iter_mut().zip(scene.pipes) {
            layer.place(pipe.map_or(Placement::OUT_OF_SIGHT, |pipe| along(pipe.x, pipe.gap_top)));
        }
        for (layer, particle) in self.particles.iter_mut().zip(scene.particles) {
            layer.place(particle.map_or(Placement::OUT_OF_SIGHT, |it| Placement {
                angle: it.angle,
                scale: (it.size, it.size),
                ..along(it.x, it.y)
            }));
        }
        self.draw_bird(scene.bird, game.mode());
        self.ghosts.draw(scene::ghosts(game));
    }

    fn draw_bird(&mut self, bird: Option<Bird>, mode: Mode) {
        let unit = self.layout.scale / self.pixel_ratio;
        for (wing, layer) in self.bird.iter_mut().enumerate() {
            let posed = bird.filter(|bird| bird.wing as usize == wing);
            layer.place(posed.map_or(Placement::OUT_OF_SIGHT, |bird| Placement {
                angle: bird.tilt,
                scale: (1.0 + bird.squash, 1.0 - bird.squash),
                ..Placement::at(bird.x * unit, bird.y * unit)
            }));
        }
        if let Some(bird) = bird.filter(|_| !mode.counts()) {
            self.aids.place(Placement::at(bird.x * unit, bird.y * unit));
        }
    }

    /// Tells the style sheet where the field is, and how large its parts are.
    fn fit(&mut self, game: &Game) {
        let (rules, ratio) = (game.rules(), self.pixel_ratio);
        let safe = page::element("field-area").get_bounding_client_rect();
        let area = SafeArea {
            left: safe.x() * ratio,
            top: safe.y() * ratio,
            width: safe.width().max(1.0) * ratio,
            height: safe.height().max(1.0) * ratio,
        };
        let layout = Layout::fit(area, rules);
        self.layout = layout;

        let set = |element: &HtmlElement, name: &str, device_pixels: f64| {
            let value = format!("{}px", Decimal(device_pixels / ratio));
            element.style().set_property(name, &value).unwrap_throw();
        };
        let bird_scale = layout.scale * pixels(rules.bird_width) / BIRD_ART_BOX_WIDTH;
        for (name, device_pixels) in [
            ("--unit", layout.scale),
            ("--bird-unit", bird_scale),
            ("--field-left", layout.left),
            ("--field-top", layout.top),
            ("--field-width", layout.snap(pixels(rules.field_width))),
            ("--ground-line", layout.top + layout.snap(pixels(rules.ground_line))),
            ("--pipe-width", layout.snap(pixels(rules.pipe_width))),
            ("--gap-height", layout.snap(pixels(rules.gap_height))),
        ] {
            set(&self.root, name, device_pixels);
        }
        for (id, art_width, _) in BANDS {
            set(&page::element(id), "--tile", layout.snap(art_width));
        }
        set(&page::element("ground"), "--tile", layout.snap(GROUND_ART_WIDTH));
        page::set_flag(&self.root, "data-framed", layout.left > 1.0);
        self.ghosts.fit(layout, bird_scale, ratio, rules);
    }
}

fn add_particle(kind: particles::Kind) -> Layer {
    let add = |parent: &Element, tag, class| {
        let element = page::document().create_element(tag).unwrap_throw();
        page::set_attribute(&element, "class", class);
        parent.append_child(&element).unwrap_throw();
        element
    };
    let layer = add(&page::element("particles"), "div", "layer");
    Layer::around(&add(&layer, "i", ["puff", "spark", "feather"][kind as usize]))
}
