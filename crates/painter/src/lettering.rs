//! Measures and draws a title, from the pen strokes that the display font is made of.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use resvg::tiny_skia::{LineCap, LineJoin, Path, PathBuilder, Stroke, Transform};
use serde::Deserialize;
use svgtypes::{SimplePathSegment, SimplifyingPathParser};

/// The typeface's lengths are hundredths of this.
pub const EM: f32 = 100.0;

static TYPEFACE: LazyLock<Typeface> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../tools/font/glyphs.toml")).expect("the typeface is valid")
});

#[derive(Deserialize)]
struct Typeface {
    pen: f32,
    space: f32,
    digit_width: f32,
    glyphs: BTreeMap<char, Glyph>,
    kerning: BTreeMap<String, f32>,
}

#[derive(Deserialize)]
struct Glyph {
    #[serde(default)]
    path: String,
    #[serde(default)]
    dots: Vec<[f32; 3]>,
    sides: Option<[f32; 2]>,
    pen: Option<f32>,
}

/// One line of text.
pub struct Lettering {
    /// The outlines, if the typeface has every character.
    pub ink: Option<Path>,
    /// A character that it lacks counts as an [`EM`].
    pub width: f32,
}

impl Lettering {
    pub fn new(text: &str) -> Self {
        let (mut ink, mut width, mut is_whole) = (PathBuilder::new(), 0.0, true);
        let mut previous = ' ';
        for character in text.to_ascii_uppercase().chars() {
            width += TYPEFACE.kerning.get(&format!("{previous}{character}")).unwrap_or(&0.0);
            previous = character;
            match TYPEFACE.glyphs.get(&character).and_then(|glyph| glyph.set_at(width)) {
                Some((outline, end)) => {
                    ink.push_path(&outline);
                    width = end;
                }
                None if character == ' ' => width += TYPEFACE.space,
                None => (width, is_whole) = (width + EM, false),
            }
        }
        Self { ink: ink.finish().filter(|_| is_whole), width }
    }
}

impl Glyph {
    /// Its outline when it starts at `start`, and where the next one starts.
    fn set_at(&self, start: f32) -> Option<(Path, f32)> {
        let outline = self.outline()?;
        let bounds = outline.compute_tight_bounds()?;
        let [left, right] =
            self.sides.unwrap_or([(TYPEFACE.digit_width - bounds.width()) / 2.0; 2]);
        let shift = Transform::from_translate(start + left - bounds.left(), 0.0);
        Some((outline.transform(shift)?, start + left + bounds.width() + right))
    }

    fn outline(&self) -> Option<Path> {
        let dots = self.dots.iter().map(|[x, y, size]| (format!("M{x} {y} h.01"), *size));
        let strokes = dots.chain([(self.path.clone(), self.pen.unwrap_or(TYPEFACE.pen))]);
        let mut outline = PathBuilder::new();
        for ink in strokes.filter_map(|(data, pen)| line(&data)?.stroke(&round_pen(pen), 4.0)) {
            outline.push_path(&ink);
        }
        outline.finish()
    }
}

pub fn round_pen(width: f32) -> Stroke {
    Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() }
}

fn line(data: &str) -> Option<Path> {
    let mut line = PathBuilder::new();
    for segment in SimplifyingPathParser::from(data) {
        match segment.ok()? {
            SimplePathSegment::MoveTo { x, y } => line.move_to(x as f32, y as f32),
            SimplePathSegment::LineTo { x, y } => line.line_to(x as f32, y as f32),
            SimplePathSegment::Quadratic { x1, y1, x, y } => {
                line.quad_to(x1 as f32, y1 as f32, x as f32, y as f32)
            }
            SimplePathSegment::CurveTo { x1, y1, x2, y2, x, y } => {
                line.cubic_to(x1 as f32, y1 as f32, x2 as f32, y2 as f32, x as f32, y as f32)
            }
            SimplePathSegment::ClosePath => line.close(),
        }
    }
    line.finish()
}
