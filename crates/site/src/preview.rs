//! The picture that chat apps show beside a link: a moment of the game, in the theme's art.

use anyhow::{Context, Result};
use resvg::tiny_skia::{
    FillRule, FilterQuality, GradientStop, LinearGradient, Paint, Pixmap, PixmapPaint, Rect,
    SpreadMode, Transform,
};
use wingbeat_scene::art::{BANDS, GROUND, GROUND_LINE_DEPTH, LOGO, PIPE, PIPE_RIM, Slot, slot};

use crate::Theme;
use crate::theme::paint;
use wingbeat_painter::{EM, Lettering, round_pen};

pub const WIDTH: i32 = 1200;
pub const HEIGHT: i32 = 630;

/// The picture's pixels in one field pixel. The other lengths are the picture's.
const ZOOM: f64 = 1.6;
const GROUND_LINE: i32 = 560;
const CLOUDS_TOP: i32 = 10;
const SUN_CORNER: (i32, i32) = (640, 210);
const BIRD_MIDDLE: (f32, f32) = (450.0, 360.0);
const BIRD_WIDTH: f32 = 250.0;
/// Each pipe's left edge, and the top of its gap.
const PIPES: [(i32, i32); 2] = [(850, 190), (1130, 110)];
const GAP: i32 = 220;
const LOGO_CORNER: (i32, i32) = (170, 20);
const TITLE_MIDDLE: (f32, f32) = (425.0, 135.0);
const TITLE_WIDTH: f32 = 740.0;
/// A title that would be smaller is left to the text beside the picture.
const TITLE_SIZES: (f32, f32) = (48.0, 150.0);

/// Returns a PNG. `portrait` is the bird, as the icons have it.
pub fn draw(theme: &Theme, portrait: &Pixmap) -> Result<Vec<u8>> {
    let canvas = Pixmap::new(WIDTH as u32, HEIGHT as u32).context("the preview has no size")?;
    let mut preview = Preview { canvas, theme };
    preview.sky().context("can't draw the preview's sky")?;
    preview.landscape();
    preview.pipes();
    preview.band(GROUND, GROUND_LINE - zoomed(GROUND_LINE_DEPTH));
    preview.bird(portrait);
    if theme.art.contains_key(LOGO.name) {
        preview.logo()
    } else {
        preview.title()
    }
    Ok(preview.canvas.encode_png()?)
}

struct Preview<'a> {
    canvas: Pixmap,
    theme: &'a Theme,
}

impl Preview<'_> {
    fn sky(&mut self) -> Option<()> {
        let hills = (GROUND_LINE - zoomed(BANDS[1].0.height) / 2) as f32;
        let stops = [(0.0, "day-top"), (0.62, "day-middle"), (1.0, "day-horizon")]
            .map(|(place, name)| GradientStop::new(place, paint(self.theme.colours[name])));
        let (top, bottom) = ((0.0, 0.0).into(), (0.0, hills).into());
        let shader =
            LinearGradient::new(top, bottom, stops.into(), SpreadMode::Pad, Transform::identity())?;
        let sky = Rect::from_xywh(0.0, 0.0, WIDTH as f32, GROUND_LINE as f32)?;
        self.canvas.fill(paint(self.theme.colours["soil"]));
        self.canvas.fill_rect(sky, &Paint { shader, ..Paint::default() }, <_>::default(), None);
        Some(())
    }

    fn landscape(&mut self) {
        let sun = self.piece(slot("sun").expect("there is a sun"));
        self.put(&sun, SUN_CORNER, Transform::identity());
        let [(clouds, _), hills @ ..] = BANDS;
        self.band(clouds, CLOUDS_TOP);
        for (slot, _) in hills {
            self.band(slot, GROUND_LINE - zoomed(slot.height));
        }
    }

    fn band(&mut self, slot: Slot, top: i32) {
        let tile = self.piece(slot);
        for left in (0..WIDTH).step_by(tile.width() as usize) {
            self.put(&tile, (left, top), Transform::identity());
        }
    }

    fn pipes(&mut self) {
        let (body, rim) = (self.piece(PIPE), self.piece(PIPE_RIM));
        for (left, gap_top) in PIPES {
            for (mouth, direction, length) in
                [(gap_top, -1.0, gap_top), (gap_top + GAP, 1.0, GROUND_LINE - gap_top - GAP)]
            {
                let away = Transform::from_row(1.0, 0.0, 0.0, direction, 0.0, mouth as f32);
                for top in (rim.height() as i32 / 2..length).step_by(body.height() as usize) {
                    self.put(&body, (left, top), away);
                }
                self.put(&rim, (left, 0), away);
            }
        }
    }

    fn bird(&mut self, portrait: &Pixmap) {
        let (side, (x, y)) = (portrait.width() as f32, BIRD_MIDDLE);
        let climbing = Transform::from_translate(x, y)
            .pre_rotate(-14.0)
            .pre_scale(BIRD_WIDTH / side, BIRD_WIDTH / side)
            .pre_translate(-side / 2.0, -side / 2.0);
        let paint = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
        self.canvas.draw_pixmap(0, 0, portrait.as_ref(), &paint, climbing, None);
    }

    fn logo(&mut self) {
        let logo = self.piece(LOGO);
        self.put(&logo, LOGO_CORNER, Transform::identity());
    }

    /// As on the title screen: tilted, with an outline that is thicker below.
    fn title(&mut self) {
        let Lettering { ink, width } = Lettering::new(&self.theme.title);
        let size = (TITLE_WIDTH / width * EM).min(TITLE_SIZES.1);
        let Some(ink) = ink.filter(|_| size >= TITLE_SIZES.0) else { return };
        let place = Transform::from_translate(TITLE_MIDDLE.0, TITLE_MIDDLE.1)
            .pre_rotate(-3.0)
            .pre_scale(size / EM, size / EM)
            .pre_translate(-width / 2.0, -ink.bounds().height() / 2.0);
        let mut pen = Paint::default();
        pen.set_color(paint(self.theme.colours["deep"]));
        for drop in [0.0, 6.0] {
            let place = place.pre_translate(0.0, drop);
            self.canvas.stroke_path(&ink, &pen, &round_pen(11.0), place, None);
        }
        pen.set_color(paint(self.theme.colours["glow"]));
        self.canvas.fill_path(&ink, &pen, FillRule::Winding, place, None);
    }

    fn piece(&self, slot: Slot) -> Pixmap {
        let (width, height) = (zoomed(slot.width) as f32, zoomed(slot.height) as f32);
        self.theme.art[slot.name].sketch(width, height, slot.fit)
    }

    fn put(&mut self, piece: &Pixmap, (left, top): (i32, i32), transform: Transform) {
        let paint = PixmapPaint::default();
        self.canvas.draw_pixmap(left, top, piece.as_ref(), &paint, transform, None);
    }
}

fn zoomed(length: f64) -> i32 {
    (length * ZOOM).round() as i32
}
