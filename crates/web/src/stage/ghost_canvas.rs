//! Ghosts share one narrow canvas, since a hundred layers would cost more than repainting it.

use super::layer::Decimal;
use crate::app;
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d as Context, Event, HtmlCanvasElement, HtmlImageElement};
use wingbeat_game::messages::GHOST_TINTS;
use wingbeat_game::motion::{pixels, wave};
use wingbeat_game::scene::{GhostView, Layout};
use wingbeat_sim::Rules;
use wingbeat_web_kit::{page, picture};

/// Field pixels that the canvas covers: ghosts fly with the bird or behind it.
const REACH_AHEAD: f64 = 80.0;
const REACH_ABOVE: f64 = 40.0;
const ART_WIDTH: f64 = 54.0;
const ART_HEIGHT: f64 = 40.0;
const NAME_SIZE: f64 = 12.0;
const NAME_WIDTH: f64 = 110.0;
/// More names than this would hide the pipes.
const MOST_NAMES: usize = 8;
const POSES: [&str; 4] = ["bird-up", "bird-mid", "bird-down", "bird-hit"];

pub struct GhostCanvas {
    canvas: HtmlCanvasElement,
    context: Context,
    poses: Vec<HtmlImageElement>,
    /// Each pose (across) in each tint (down), painted when the first ghost appears.
    sheet: Option<HtmlCanvasElement>,
    scale: f64,
    size: (f64, f64),
    cell: (f64, f64),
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
            sheet: None,
            scale: 1.0,
            size: (1.0, 1.0),
            cell: (1.0, 1.0),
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
        self.cell = ((ART_WIDTH * bird_scale).ceil(), (ART_HEIGHT * bird_scale).ceil());
        self.sheet = None;
    }

    pub fn draw<'a>(&mut self, ghosts: impl Iterator<Item = GhostView<'a>>) {
        let mut ghosts = ghosts.peekable();
        let any = ghosts.peek().is_some() && self.prepare();
        if std::mem::replace(&mut self.has_picture, any) != any {
            page::set_flag(&self.canvas, "hidden", !any);
        }
        let Some(sheet) = self.sheet.as_ref().filter(|_| any) else { return };

        let (context, (width, height)) = (&self.context, self.cell);
        let _ = context.set_transform(1.0, 0.0, 0.0, 1.0, 0.0, 0.0);
        context.clear_rect(0.0, 0.0, self.size.0, self.size.1);
        for (place, GhostView { bird, opacity, tint, name }) in ghosts.enumerate() {
            let (x, y) = (bird.x * self.scale, (bird.y + REACH_ABOVE) * self.scale);
            let (sine, cosine) = (wave(bird.tilt / 360.0), wave(bird.tilt / 360.0 + 0.25));
            let length = (sine * sine + cosine * cosine).sqrt();
            let (sine, cosine) = (sine / length, cosine / length);
            let column = f64::from(bird.wing as u8);
            let row = f64::from(tint % GHOST_TINTS.len() as u8);
            context.set_global_alpha(opacity);
            let _ = context.set_transform(cosine, sine, -sine, cosine, x, y);
            let _ = context
                .draw_image_with_html_canvas_element_and_sw_and_sh_and_dx_and_dy_and_dw_and_dh(
                    sheet,
                    column * width,
                    row * height,
                    width,
                    height,
                    -width / 2.0,
                    -height / 2.0,
                    width,
                    height,
                );
            if !name.is_empty() && place < MOST_NAMES {
                self.label(name, x, y - height * 0.62, opacity);
            }
        }
    }

    fn label(&self, name: &str, x: f64, y: f64, opacity: f64) {
        let context = &self.context;
        context.set_global_alpha((opacity * 2.0).min(1.0));
        let _ = context.set_transform(self.scale, 0.0, 0.0, self.scale, x.round(), y.round());
        let _ = context.stroke_text_with_max_width(name, 0.0, 0.0, NAME_WIDTH);
        let _ = context.fill_text_with_max_width(name, 0.0, 0.0, NAME_WIDTH);
    }

    /// Returns whether the sheet is ready.
    fn prepare(&mut self) -> bool {
        if self.poses.is_empty() {
            self.poses = POSES.iter().map(|name| picture::load(name)).collect();
        }
        if self.sheet.is_none() && self.poses.iter().all(HtmlImageElement::complete) {
            self.sheet = Some(self.paint_sheet());
            self.canvas.set_width(self.size.0 as u32);
            self.canvas.set_height(self.size.1 as u32);
            self.context.set_font(&format!("700 {}px system-ui,sans-serif", Decimal(NAME_SIZE)));
            self.context.set_text_align("center");
            self.context.set_line_join("round");
            self.context.set_line_width(3.0);
            self.context.set_stroke_style_str(&page::theme("--ink"));
            self.context.set_fill_style_str(&page::theme("--paper"));
        }
        self.sheet.is_some()
    }

    fn paint_sheet(&self) -> HtmlCanvasElement {
        let (width, height) = self.cell;
        let sheet: HtmlCanvasElement =
            page::document().create_element("canvas").unwrap_throw().unchecked_into();
        sheet.set_width(width as u32 * POSES.len() as u32);
        sheet.set_height(height as u32 * GHOST_TINTS.len() as u32);
        let context = context_of(&sheet);
        for (row, tint) in GHOST_TINTS.into_iter().enumerate() {
            let top = row as f64 * height;
            let _ = context.set_global_composite_operation("source-over");
            context.set_global_alpha(1.0);
            for (column, art) in self.poses.iter().enumerate() {
                let _ = picture::draw_inside(
                    &context,
                    art,
                    [column as f64 * width, top, width, height],
                );
            }
            let _ = context.set_global_composite_operation("source-atop");
            context.set_global_alpha(0.62);
            context.set_fill_style_str(tint);
            context.fill_rect(0.0, top, width * POSES.len() as f64, height);
        }
        sheet
    }
}

fn context_of(canvas: &HtmlCanvasElement) -> Context {
    canvas.get_context("2d").ok().flatten().unwrap_throw().unchecked_into()
}
