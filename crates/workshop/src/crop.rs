//! Crops a picture to its slot.

use crate::picture::{self, Encoded};
use crate::pixels;
use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use image::imageops::{self, FilterType};
use image::{ImageBuffer, Rgba};
use resvg::tiny_skia::{
    Color, FillRule, FilterQuality, IntSize, Mask, Paint, PathBuilder, Pixmap, PixmapPaint, Stroke,
    Transform,
};
use std::collections::BTreeMap;
use wingbeat_draft::{Crop, Upload};
use wingbeat_scene::art::{Fit, Slot};
use wingbeat_site::{Medium, Source};

/// Pixels to a field pixel, and the most in all. A theme's art is scaled to no more.
const DENSITY: f32 = 4.0;
const MOST_PIXELS: f32 = 360_000.0;
/// The white rim of a round crop, as a share of its diameter.
const RIM: f32 = 0.06;
/// No larger than this, a drawing is enlarged as squares.
const PIXEL_ART_SIDE: u32 = 64;

/// Remembers the last crop of each slot, and the picture that is being dragged about.
#[derive(Default)]
pub struct Cropper {
    done: BTreeMap<&'static str, (String, Crop, Encoded)>,
    decoded: Option<(String, Crop, Source)>,
}

impl Cropper {
    pub fn crop(&mut self, file: &Upload, bytes: &[u8], crop: Crop, slot: Slot) -> Result<Encoded> {
        if let Some((.., done)) =
            self.done.get(slot.name).filter(|it| it.0 == file.id && it.1 == crop)
        {
            return Ok(done.clone());
        }
        let preparation = Crop { zoom: 0, shift: [0, 0], ..crop };
        let source = match self.decoded.take().filter(|it| it.0 == file.id && it.1 == preparation) {
            Some((.., source)) => source,
            None => prepared(Source::read(bytes)?, crop),
        };
        let done = match source.medium {
            Medium::Svg(_) if crop == Crop::default() && slot.fit == Fit::Whole => {
                ("svg", bytes.into())
            }
            Medium::Svg(size) => ("svg", crop_svg(bytes, size, crop, slot).into()),
            medium => picture::encode(
                &crop_pixels(&source, crop, slot).context("it has no size")?,
                medium,
            )?,
        };
        self.decoded = Some((file.id.clone(), preparation, source));
        self.done.insert(slot.name, (file.id.clone(), crop, done.clone()));
        Ok(done)
    }
}

fn prepared(Source { mut pixels, medium }: Source, crop: Crop) -> Source {
    if crop.is_cleared {
        pixels::clear_background(&mut pixels);
    }
    if crop.is_flipped {
        let width = pixels.width() as usize;
        pixels.pixels_mut().chunks_mut(width).for_each(<[_]>::reverse);
    }
    Source { pixels: pixels::trimmed(&pixels).unwrap_or(pixels), medium }
}

/// Where a picture of this size lies in the box, in field pixels: left, top, width and height. It
/// covers a disc or a tile, and can't be moved so far as to leave a gap, or to get lost.
fn place([width, height]: [f32; 2], crop: Crop, slot: Slot) -> [f32; 4] {
    let sides = [slot.width as f32, slot.height as f32];
    let window = if crop.is_round { [sides[0].min(sides[1]); 2] } else { sides };
    let (across, down) = (window[0] / width, window[1] / height);
    let fitted =
        if crop.is_round || slot.fit == Fit::Fill { across.max(down) } else { across.min(down) };
    let size = [width, height].map(|side| side * fitted * f32::from(crop.zoom) / 100.0);
    let [left, top] = [0, 1].map(|axis| {
        let slack = (size[axis] - window[axis]).abs() / 2.0;
        (sides[axis] - size[axis]) / 2.0 + slack * f32::from(crop.shift[axis]) / 1000.0
    });
    [left, top, size[0], size[1]]
}

