//! Finds which elements of a drawing can be seen. It goes from front to back, and marks on a grid
//! what clips, masks and solid shapes hide. When in doubt, an element is seen.

use std::collections::HashMap;

use resvg::tiny_skia::{self, FillRule, Mask, Rect, Size, Transform};
use resvg::usvg::filtra_types::{Input, Primitive};
use resvg::usvg::roxmltree::NodeId;
use resvg::usvg::{self, Group, Image, Node, Paint, Path, Tree};

use super::links::node_of;
use super::plain::Plain;

/// A grid has this many cells each way, and is stretched over a page or a picture.
pub const CELLS: u32 = 256;
/// The value of a cell in which nothing more can be seen.
pub const HIDDEN: u8 = u8::MAX;

/// After this many points of outlines, clips and covers are no longer followed.
const MAX_POINTS: usize = 400_000;
/// After this many, whatever lies on the page is seen.
const MAX_CELLS_READ: usize = 50_000_000;
/// Filling an outline can take the square of its points.
const MAX_POINTS_OF_ONE: usize = 10_000;
/// What a pass over a whole grid costs, and one that looks around each cell.
const PASS_POINTS: usize = 40;
const PICTURE_POINTS: usize = 4_000;

/// Text can't be read through a blur of this share of its line's height.
const UNREADABLE_BLUR: f32 = 1.0 / 6.0;

/// What can be seen of an element, wherever it is used.
#[derive(Default)]
pub struct Seen {
    /// In its own coordinates. Nothing outside this shows. With none, any of it may.
    pub bounds: Option<Rect>,
    /// For a picture, a grid of its hidden cells.
    pub hidden: Option<Mask>,
    /// For a shape.
    pub outline: Option<tiny_skia::Path>,
    /// Whether a gradient or a pattern paints it.
    pub is_shaded: bool,
    /// Whether any use of it lies under a filter that does more than add a shadow.
    pub is_obscured: bool,
    /// Whether any use of it is sharp enough to read.
    pub is_readable: bool,
}

/// A grid in which nothing is hidden.
pub fn open_grid() -> Mask {
    Mask::new(CELLS, CELLS).expect("it has cells")
}

/// `tree` is made of `plain`, and `hidden` is what can't be seen of its `page`.
pub fn find(tree: &Tree, plain: &Plain, page: Size, mut hidden: Mask) -> HashMap<NodeId, Seen> {
    let mut search = Search { plain, seen: HashMap::new(), points: 0, cells_read: 0 };
    search.children(tree.root(), View::of(page, &hidden), &mut hidden);
    search.seen
}

struct Search<'a> {
    plain: &'a Plain,
    seen: HashMap<NodeId, Seen>,
    points: usize,
    cells_read: usize,
}

#[derive(Clone, Copy, Default)]
struct View {
    /// To cells.
    transform: Transform,
    /// Of the cells that the page and the clips leave open.
    bounds: Option<Rect>,
    /// Under a filter, how far that blurs, in cells. A filter may spread its shapes anywhere in its
    /// region, and goes by their size.
    blur: Option<f32>,
    is_obscured: bool,
    /// The nearest element that has an id.
    element: Option<NodeId>,
}

impl View {
    fn of(page: Size, hidden: &Mask) -> Self {
        let transform =
            Transform::from_scale(CELLS as f32 / page.width(), CELLS as f32 / page.height());
        View { transform, bounds: open_bounds(hidden), ..View::default() }
    }
}

