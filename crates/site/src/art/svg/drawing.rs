//! Draws an SVG without a browser, for icons and the link preview.

use std::collections::BTreeSet;

use resvg::tiny_skia::{Color, Pixmap, Rect, Size, Transform};
use resvg::usvg::filtra_types::Primitive;
use resvg::usvg::{Group, ImageKind, Node, Paint, Path, Tree};

use super::values::{self, Properties};
use crate::art::placement::{area, canvas, placement, size_of};
use crate::art::raster::draw_smooth;
use crate::art::slots::Fit;

/// The renderer can't be interrupted, so this is all that it may paint for an icon: about a second's
/// worth. A heavy drawing is drawn smaller and then enlarged.
const MAX_PIXELS: f32 = 40e6;
/// Below this many pixels across, it is not drawn at all.
const MIN_SIDE: f32 = 40.0;

/// An SVG as a browser understands it.
#[derive(Clone)]
pub struct Drawing {
    /// Its size is the page's, in CSS pixels.
    pub(super) tree: Tree,
    pub(super) root: Properties,
    background: Color,
    /// What only a browser can show, in words for a warning.
    pub left_out: BTreeSet<&'static str>,
    /// Whether a filter lies over something that it may be there to hide.
    pub(super) has_obscured_detail: bool,
}

impl Drawing {
    pub(super) fn new(
        tree: Tree,
        root: Properties,
        mut left_out: BTreeSet<&'static str>,
        has_obscured_detail: bool,
    ) -> Self {
        let written = root.get("background-color").or(root.get("background"));
        let colour = written.and_then(|value| values::colour(value));
        let is_image = colour.is_none() && written.is_some_and(|value| value.contains('('));
        if is_image || root.contains_key("background-image") {
            left_out.insert("CSS background");
        }
        let background = colour.map_or(Color::TRANSPARENT, |it| {
            Color::from_rgba8(it.red, it.green, it.blue, it.alpha)
        });
        Self { tree, root, background, left_out, has_obscured_detail }
    }

    pub fn size(&self) -> [f32; 2] {
        [self.tree.size().width(), self.tree.size().height()]
    }

    pub fn is_too_heavy(&self) -> bool {
        self.largest_side(1.0) < MIN_SIDE
    }

    /// Draws the page into `place` of a clear canvas, unless it is too heavy for a `share` of an
    /// icon's limit.
    pub fn draw(&self, onto: &mut Pixmap, place: Rect, fit: Fit, share: f32) {
        match self.pixels(place, fit, share) {
            Some(page) if size_of(&page) == size_of(onto) => *onto = page,
            Some(page) => draw_smooth(&page, onto, place, fit),
            None => {}
        }
    }

    fn pixels(&self, place: Rect, fit: Fit, share: f32) -> Option<Pixmap> {
        let size = self.tree.size();
        let largest = Some(self.largest_side(share)).filter(|&side| side >= MIN_SIDE)?;
        let fitted = placement(size, place, fit);
        let (width, height) = (size.width() * fitted.sx, size.height() * fitted.sy);
        let scale = (largest / (width * height).sqrt()).min(1.0);
        let mut page = canvas(width * scale, height * scale);
        page.fill(self.background);
        let transform = placement(size, area(size_of(&page)), Fit::Fill);
        resvg::render(&self.tree, transform, &mut page.as_mut());
        Some(page)
    }

    /// Pixels to publish in its place, so that nobody can take a blur off what it hides. There are
    /// none unless the renderer can draw all of it at full size.
    pub(super) fn flattened(&self, place: Size, fit: Fit) -> Option<Pixmap> {
        let is_light = || self.largest_side(1.0).powi(2) >= place.width() * place.height();
        let is_wanted = self.has_obscured_detail && self.left_out.is_empty() && is_light();
        is_wanted.then(|| self.pixels(area(place), fit, 1.0))?
    }

    fn largest_side(&self, share: f32) -> f32 {
        let [width, height] = self.size();
        let coats = coats(self.tree.root(), Transform::from_scale(1.0 / width, 1.0 / height));
        if coats.is_nan() { 0.0 } else { (MAX_PIXELS * share / coats.max(1.0)).sqrt() }
    }
}

/// How many times the renderer paints the whole page for this group. `transform` makes the page a
/// square of side 1.
fn coats(group: &Group, transform: Transform) -> f32 {
    let transform = transform.pre_concat(group.transform());
    let steps = group.filters().iter().flat_map(|filter| filter.nodes()).map(|step| {
        match &step.primitive {
            Primitive::Turbulence(noise) => 2.0 + noise.num_octaves.max(0) as f32,
            Primitive::ConvolveMatrix(matrix) => 2.0 + matrix.kernel.len() as f32,
            Primitive::Image(content) => 2.0 + coats(content, transform),
            _ => 2.0 + step.inputs.len() as f32,
        }
    });
    // A layer may reach two pages past each side.
    let layer = group.layer_bounding_box().filter(|_| group.should_isolate());
    let mut sum = layer.map_or(0.0, |it| share(it.to_rect(), transform).min(25.0))
        * (2.0 + steps.sum::<f32>());
    let clips =
        std::iter::successors(group.clip_path(), |clip| clip.clip_path()).map(|it| it.root());
    let masks = std::iter::successors(group.mask(), |mask| mask.mask()).map(|it| it.root());
    sum += clips.chain(masks).map(|shapes| coats(shapes, transform)).sum::<f32>();
    for node in group.children() {
        sum += match node {
            Node::Group(group) => coats(group, transform),
            Node::Path(path) => coats_of_path(path, transform),
            Node::Image(image) => match image.kind() {
                ImageKind::SVG(tree) => 2.0 + coats(tree.root(), transform),
                // It is decoded each time that it is drawn.
                _ => 5.0 + image.size().width() * image.size().height() / 20_000.0,
            },
            Node::Text(_) => 0.0,
        };
    }
    sum
}

fn coats_of_path(path: &Path, transform: Transform) -> f32 {
    let length: f32 = path.data().points().windows(2).map(|ends| ends[0].distance(ends[1])).sum();
    let dashes = path
        .stroke()
        .and_then(|it| it.dasharray())
        .map_or(0.0, |it| length / it.iter().sum::<f32>());
    // Each edge may cross each other.
    let edges = dashes / 10.0 + (length * transform.get_scale().1 / 200.0).powi(2);
    let area = share(path.data().bounds(), transform).min(1.0);
    let paints = [path.fill().map(|it| it.paint()), path.stroke().map(|it| it.paint())];
    let paint = |paint: &Paint| match paint {
        Paint::Color(_) => area / 10.0,
        // A whole tile is drawn, however little of it shows.
        Paint::Pattern(tile) => {
            let transform = transform.pre_concat(tile.transform());
            5.0 * area + share(tile.rect().to_rect(), transform) + coats(tile.root(), transform)
        }
        _ => area,
    };
    edges + paints.into_iter().flatten().map(paint).sum::<f32>()
}

fn share(place: Rect, transform: Transform) -> f32 {
    place.transform(transform).map_or(f32::MAX, |place| place.width() * place.height())
}
