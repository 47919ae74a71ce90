//! Draws pixels at another size.

use image::{DynamicImage, RgbaImage};
use resvg::tiny_skia::{FilterQuality, IntSize, Pixmap, PixmapPaint, Rect, Transform};

use crate::art::placement::{area, placement, size_of};
use crate::art::slots::Fit;

/// Draws `image` into `place`, with no pixel of it skipped.
pub fn draw_smooth(image: &Pixmap, canvas: &mut Pixmap, place: Rect, fit: Fit) {
    let fitted = placement(size_of(image), place, fit);
    // A filter reads only neighbouring pixels, so it may halve a picture at most.
    let side = |own: u32, scale: f32| own.min((2.0 * scale * own as f32).ceil() as u32).max(1);
    let small =
        shrunk(image.clone(), side(image.width(), fitted.sx), side(image.height(), fitted.sy));
    let back = placement(size_of(&small), area(size_of(image)), Fit::Fill);
    paint(&small, canvas, fitted.pre_concat(back), FilterQuality::Bilinear);
}

/// Each new pixel is the mean of those that it covers.
pub fn shrunk(image: Pixmap, width: u32, height: u32) -> Pixmap {
    if (width, height) == (image.width(), image.height()) {
        return image;
    }
    pixmap(dynamic(image).thumbnail_exact(width, height))
}

/// The bytes stay as they are, so the result is premultiplied.
pub fn dynamic(image: Pixmap) -> DynamicImage {
    let image = RgbaImage::from_raw(image.width(), image.height(), image.take());
    image.expect("both have four bytes a pixel").into()
}

pub fn pixmap(premultiplied: DynamicImage) -> Pixmap {
    let size = IntSize::from_wh(premultiplied.width(), premultiplied.height());
    let image = size.and_then(|size| Pixmap::from_vec(premultiplied.into_rgba8().into_raw(), size));
    image.expect("a picture has pixels")
}

pub fn paint(image: &Pixmap, canvas: &mut Pixmap, transform: Transform, quality: FilterQuality) {
    let paint = PixmapPaint { quality, ..PixmapPaint::default() };
    canvas.draw_pixmap(0, 0, image.as_ref(), &paint, transform, None);
}
