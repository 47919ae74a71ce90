//! The ghosts' pictures, painted once: poses across, tints down.

use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d as Context, HtmlCanvasElement, HtmlImageElement};
use wingbeat_game::messages::GHOST_TINTS;
use wingbeat_game::motion::wave;
use wingbeat_game::scene::{FLOCK_OPACITY, Wing};
use wingbeat_web_kit::{page, picture};

/// In the order of [`Wing`].
pub const POSES: [&str; 4] = ["bird-up", "bird-mid", "bird-down", "bird-hit"];
const ART_SIZE: (f64, f64) = (54.0, 40.0);
/// A square that holds the art at any tilt.
const TILTED_ART_SIZE: (f64, f64) = (60.0, 60.0);
const TINT_STRENGTH: f64 = 0.62;
/// The tilts of a crowd's pictures, in degrees.
const LEAST_TILT: f64 = -30.0;
const TILT_STEP: f64 = 30.0;
const TILTS: usize = 5;

pub struct Sheet {
    canvas: HtmlCanvasElement,
    /// In device pixels. Both are even, so that a cell's middle is on the pixel grid.
    pub cell: (f64, f64),
}

impl Sheet {
    /// Each pose, level and solid.
    pub fn level(poses: &[HtmlImageElement], scale: f64) -> Sheet {
        let (sheet, context) = Sheet::blank(POSES.len(), ART_SIZE, scale);
        let (width, height) = sheet.cell;
        for (row, tint) in GHOST_TINTS.into_iter().enumerate() {
            let top = row as f64 * height;
            let _ = context.set_global_composite_operation("source-over");
            context.set_global_alpha(1.0);
            for (column, art) in poses.iter().enumerate() {
                let cell = [column as f64 * width, top, width, height];
                let _ = picture::draw_inside(&context, art, cell);
            }
            let _ = context.set_global_composite_operation("source-atop");
            context.set_global_alpha(TINT_STRENGTH);
            context.set_fill_style_str(tint);
            context.fill_rect(0.0, top, width * POSES.len() as f64, height);
        }
        sheet
    }

    /// Each pose at a few tilts, as faint as in a full flock. Without a GPU, copying one of these
    /// is many times faster than turning and fading a level one.
    pub fn crowd(level: &Sheet, scale: f64) -> Sheet {
        let columns = TILTS * POSES.len();
        let (sheet, context) = Sheet::blank(columns, TILTED_ART_SIZE, scale);
        context.set_global_alpha(FLOCK_OPACITY);
        for tint in 0..GHOST_TINTS.len() {
            for column in 0..columns {
                let x = (column as f64 + 0.5) * sheet.cell.0;
                let y = (tint as f64 + 0.5) * sheet.cell.1;
                let tilt = LEAST_TILT + TILT_STEP * (column / POSES.len()) as f64;
                level.draw(&context, (column % POSES.len(), tint), (x, y), tilt);
            }
        }
        sheet
    }

    /// The column of a crowd's sheet that comes nearest.
    pub fn crowd_column(wing: Wing, tilt: f64) -> usize {
        let step = ((tilt - LEAST_TILT) / TILT_STEP).round() as usize;
        step.min(TILTS - 1) * POSES.len() + wing as usize
    }

    /// Draws a cell with its middle at (`x`, `y`), turned by `tilt` degrees.
    pub fn draw(&self, onto: &Context, cell: (usize, usize), (x, y): (f64, f64), tilt: f64) {
        let (sine, cosine) = (wave(tilt / 360.0), wave(tilt / 360.0 + 0.25));
        let length = (sine * sine + cosine * cosine).sqrt();
        let (sine, cosine) = (sine / length, cosine / length);
        let _ = onto.set_transform(cosine, sine, -sine, cosine, x, y);
        let (width, height) = self.cell;
        let _ = onto.draw_image_with_html_canvas_element_and_sw_and_sh_and_dx_and_dy_and_dw_and_dh(
            &self.canvas,
            cell.0 as f64 * width,
            (cell.1 % GHOST_TINTS.len()) as f64 * height,
            width,
            height,
            -width / 2.0,
            -height / 2.0,
            width,
            height,
        );
    }

    fn blank(columns: usize, (width, height): (f64, f64), scale: f64) -> (Sheet, Context) {
        let even = |length: f64| (length * scale / 2.0).ceil() * 2.0;
        let cell = (even(width), even(height));
        let canvas: HtmlCanvasElement =
            page::document().create_element("canvas").unwrap_throw().unchecked_into();
        canvas.set_width(cell.0 as u32 * columns as u32);
        canvas.set_height(cell.1 as u32 * GHOST_TINTS.len() as u32);
        let context = context_of(&canvas);
        (Sheet { canvas, cell }, context)
    }
}

pub fn context_of(canvas: &HtmlCanvasElement) -> Context {
    canvas.get_context("2d").ok().flatten().unwrap_throw().unchecked_into()
}
