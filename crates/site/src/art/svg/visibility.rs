//! Finds which elements of a drawing can be seen: those that are painted, lie on the page and inside
//! their clips and masks, and are not covered by a solid shape. When in doubt, an element is seen.

use std::cell::Cell;
use std::collections::HashMap;

use resvg::tiny_skia::{self, FillRule, IntSize, Mask, PathBuilder, Rect, Size, Transform};
use resvg::usvg::roxmltree::NodeId;
use resvg::usvg::{self, Group, Image, Node, Paint, Path, Tree};

use super::links::node_of;
use super::plain::Plain;

/// A window is a mask of this many cells each way, which is stretched over a page or a picture.
pub const CELLS: u32 = 256;

/// After this many points of outlines, clips and covers are no longer followed.
const MAX_POINTS: usize = 400_000;
/// After this many, whatever lies on the page is seen.
const MAX_CELLS_READ: usize = 50_000_000;
/// Filling an outline can take the square of its points.
const MAX_POINTS_OF_ONE: usize = 10_000;
/// What a pass over a whole window costs, and one that looks around each cell.
const PASS_POINTS: usize = 40;
const PICTURE_POINTS: usize = 4_000;

/// What can be seen of an element, wherever it is used.
#[derive(Default)]
pub struct Seen {
    /// In its own coordinates. Nothing outside this shows. With none, any of it may.
    pub bounds: Option<Rect>,
    /// For a picture.
    pub window: Option<Mask>,
    /// For a shape.
    pub outline: Option<tiny_skia::Path>,
    /// Whether a gradient or a pattern paints it.
    pub is_shaded: bool,
}

pub fn whole_page() -> Mask {
    let size = IntSize::from_wh(CELLS, CELLS).expect("it has cells");
    Mask::from_vec(vec![u8::MAX; (CELLS * CELLS) as usize], size).expect("it has its size")
}

pub fn nothing() -> Mask {
    Mask::new(CELLS, CELLS).expect("it has cells")
}

/// `tree` is made of `plain`, and `window` is what shows of its `page`.
pub fn find(tree: &Tree, plain: &Plain, page: Size, window: &Mask) -> HashMap<NodeId, Seen> {
    let mut search = Search {
        plain,
        seen: HashMap::new(),
        covered: nothing(),
        points: 0,
        cells_read: Cell::new(0),
    };
    search.children(tree.root(), View::of(page, window));
    search.seen
}

struct Search<'a> {
    plain: &'a Plain,
    seen: HashMap<NodeId, Seen>,
    /// By the solid shapes so far. The search goes from front to back.
    covered: Mask,
    points: usize,
    cells_read: Cell<usize>,
}

#[derive(Clone, Copy)]
struct View<'a> {
    /// To cells.
    transform: Transform,
    window: &'a Mask,
    /// Of the window's open cells.
    bounds: Option<Rect>,
    /// A filter may spread its shapes anywhere in its region, and goes by their size.
    is_filtered: bool,
    /// The nearest element that has an id.
    element: Option<NodeId>,
}

impl<'a> View<'a> {
    fn of(page: Size, window: &'a Mask) -> Self {
        let transform =
            Transform::from_scale(CELLS as f32 / page.width(), CELLS as f32 / page.height());
        View { transform, window, bounds: open_bounds(window), is_filtered: false, element: None }
    }
}