fn crop_pixels(Source { pixels, medium }: &Source, crop: Crop, slot: Slot) -> Option<Pixmap> {
    let (width, height) = (slot.width as f32, slot.height as f32);
    let density = (MOST_PIXELS / (width * height)).sqrt().min(DENSITY);
    let mut canvas = Pixmap::new((width * density) as u32, (height * density) as u32)?;
    let own = [pixels.width() as f32, pixels.height() as f32];
    let [left, top, wide, tall] = place(own, crop, slot).map(|length| length * density);
    let is_pixel_art =
        *medium == Medium::Drawing && pixels.width().max(pixels.height()) <= PIXEL_ART_SIDE;
    let quality = if is_pixel_art { FilterQuality::Nearest } else { FilterQuality::Bilinear };
    let pixels = shrunk(pixels, wide, tall)?;
    let (across, down) = (wide / pixels.width() as f32, tall / pixels.height() as f32);
    let transform = Transform::from_row(across, 0.0, 0.0, down, left, top);
    let paint = PixmapPaint { quality, ..PixmapPaint::default() };
    canvas.draw_pixmap(0, 0, pixels.as_ref(), &paint, transform, None);
    if crop.is_round {
        let [x, y, radius, rim] = disc(slot).map(|length| length * density);
        let circle = PathBuilder::from_circle(x, y, radius)?;
        let mut mask = Mask::new(canvas.width(), canvas.height())?;
        mask.fill_path(&circle, FillRule::Winding, true, Transform::identity());
        canvas.apply_mask(&mask);
        let mut white = Paint::default();
        white.set_color(Color::WHITE);
        let stroke = Stroke { width: rim, ..Stroke::default() };
        canvas.stroke_path(&circle, &white, &stroke, Transform::identity(), None);
    }
    Some(canvas)
}

/// No larger than this. Drawing it smaller straight away would skip pixels.
fn shrunk(pixels: &Pixmap, width: f32, height: f32) -> Option<Pixmap> {
    let side = |wanted: f32, own| (wanted.ceil() as u32).clamp(1, own);
    let (width, height) = (side(width, pixels.width()), side(height, pixels.height()));
    let image =
        ImageBuffer::<Rgba<u8>, _>::from_raw(pixels.width(), pixels.height(), pixels.data())?;
    let smaller = imageops::resize(&image, width, height, FilterType::Triangle);
    Pixmap::from_vec(smaller.into_raw(), IntSize::from_wh(width, height)?)
}

/// It stays a drawing, inside another whose `viewBox` is the part that shows. The site's builder
/// takes the rest out.
fn crop_svg(bytes: &[u8], size: [f32; 2], crop: Crop, slot: Slot) -> String {
    let ([left, top, width, height], [x, y, radius, rim]) = (place(size, crop, slot), disc(slot));
    let (left, scale) = if crop.is_flipped { (-left - width, -1) } else { (left, 1) };
    let mut content = format!(
        "<image x='{left}' y='{top}' width='{width}' height='{height}' transform='scale({scale} 1)' \
         href='data:image/svg+xml;base64,{}'/>",
        BASE64_STANDARD.encode(bytes)
    );
    if crop.is_round {
        let circle = format!("circle cx='{x}' cy='{y}' r='{radius}'");
        content = format!(
            "<clipPath id='disc'><{circle}/></clipPath><g clip-path='url(#disc)'>{content}</g>\
             <{circle} fill='none' stroke='#fff' stroke-width='{rim}'/>"
        );
    }
    let Slot { width, height, .. } = slot;
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {width} {height}'>{content}</svg>"
    )
}

/// The middle of a round crop, the radius of its rim, and that rim's width.
fn disc(slot: Slot) -> [f32; 4] {
    let diameter = slot.width.min(slot.height) as f32;
    [
        slot.width as f32 / 2.0,
        slot.height as f32 / 2.0,
        diameter * (1.0 - RIM) / 2.0,
        diameter * RIM,
    ]
}