impl Search<'_> {
    /// Returns whether any is seen.
    fn children(&mut self, group: &Group, view: View, hidden: &mut Mask) -> bool {
        let mut is_seen = false;
        for node in group.children().iter().rev() {
            let view = View { element: node_of(node.id()).or(view.element), ..view };
            is_seen |= match node {
                // A layer's shapes cover each other, but may not cover what is behind the layer.
                Node::Group(it) if it.should_isolate() => self.group(it, view, &mut hidden.clone()),
                Node::Group(group) => self.group(group, view, hidden),
                Node::Path(path) => self.path(path, view, hidden),
                Node::Image(image) => self.image(image, view, hidden),
                Node::Text(_) => false,
            };
        }
        is_seen
    }

    fn group(&mut self, group: &Group, mut view: View, hidden: &mut Mask) -> bool {
        view.transform = view.transform.pre_concat(group.transform());
        let clip = group.clip_path().map(|clip| (clip.id(), clip.root(), clip.transform()));
        let mask = group.mask().map(|mask| (mask.id(), mask.root(), Transform::identity()));
        for (id, shapes, transform) in clip.into_iter().chain(mask) {
            let (mut inside, transform) = (open_grid(), view.transform.pre_concat(transform));
            if !self.is_unplaced(node_of(id)) && self.outlines(shapes, transform, &mut inside) {
                for (cell, &inside) in hidden.data_mut().iter_mut().zip(inside.data()) {
                    *cell = if inside == 0 { HIDDEN } else { *cell };
                }
                view.bounds = open_bounds(hidden);
            }
        }
        let region = group.filters_bounding_box();
        let is_filtered = region.is_some_and(|region| self.shows(region.to_rect(), view, hidden));
        if is_filtered {
            hidden.clear();
            view.is_obscured |= obscures(group);
            view.blur = Some(view.blur.unwrap_or(0.0) + blur(group) * view.transform.get_scale().1);
        }
        let is_seen = group.opacity().get() > 0.0
            && (self.children(group, view, hidden) || is_filtered && !group.has_children());
        if let Some(element) = node_of(group.id()).filter(|_| is_seen) {
            self.seen.entry(element).or_default();
        }
        is_seen
    }

    fn path(&mut self, path: &Path, view: View, hidden: &mut Mask) -> bool {
        let fill = path.fill().filter(|fill| fill.opacity().get() > 0.0);
        let stroke = path.stroke().filter(|stroke| stroke.opacity().get() > 0.0);
        let is_painted = path.is_visible() && (fill.is_some() || stroke.is_some());
        let (is_unplaced, is_filtered) = (self.is_unplaced(view.element), view.blur.is_some());
        let reach = stroke
            .map_or(0.0, |it| it.width().get() * it.miterlimit().get().clamp(1.5, 10.0) / 2.0);
        let place = path.data().bounds().outset(reach, reach);
        let is_in_view = is_unplaced || place.is_none_or(|place| self.shows(place, view, hidden));
        let is_text = view.element.is_some_and(|element| self.plain.runs.contains_key(&element));
        if !(is_painted && is_in_view || is_filtered && !is_text) {
            return false;
        }
        let paints = [fill.map(usvg::Fill::paint), stroke.map(usvg::Stroke::paint)];
        for paint in paints.into_iter().flatten() {
            if let Paint::Pattern(pattern) = paint {
                let mut tile = open_grid();
                let is_obscured = view.is_obscured;
                let view = View { is_obscured, ..View::of(pattern.rect().size(), &tile) };
                self.children(pattern.root(), view, &mut tile);
            }
        }
        if let Some(element) = view.element {
            let is_dashed = stroke.is_some_and(|stroke| stroke.dasharray().is_some());
            let can_be_cut = !is_unplaced && !is_filtered && !is_dashed;
            let bounds = view.bounds.filter(|_| can_be_cut).and_then(|it| {
                it.outset(1.0, 1.0)?.transform(view.transform.invert()?)?.outset(reach, reach)
            });
            let first = || Seen { bounds, outline: Some(path.data().clone()), ..Seen::default() };
            let seen = self.seen.entry(element).or_insert_with(first);
            let height = path.data().bounds().height() * view.transform.get_scale().1;
            seen.bounds = seen.bounds.zip(bounds).and_then(|(old, new)| old.join(&new));
            seen.is_shaded |= paints.into_iter().flatten().any(|it| !matches!(it, Paint::Color(_)));
            seen.is_obscured |= view.is_obscured;
            seen.is_readable |=
                is_unplaced || view.blur.is_none_or(|blur| blur < height * UNREADABLE_BLUR);
        }
        let solid =
            fill.filter(|it| it.opacity().get() == 1.0 && matches!(it.paint(), Paint::Color(_)));
        if let Some(fill) = solid.filter(|_| !is_unplaced && self.affords(path.data().len())) {
            hidden.fill_path(path.data(), rule(fill), true, view.transform);
        }
        true
    }

    fn image(&mut self, image: &Image, view: View, hidden: &Mask) -> bool {
        let (size, is_unplaced) = (image.size(), self.is_unplaced(view.element));
        let is_seen = image.is_visible()
            && (is_unplaced || self.shows(size.to_non_zero_rect(0.0, 0.0).to_rect(), view, hidden));
        let Some(element) = view.element.filter(|_| is_seen) else { return is_seen };
        let (mut seen, mut own) = (self.seen.remove(&element).unwrap_or_default(), open_grid());
        let (width, height) = (size.width() / CELLS as f32, size.height() / CELLS as f32);
        if !is_unplaced && self.affords(PICTURE_POINTS) {
            for (index, cell) in (0..).zip(own.data_mut()) {
                let (left, top) = ((index % CELLS) as f32 * width, (index / CELLS) as f32 * height);
                let shows = seen.hidden.as_ref().is_some_and(|it| it.data()[index as usize] == 0)
                    || Rect::from_xywh(left, top, width, height)
                        .is_none_or(|it| self.shows(it, view, hidden));
                *cell = if shows { 0 } else { HIDDEN };
            }
        }
        seen.is_obscured |= view.is_obscured;
        self.seen.insert(element, Seen { hidden: Some(own), ..seen });
        true
    }

    /// Whether a cell in or beside `place` is open.
    fn shows(&mut self, place: Rect, view: View, hidden: &Mask) -> bool {
        let Some(place) = place.transform(view.transform) else { return true };
        let side = CELLS as f32;
        let cells =
            |from: f32, to: f32| (from - 1.0).max(0.0) as usize..(to + 2.0).min(side) as usize;
        let columns = cells(place.left(), place.right());
        place.right().min(place.bottom()) > 0.0
            && place.left().max(place.top()) < side
            && cells(place.top(), place.bottom()).any(|row| {
                let row = &hidden.data()[row * CELLS as usize..][columns.clone()];
                self.cells_read = self.cells_read.saturating_add(row.len());
                self.cells_read > MAX_CELLS_READ || row.iter().any(|&cell| cell != HIDDEN)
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
                    if let Some(bounds) = path.stroke().and(path.stroke_bounding_box()) {
                        let outline = tiny_skia::PathBuilder::from_rect(bounds);
                        inside.fill_path(&outline, FillRule::Winding, true, transform);
                    } else if let Some(fill) = path.fill() {
                        inside.fill_path(path.data(), rule(fill), true, transform);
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

/// A shadow's filter ends by putting the group itself together with the shadow.
fn obscures(group: &Group) -> bool {
    group.filters().iter().filter_map(|filter| filter.nodes().last()).any(|last| {
        let joins = matches!(
            last.primitive,
            Primitive::Merge(_)
                | Primitive::Blend(_)
                | Primitive::Composite(_)
                | Primitive::DropShadow(_)
        );
        !(joins && last.inputs.contains(&Input::SourceGraphic))
    })
}

/// How far the last step of a group's filters blurs it.
fn blur(group: &Group) -> f32 {
    match group.filters().last().and_then(|it| it.nodes().last()).map(|step| &step.primitive) {
        Some(Primitive::GaussianBlur(blur)) => blur.std_dev_x.min(blur.std_dev_y),
        _ => 0.0,
    }
}

fn rule(fill: &usvg::Fill) -> FillRule {
    if fill.rule() == usvg::FillRule::EvenOdd { FillRule::EvenOdd } else { FillRule::Winding }
}

fn open_bounds(hidden: &Mask) -> Option<Rect> {
    let (mut left, mut top, mut right, mut bottom) = (CELLS as usize, CELLS as usize, 0, 0);
    for (y, row) in hidden.data().chunks(CELLS as usize).enumerate() {
        let is_open = |cell: &u8| *cell != HIDDEN;
        if let Some((first, last)) = row.iter().position(is_open).zip(row.iter().rposition(is_open))
        {
            (left, top, right, bottom) = (left.min(first), top.min(y), right.max(last + 1), y + 1);
        }
    }
    Rect::from_ltrb(left as f32, top as f32, right as f32, bottom as f32)
}