impl Search<'_> {
    /// Returns whether any is seen.
    fn children(&mut self, group: &Group, view: View) -> bool {
        let mut is_seen = false;
        for node in group.children().iter().rev() {
            let view = View { element: node_of(node.id()).or(view.element), ..view };
            is_seen |= match node {
                Node::Group(group) => self.group(group, view),
                Node::Path(path) => self.path(path, view),
                Node::Image(image) => self.image(image, view),
                Node::Text(_) => false,
            };
        }
        is_seen
    }

    fn group(&mut self, group: &Group, view: View) -> bool {
        if group.opacity().get() == 0.0 {
            return false;
        }
        let mut view = View { transform: view.transform.pre_concat(group.transform()), ..view };
        // A layer's shapes cover each other, but may not cover what is behind the layer.
        let covered = group.should_isolate().then(|| self.covered.clone());
        let mut window = None;
        let clip = group.clip_path().map(|clip| (clip.id(), clip.root(), clip.transform()));
        let mask = group.mask().map(|mask| (mask.id(), mask.root(), Transform::identity()));
        for (id, shapes, transform) in clip.into_iter().chain(mask) {
            let mut inside = nothing();
            let transform = view.transform.pre_concat(transform);
            if !self.is_unplaced(node_of(id)) && self.outlines(shapes, transform, &mut inside) {
                let outer = view.window.data();
                let window = window.get_or_insert_with(whole_page).data_mut().iter_mut();
                for ((cell, &inside), &outer) in window.zip(inside.data()).zip(outer) {
                    *cell = if inside > 0 && outer > 0 { *cell } else { 0 };
                }
            }
        }
        if let Some(window) = &window {
            view = View { window, bounds: open_bounds(window), ..view };
        }
        let (page, region) = (whole_page, group.filters_bounding_box());
        let reaches = region.is_some_and(|region| self.shows(region.to_rect(), view));
        let is_seen = if reaches {
            self.covered = nothing();
            let (window, bounds) = (&page(), Rect::from_xywh(0.0, 0.0, CELLS as f32, CELLS as f32));
            self.children(group, View { window, bounds, is_filtered: true, ..view })
                || !group.has_children()
        } else {
            self.children(group, view)
        };
        if let Some(covered) = covered {
            self.covered = covered;
        }
        if let Some(element) = node_of(group.id()).filter(|_| is_seen) {
            self.seen.entry(element).or_default();
        }
        is_seen
    }

    fn path(&mut self, path: &Path, view: View) -> bool {
        let fill = path.fill().filter(|fill| fill.opacity().get() > 0.0);
        let stroke = path.stroke().filter(|stroke| stroke.opacity().get() > 0.0);
        let is_painted = path.is_visible() && (fill.is_some() || stroke.is_some());
        let is_unplaced = self.is_unplaced(view.element);
        let reach = stroke
            .map_or(0.0, |it| it.width().get() * it.miterlimit().get().clamp(1.5, 10.0) / 2.0);
        let bounds = path.data().bounds().outset(reach, reach);
        let is_in_view = is_unplaced || bounds.is_none_or(|bounds| self.shows(bounds, view));
        let is_text = view.element.is_some_and(|element| self.plain.runs.contains_key(&element));
        if !(is_painted && is_in_view || view.is_filtered && !is_text) {
            return false;
        }
        let paints = [fill.map(usvg::Fill::paint), stroke.map(usvg::Stroke::paint)];
        for paint in paints.into_iter().flatten() {
            if let Paint::Pattern(pattern) = paint {
                let covered = std::mem::replace(&mut self.covered, nothing());
                self.children(pattern.root(), View::of(pattern.rect().size(), &whole_page()));
                self.covered = covered;
            }
        }
        let is_dashed = stroke.is_some_and(|stroke| stroke.dasharray().is_some());
        let can_be_cut = !is_unplaced && !view.is_filtered && !is_dashed;
        let own_view = || {
            view.bounds?.outset(1.0, 1.0)?.transform(view.transform.invert()?)?.outset(reach, reach)
        };
        if let Some(element) = view.element {
            let bounds = own_view().filter(|_| can_be_cut);
            let first = || Seen { bounds, outline: Some(path.data().clone()), ..Seen::default() };
            let seen = self.seen.entry(element).or_insert_with(first);
            seen.is_shaded |= paints.into_iter().flatten().any(|it| !matches!(it, Paint::Color(_)));
            seen.bounds = seen.bounds.zip(bounds).and_then(|(old, new)| old.join(&new));
        }
        let solid =
            fill.filter(|it| it.opacity().get() == 1.0 && matches!(it.paint(), Paint::Color(_)));
        if let Some(fill) = solid.filter(|_| !is_unplaced && self.affords(path.data().len())) {
            self.covered.fill_path(path.data(), rule(fill), true, view.transform);
        }
        true
    }

    fn image(&mut self, image: &Image, view: View) -> bool {
        let (size, is_unplaced) = (image.size(), self.is_unplaced(view.element));
        let is_seen = image.is_visible()
            && (is_unplaced || self.shows(size.to_non_zero_rect(0.0, 0.0).to_rect(), view));
        let Some(element) = view.element.filter(|_| is_seen) else { return is_seen };
        let is_followed = !is_unplaced && self.affords(PICTURE_POINTS);
        let mut window =
            self.seen.remove(&element).and_then(|it| it.window).unwrap_or_else(nothing);
        let (width, height) = (size.width() / CELLS as f32, size.height() / CELLS as f32);
        if is_followed {
            for (index, cell) in (0..).zip(window.data_mut()).filter(|(_, cell)| **cell == 0) {
                let (left, top) = ((index % CELLS) as f32 * width, (index / CELLS) as f32 * height);
                let shows =
                    Rect::from_xywh(left, top, width, height).is_none_or(|it| self.shows(it, view));
                *cell = if shows { u8::MAX } else { 0 };
            }
        } else {
            window = whole_page();
        }
        self.seen.insert(element, Seen { window: Some(window), ..Seen::default() });
        true
    }

    /// Whether a cell in or beside `place` is open and uncovered.
    fn shows(&self, place: Rect, view: View) -> bool {
        let Some(place) = place.transform(view.transform) else { return true };
        let side = CELLS as f32;
        if place.right() <= 0.0
            || place.bottom() <= 0.0
            || place.left() >= side
            || place.top() >= side
        {
            return false;
        }
        let cells =
            |from: f32, to: f32| (from - 1.0).max(0.0) as usize..(to + 2.0).min(side) as usize;
        let (rows, columns) =
            (cells(place.top(), place.bottom()), cells(place.left(), place.right()));
        rows.map(|row| row * CELLS as usize).any(|start| {
            let row = start + columns.start..start + columns.end;
            let (window, covered) = (&view.window.data()[row.clone()], &self.covered.data()[row]);
            self.cells_read.update(|count| count.saturating_add(window.len()));
            self.cells_read.get() > MAX_CELLS_READ
                || (0..window.len()).any(|cell| window[cell] > 0 && covered[cell] < u8::MAX)
        })
    }

    /// Fills the shapes of a clip or mask into `inside`. Returns whether that was all of them.
    fn outlines(&mut self, shapes: &Group, transform: Transform, inside: &mut Mask) -> bool {
        let transform = transform.pre_concat(shapes.transform());
        let is_plain = shapes.filters().is_empty() && self.affords(PASS_POINTS * 10);
        is_plain
            && shapes.children().iter().all(|node| match node {
                _ if self.is_unplaced(node_of(node.id())) => false,
                Node::Group(group) => self.outlines(group, transform, inside),
                Node::Path(path) if self.affords(path.data().len()) => {
                    match (path.fill(), path.stroke().and(path.stroke_bounding_box())) {
                        (_, Some(bounds)) => inside.fill_path(
                            &PathBuilder::from_rect(bounds),
                            FillRule::Winding,
                            true,
                            transform,
                        ),
                        (Some(fill), None) => {
                            inside.fill_path(path.data(), rule(fill), true, transform)
                        }
                        (None, None) => {}
                    }
                    true
                }
                _ => false,
            })
    }

    fn is_unplaced(&self, element: Option<NodeId>) -> bool {
        element.is_some_and(|element| self.plain.unplaced.contains(&element))
    }

    fn affords(&mut self, points: usize) -> bool {
        self.points += points + PASS_POINTS;
        points <= MAX_POINTS_OF_ONE && self.points <= MAX_POINTS
    }
}

fn rule(fill: &usvg::Fill) -> FillRule {
    if fill.rule() == usvg::FillRule::EvenOdd { FillRule::EvenOdd } else { FillRule::Winding }
}

fn open_bounds(window: &Mask) -> Option<Rect> {
    let (mut left, mut top, mut right, mut bottom) = (CELLS as usize, CELLS as usize, 0, 0);
    for (y, row) in window.data().chunks(CELLS as usize).enumerate() {
        let is_open = |cell: &u8| *cell > 0;
        if let Some((first, last)) = row.iter().position(is_open).zip(row.iter().rposition(is_open))
        {
            (left, top, right, bottom) = (left.min(first), top.min(y), right.max(last + 1), y + 1);
        }
    }
    Rect::from_ltrb(left as f32, top as f32, right as f32, bottom as f32)
}
