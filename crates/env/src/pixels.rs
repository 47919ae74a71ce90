//! A small grey picture for learning: flat shades, and no scenery.

use wingbeat_sim::{Length, PIXEL, Rect, World, ZoneKind};

/// The picture is a square of this side, from just behind the bird and from the top of the field.
const SIDE: Length = 464 * PIXEL;
const BEHIND: Length = 40 * PIXEL;
/// A bird above the picture still shows this much of itself.
const LEAST_BIRD: Length = 6 * PIXEL;

const FINISH: u8 = 100;
const WALL: u8 = 150;
const BERRY: u8 = 200;
const BIRD: u8 = 255;

/// The observer of pixels.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub struct Pixels {
    pub width: usize,
    pub height: usize,
}

impl Pixels {
    /// Into rows that are all 0.
    pub(crate) fn draw(&self, world: &World, out: &mut [u8]) {
        let (bird, level, ground) = (world.hurtbox(), world.level(), world.rules().ground_line);
        let (left, right) = (bird.left - BEHIND, bird.left - BEHIND + SIDE);
        let mut fill = |area: Rect, shade| {
            self.fill(Rect { left: area.left - left, right: area.right - left, ..area }, shade, out)
        };
        let column = |left, right| Rect { left, top: 0, right, bottom: ground };
        for zone in level.zones() {
            // Each quantity has a third of the height, so that stretches which overlap all show.
            let (third, shade) = air_shade(zone.kind, zone.percent);
            fill(
                Rect {
                    top: ground * third / 3,
                    bottom: ground * (third + 1) / 3,
                    ..column(zone.left, zone.right)
                },
                shade,
            );
        }
        if let Some(line) = level.finish() {
            fill(column(line, line + 12 * PIXEL), FINISH);
        }
        let pipes = (level.first_pipe_past(left)..).map_while(|index| world.pipe(index));
        for gap in pipes.map(|pipe| pipe.gap).take_while(|gap| gap.left < right) {
            fill(Rect { top: 0, bottom: gap.top, ..gap }, WALL);
            fill(Rect { top: gap.bottom, bottom: ground, ..gap }, WALL);
        }
        fill(Rect { left, top: ground, right, bottom: SIDE }, WALL);
        for (place, berry) in level.berries().enumerate() {
            if !world.has_berry(place) {
                fill(berry, BERRY);
            }
        }
        fill(Rect { bottom: bird.bottom.max(LEAST_BIRD), ..bird }, BIRD);
    }

    /// A pixel that is partly covered gets part of the shade, which shows movements of less than one.
    fn fill(&self, area: Rect, shade: u8, out: &mut [u8]) {
        // In 256ths of a pixel.
        let scaled = |length: Length, pixels: usize| {
            (length.clamp(0, SIDE) * 256 * pixels as Length / SIDE) as usize
        };
        let [left, right] = [area.left, area.right].map(|x| scaled(x, self.width));
        let [top, bottom] = [area.top, area.bottom].map(|y| scaled(y, self.height));
        if left >= right || top >= bottom {
            return;
        }
        let cover = |from: usize, to: usize, pixel: usize| {
            (to.min(256 * pixel + 256) - from.max(256 * pixel)) as i32
        };
        let mix = |pixel: &mut u8, share: i32| {
            *pixel =
                (i32::from(*pixel) + (i32::from(shade) - i32::from(*pixel)) * share / 65_536) as u8
        };
        let (first, last) = (left / 256, (right - 1) / 256);
        for y in top / 256..bottom.div_ceil(256) {
            let (row, down) = (&mut out[y * self.width..][..self.width], cover(top, bottom, y));
            mix(&mut row[first], down * cover(left, right, first));
            if first < last {
                mix(&mut row[last], down * cover(left, right, last));
                match down {
                    256 => row[first + 1..last].fill(shade),
                    _ => row[first + 1..last].iter_mut().for_each(|pixel| mix(pixel, down * 256)),
                }
            }
        }
    }
}

/// Its third of the picture, and its shade: 10 to 40 for less, and 50 to 80 for more.
fn air_shade(kind: ZoneKind, percent: u8) -> (Length, u8) {
    let (third, least) = match kind {
        ZoneKind::Light => (0, 10),
        ZoneKind::Heavy => (0, 50),
        ZoneKind::Slow => (1, 10),
        ZoneKind::Fast => (1, 50),
        ZoneKind::Updraught => (2, 10),
        _ => (2, 50),
    };
    (third, least + percent / 5)
}
