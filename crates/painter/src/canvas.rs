//! Copies ready-made sprites at whole pixels. A general renderer takes ten times as long for this.

use resvg::tiny_skia::Pixmap;
use std::ops::Range;

/// Opaque pixels, as rows of red, green and blue.
#[derive(Clone)]
pub struct Canvas {
    pub width: i32,
    pub height: i32,
    pub pixels: Vec<[u8; 3]>,
}

/// A box on a canvas, which may reach past its edges.
pub struct Area(pub Range<i32>, pub Range<i32>);

impl Canvas {
    /// With its top left corner at `[x, y]`.
    pub fn put(&mut self, sprite: &Pixmap, [x, y]: [i32; 2]) {
        let area = Area(x..x + sprite.width() as i32, y..y + sprite.height() as i32);
        self.tile(sprite, area, [x, y], false);
    }

    pub fn put_middle(&mut self, sprite: &Pixmap, [x, y]: [i32; 2]) {
        self.put(sprite, [x - sprite.width() as i32 / 2, y - sprite.height() as i32 / 2]);
    }

    /// Repeats `sprite` over `area`, with one copy's corner at `origin`.
    pub fn tile(
        &mut self,
        sprite: &Pixmap,
        Area(across, down): Area,
        origin: [i32; 2],
        is_flipped: bool,
    ) {
        let (left, right) = (across.start.clamp(0, self.width), across.end.clamp(0, self.width));
        let (width, height) = (sprite.width() as usize, sprite.height() as i32);
        let first_column = (left - origin[0]).rem_euclid(width as i32) as usize;
        for y in down.start.max(0)..down.end.min(self.height) {
            let row = if is_flipped { origin[1] - 1 - y } else { y - origin[1] }.rem_euclid(height);
            let source = &sprite.data().as_chunks().0[row as usize * width..][..width];
            let start = (y * self.width) as usize;
            let line = &mut self.pixels[start + left as usize..start + right.max(left) as usize];
            let (first, rest) = line.split_at_mut(line.len().min(width - first_column));
            blend(first, &source[first_column..]);
            rest.chunks_mut(width).for_each(|part| blend(part, source));
        }
    }
}

/// `source` is premultiplied.
fn blend(line: &mut [[u8; 3]], source: &[[u8; 4]]) {
    for (pixel, &[red, green, blue, alpha]) in line.iter_mut().zip(source) {
        let over =
            |new: u8, old: u8| new + ((u16::from(old) * (256 - u16::from(alpha))) >> 8) as u8;
        match alpha {
            0 => {}
            255 => *pixel = [red, green, blue],
            _ => *pixel = [over(red, pixel[0]), over(green, pixel[1]), over(blue, pixel[2])],
        }
    }
}
