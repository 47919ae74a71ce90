//! Ghosts share one narrow canvas, since a hundred layers would cost more than repainting it.

use super::ghost_sheet::{POSES, Sheet, context_of};
use super::layer::Decimal;
use crate::app;
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d as Context, Event, HtmlCanvasElement, HtmlImageElement};
use wingbeat_game::motion::pixels;
use wingbeat_game::scene::{FLOCK_OPACITY, GhostView, Layout, MOST_SINGLED_OUT};
use wingbeat_sim::Rules;
use wingbeat_web_kit::{page, picture};

/// Field pixels that the canvas covers: ghosts fly with the bird or behind it.
const REACH_AHEAD: f64 = 80.0;
const REACH_ABOVE: f64 = 40.0;
const NAME_SIZE: f64 = 12.0;
const NAME_WIDTH: f64 = 110.0;

pub struct GhostCanvas {
    canvas: HtmlCanvasElement,
    context: Context,
    poses: Vec<HtmlImageElement>,
    /// Each sheet is painted when it is first needed.
    level: Option<Sheet>,
    crowd: Option<Sheet>,
    scale: f64,
    size: (f64, f64),
    bird_scale: f64,
    has_picture: bool,
}

impl GhostCanvas {
    pub fn new() -> GhostCanvas {
        let canvas: HtmlCanvasElement = page::element("ghosts").unchecked_into();
        page::listen(&canvas, "contextrestored", |_: Event| app::redraw());
        GhostCanvas {
            context: context_of(&canvas),
            canvas,
            poses: Vec::new(),
            level: None,
            crowd: None,
            scale: 1.0,
            size: (1.0, 1.0),
            bird_scale: 1.0,
            has_picture: false,
        }
    }

    pub fn fit(&mut self, layout: Layout, bird_scale: f64, pixel_ratio: f64, rules: &Rules) {
        let width = layout.snap(pixels(rules.bird_x) + REACH_AHEAD);
        let above = layout.snap(REACH_ABOVE);
        let height = above + layout.snap(pixels(rules.ground_line));
        let [css_top, css_width] = [-above, width].map(|length| Decimal(length / pixel_ratio));
        self.canvas.style().set_css_text(&format!("top:{css_top}px;width:{css_width}px"));
        self.scale = layout.scale;
        self.size = (width, height);
        self.bird_scale = bird_scale;
        (self.level, self.crowd) = (None, None);
    }

    pub fn draw<'a>(&mut self, ghosts: impl Iterator<Item = GhostView<'a>>) {
        let mut ghosts = ghosts.peekable();
        let any = ghosts.peek().is_some() && self.prepare();
        if std::mem::replace(&mut self.has_picture, any) != any {
            page::set_flag(&self.canvas, "hidden", !any);
        }
        let Some(level) = self.level.as_ref().filter(|_| any) else { return };

        let context = &self.context;
        let _ = context.set_transform(1.0, 0.0, 0.0, 1.0, 0.0, 0.0);
        context.clear_rect(0.0, 0.0, self.size.0, self.size.1);
        for (place, GhostView { bird, opacity, tint, name, name_opacity }) in ghosts.enumerate() {
            let (x, y) = (bird.x * self.scale, (bird.y + REACH_ABOVE) * self.scale);
            if place < MOST_SINGLED_OUT || opacity == 1.0 {
                context.set_global_alpha(opacity);
                level.draw(context, (bird.wing as usize, tint.into()), (x, y), bird.tilt);
                if name_opacity > 0.0 {
                    self.label(name, x, y - level.cell.1 * 0.62, name_opacity);
                }
            } else {
                let crowd = self.crowd.get_or_insert_with(|| Sheet::crowd(level, self.bird_scale));
                let cell = (Sheet::crowd_column(bird.wing, bird.tilt), tint.into());
                context.set_global_alpha((opacity / FLOCK_OPACITY).min(1.0));
                crowd.draw(context, cell, (x.round(), y.round()), 0.0);
            }
        }
    }

    fn label(&self, name: &str, x: f64, y: f64, opacity: f64) {
        let context = &self.context;
        context.set_global_alpha(opacity);
        let _ = context.set_transform(self.scale, 0.0, 0.0, self.scale, x.round(), y.round());
        let _ = context.stroke_text_with_max_width(name, 0.0, 0.0, NAME_WIDTH);
        let _ = context.fill_text_with_max_width(name, 0.0, 0.0, NAME_WIDTH);
    }

    /// Returns whether the level sheet is ready.
    fn prepare(&mut self) -> bool {
        if self.poses.is_empty() {
            self.poses = POSES.iter().map(|name| picture::load(name)).collect();
        }
        if self.level.is_none() && self.poses.iter().all(HtmlImageElement::complete) {
            self.level = Some(Sheet::level(&self.poses, self.bird_scale));
            self.canvas.set_width(self.size.0 as u32);
            self.canvas.set_height(self.size.1 as u32);
            self.context.set_font(&format!("700 {}px system-ui,sans-serif", Decimal(NAME_SIZE)));
            self.context.set_text_align("center");
            self.context.set_line_join("round");
            self.context.set_line_width(3.0);
            self.context.set_stroke_style_str(&page::theme("--ink"));
            self.context.set_fill_style_str(&page::theme("--paper"));
        }
        self.level.is_some()
    }
}
