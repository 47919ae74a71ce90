//! What is found in, and done to, a picture's pixels.

use resvg::tiny_skia::{IntRect, Pixmap, PremultipliedColorU8};
use std::cmp::Reverse;
use wingbeat_scene::Colour;

/// A pixel that is this near to the background's colour is background, and one twice as far is not.
const NEAR: u8 = 28;
const FEWEST_LETTERS: usize = 3;
const MOST_SWATCHES: usize = 5;
/// Two swatches differ by more than this.
const ALIKE: u8 = 48;

/// The colour of nearly all of its edge, if it has one.
pub fn plain_background(image: &Pixmap) -> Option<Colour> {
    let edge = Vec::from_iter(edge(image).map(|place| image.pixels()[place]));
    prevailing(&edge, NEAR, 90)
}

/// The main colour, if at least `percent` of the pixels are within `distance` of it.
fn prevailing(pixels: &[PremultipliedColorU8], distance: u8, percent: usize) -> Option<Colour> {
    let main = *swatches(pixels).first()?;
    let alike =
        pixels.iter().filter(|it| it.is_opaque() && colour(**it).distance(main) <= distance);
    (alike.count() * 100 >= pixels.len() * percent).then_some(main)
}

/// Does nothing, and returns `false`, if it would leave nothing.
pub fn clear_background(image: &mut Pixmap) -> bool {
    let mut cleared = image.clone();
    let around = Vec::from_iter(edge(image));
    let on_edge = Vec::from_iter(around.iter().map(|&place| image.pixels()[place]));
    if let Some(&background) = swatches(&on_edge).first() {
        flood(&mut cleared, around, background);
        let letters = within_letters(&cleared, background);
        flood(&mut cleared, letters, background);
    }
    trimmed(&cleared).map(|_| *image = cleared).is_some()
}

/// The places of the holes in a wordmark: a row of shapes, of which those in one colour are letters.
fn within_letters(image: &Pixmap, background: Colour) -> Vec<usize> {
    let (width, pixels) = (image.width() as usize, image.pixels());
    let column = |x| (x..pixels.len()).step_by(width).filter(|&place| pixels[place].is_opaque());
    let columns = Vec::from_iter((0..width).map(|x| Vec::from_iter(column(x))));
    let shapes = columns.split(Vec::is_empty).filter(|shape| !shape.is_empty());
    let shapes = Vec::from_iter(shapes.map(<[_]>::concat));
    if shapes.len() < FEWEST_LETTERS {
        return Vec::new();
    }
    let is_hole = |place: &usize| colour(pixels[*place]).distance(background) <= NEAR;
    let is_letter = |shape: &Vec<usize>| {
        let ink = shape.iter().filter(|place| !is_hole(place)).map(|&place| pixels[place]);
        prevailing(&Vec::from_iter(ink), ALIKE, 75).is_some()
    };
    shapes.into_iter().filter(is_letter).flatten().filter(is_hole).collect()
}

/// Only what can be reached from the places `ahead`, so that the white of an eye stays.
fn flood(image: &mut Pixmap, mut ahead: Vec<usize>, background: Colour) {
    let (width, pixels) = (image.width() as usize, image.pixels_mut());
    let mut is_seen = vec![false; pixels.len()];
    while let Some(place) = ahead.pop() {
        if std::mem::replace(&mut is_seen[place], true) {
            continue;
        }
        let pixel = &mut pixels[place];
        let distance = if pixel.alpha() == 0 { 0 } else { colour(*pixel).distance(background) };
        *pixel = faded(*pixel, distance.clamp(NEAR, 2 * NEAR) - NEAR);
        if distance <= NEAR {
            let beside = [place.wrapping_sub(1), place + 1]
                .into_iter()
                .filter(|it| it / width == place / width);
            let neighbours = beside.chain([place.wrapping_sub(width), place + width]);
            ahead.extend(neighbours.filter(|&it| is_seen.get(it) == Some(&false)));
        }
    }
}

/// Without its clear margins.
pub fn trimmed(image: &Pixmap) -> Option<Pixmap> {
    let (width, mut bounds) = (image.width() as usize, [i32::MAX, i32::MAX, 0, 0]);
    for (place, _) in image.pixels().iter().enumerate().filter(|(_, pixel)| pixel.alpha() > 16) {
        let ([left, top, right, bottom], x, y) =
            (bounds, (place % width) as i32, (place / width) as i32);
        bounds = [left.min(x), top.min(y), right.max(x + 1), bottom.max(y + 1)];
    }
    let [left, top, right, bottom] = bounds;
    image.clone_rect(IntRect::from_ltrb(left, top, right, bottom)?)
}

/// The main colours, the most frequent first. Each is a pixel's own, so a brand's comes out exactly.
pub fn swatches(pixels: &[PremultipliedColorU8]) -> Vec<Colour> {
    let samples = pixels.iter().step_by((pixels.len() / 20_000) | 1).filter(|it| it.is_opaque());
    let mut left = Vec::from_iter(samples.map(|&pixel| colour(pixel)));
    left.sort_by_key(|colour| colour.0);
    // The commonest colour that is left stands for all those like it.
    let mut found = Vec::new();
    while let Some(&[swatch, ..]) = left.chunk_by(Colour::eq).max_by_key(|same| same.len()) {
        let count = left.extract_if(.., |colour| colour.distance(swatch) <= ALIKE).count();
        found.push((swatch, count));
    }
    found.sort_by_key(|&(_, count)| Reverse(count));
    // The smoothed edges between colours are no colours of the picture.
    let least = found.first().map_or(0, |(_, count)| count / 60);
    found.retain(|&(_, count)| count > least);
    found.into_iter().map(|(swatch, _)| swatch).take(MOST_SWATCHES).collect()
}

fn edge(image: &Pixmap) -> impl Iterator<Item = usize> + use<> {
    let (width, height) = (image.width() as usize, image.height() as usize);
    let rows = (0..width).flat_map(move |x| [x, (height - 1) * width + x]);
    rows.chain((0..height).flat_map(move |y| [y * width, y * width + width - 1]))
}

fn colour(pixel: PremultipliedColorU8) -> Colour {
    let pixel = pixel.demultiply();
    Colour([pixel.red(), pixel.green(), pixel.blue()])
}

/// With `share` parts in [`NEAR`] of it left.
fn faded(pixel: PremultipliedColorU8, share: u8) -> PremultipliedColorU8 {
    let levels = [pixel.red(), pixel.green(), pixel.blue(), pixel.alpha()];
    let [red, green, blue, alpha] =
        levels.map(|level| (level as u16 * share as u16 / NEAR as u16) as u8);
    PremultipliedColorU8::from_rgba(red, green, blue, alpha).unwrap_or(pixel)
}
