//! Takes the unseen part off a shape or a picture that is partly seen.

use anyhow::Result;
use resvg::tiny_skia::{Mask, Path, PathSegment, Point, Rect};

use super::visibility::{CELLS, HIDDEN};
use crate::art::raster::Raster;

/// Fewer segments than this say nothing, and cutting them would only make the text longer.
const MIN_SEGMENTS_CUT: usize = 3;

/// Its letter and its points.
type Command = (char, Vec<Point>);

/// A value for the attribute `d` or `points` that looks the same inside `bounds`, or nothing if there
/// is little to cut. Each stretch that stays beyond one side becomes a straight line, and a whole
/// figure there is left out.
pub fn outline(attribute: &str, path: &Path, bounds: Rect) -> Option<String> {
    // A bit for each side that the point lies beyond.
    let sides = |point: &Point| {
        let beyond = [
            point.x < bounds.left(),
            point.x > bounds.right(),
            point.y < bounds.top(),
            point.y > bounds.bottom(),
        ];
        beyond.into_iter().fold(0_u8, |sides, is_beyond| sides << 1 | u8::from(is_beyond))
    };
    // Each figure's commands, and the sides that all its points lie beyond.
    let mut figures: Vec<(Vec<Command>, u8)> = Vec::new();
    let (mut pen, mut stretch) = (Point::zero(), 0);
    for segment in path.segments() {
        let (command, points) = match segment {
            PathSegment::MoveTo(to) => ('M', vec![to]),
            PathSegment::LineTo(to) => ('L', vec![to]),
            PathSegment::QuadTo(by, to) => ('Q', vec![by, to]),
            PathSegment::CubicTo(first, second, to) => ('C', vec![first, second, to]),
            PathSegment::Close => ('Z', vec![]),
        };
        if command == 'M' {
            figures.push((Vec::new(), u8::MAX));
        }
        let (commands, shared) = figures.last_mut()?;
        let of_points = points.iter().map(sides).fold(u8::MAX, |all, own| all & own);
        let beyond = if matches!(command, 'M' | 'Z') { 0 } else { of_points & sides(&pen) };
        (*shared, pen) = (*shared & of_points, points.last().copied().unwrap_or(pen));
        if beyond & stretch != 0 {
            commands.pop();
            stretch &= beyond;
        } else {
            stretch = beyond;
        }
        commands.push(if beyond == 0 { (command, points) } else { ('L', vec![pen]) });
    }
    let kept =
        figures.into_iter().filter(|(_, shared)| *shared == 0).flat_map(|(commands, _)| commands);
    let kept = Vec::from_iter(kept.map(|(command, points)| {
        let numbers = Vec::from_iter(points.iter().map(|point| format!("{} {}", point.x, point.y)));
        format!("{}{}", if attribute == "d" { command } else { ' ' }, numbers.join(" "))
    }));
    (kept.len() + MIN_SEGMENTS_CUT <= path.len()).then(|| kept.concat())
}

/// A data URL of the picture, in one plain colour wherever it is `hidden`. `file_bytes` is the
/// size that it came in.
pub fn raster(raster: &Raster, hidden: &Mask, file_bytes: usize) -> Result<String> {
    let mut raster = raster.clone();
    let [width, height] = [raster.pixels.width(), raster.pixels.height()].map(|side| side as usize);
    let cells = CELLS as usize;
    // Smoothing reads the pixels beside those that show.
    let span = |cell: usize, side: usize| {
        (cell * side / cells).saturating_sub(1)
            ..((cell + 1) * side).div_ceil(cells).saturating_add(1).min(side)
    };
    if hidden.data().contains(&HIDDEN) {
        let (old, _) = raster.pixels.data().as_chunks::<4>();
        let open = (0..cells * cells).filter(|&cell| hidden.data()[cell] != HIDDEN);
        let spans = Vec::from_iter(
            open.map(|cell| (span(cell % cells, width), span(cell / cells, height))),
        );
        // A colour from the seen part leaves no dark edge where a filter blurs the picture.
        let plain =
            spans.first().map_or([0; 4], |(across, down)| old[down.start * width + across.start]);
        let mut new = vec![plain; old.len()];
        for (across, down) in spans {
            for row in down.map(|y| y * width + across.start..y * width + across.end) {
                new[row.clone()].copy_from_slice(&old[row]);
            }
        }
        raster.pixels.data_mut().copy_from_slice(new.as_flattened());
    }
    raster.to_embed(file_bytes)
}
