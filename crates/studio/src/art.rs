//! The Art tab: which picture is chosen, and how it is cropped.

use crate::course;
use crate::history::History;
use crate::tab::Tile;
use wingbeat_draft::{Crop, Draft};
use wingbeat_scene::art::{BIRD, BIRD_BOX_WIDTH, LOGO, PIPE, Slot, slot, slots};
use wingbeat_shell::event::Cue;
use wingbeat_sim::{PIXEL, Rules};

/// In percent.
const ZOOM: [i32; 2] = [50, 400];
const MOST_SHIFT: i32 = 1000;

#[derive(Clone, Debug)]
pub enum ArtAction {
    /// With a tile's key.
    Choose(String),
    Zoom(i32),
    /// Along this axis.
    Shift(usize, i32),
    /// At this point, in thousandths of the frame.
    Grab([i32; 2]),
    Drag([i32; 2]),
    Flip,
    Round,
    Clear,
    Remove,
}

pub struct ArtView {
    pub tiles: Vec<Tile>,
    pub slot: Slot,
    /// For a bird, the shares of the frame's width and height that can crash.
    pub hurtbox: Option<[f64; 2]>,
    /// The name of the maker's own picture, and its crop.
    pub own: Option<(String, Crop)>,
    pub can_clear: bool,
}

pub(crate) struct ArtTab {
    pub slot: Slot,
    /// Where a drag began, and the shift then.
    drag_start: ([i32; 2], [i16; 2]),
}

/// The two that everyone wants come first.
fn tiles() -> impl Iterator<Item = Slot> {
    [BIRD, LOGO].into_iter().chain(slots().filter(|slot| ![BIRD, LOGO].contains(slot)))
}

impl ArtTab {
    pub fn new(key: &str) -> ArtTab {
        ArtTab { slot: slot(key).unwrap_or(BIRD), drag_start: Default::default() }
    }

    /// The screen of the game that has the chosen picture.
    pub fn preview_screen(&self) -> Cue {
        // The title screen has pipes of its own.
        let name = Some(self.slot.name).filter(|name| !name.starts_with(PIPE.name));
        name.and_then(course::sample_with).unwrap_or(Cue::Title)
    }

    pub fn act(&mut self, action: ArtAction, history: &mut History) {
        let shift = |value: i32| value.clamp(-MOST_SHIFT, MOST_SHIFT) as i16;
        let name = self.slot.name;
        let mut crop = history.draft().art.get(name).and_then(|art| art.crop).unwrap_or_default();
        match action {
            ArtAction::Choose(key) => {
                self.slot = slot(&key).unwrap_or(self.slot);
                return history.release();
            }
            ArtAction::Remove => return history.edit(|draft| drop(draft.art.remove(name))),
            ArtAction::Grab(point) => return self.drag_start = (point, crop.shift),
            ArtAction::Drag(point) => {
                // The further it overhangs the frame, the less of its range a finger's width is.
                let ((start, before), overhang) =
                    (self.drag_start, (i32::from(crop.zoom) - 100).abs().max(40));
                crop.shift = [0, 1].map(|it| {
                    shift(i32::from(before[it]) + (point[it] - start[it]) * 200 / overhang)
                });
            }
            ArtAction::Zoom(percent) => crop.zoom = percent.clamp(ZOOM[0], ZOOM[1]) as u16,
            ArtAction::Shift(axis, value) => crop.shift[axis] = shift(value),
            ArtAction::Flip => crop.is_flipped ^= true,
            ArtAction::Round => crop.is_round ^= true,
            ArtAction::Clear => crop.is_cleared ^= true,
        }
        let change = |draft: &mut Draft| {
            draft.art.entry(name.into()).and_modify(|art| art.crop = Some(crop));
        };
        match action {
            ArtAction::Flip | ArtAction::Round | ArtAction::Clear => history.edit(change),
            _ => history.adjust(change),
        }
    }

    pub fn view(&self, draft: &Draft) -> ArtView {
        let (slot, own) = (self.slot, draft.art.get(self.slot.name));
        let tile = |it: Slot| Tile {
            key: it.name,
            is_chosen: it == slot,
            is_own: draft.art.contains_key(it.name),
        };
        ArtView {
            tiles: tiles().map(tile).collect(),
            slot,
            hurtbox: slot.name.starts_with(BIRD.name).then(|| hurtbox(draft.ruleset.rules())),
            own: own.map(|art| (art.file.name.clone(), art.crop.unwrap_or_default())),
            can_clear: own.is_some_and(|art| !art.file.is_svg()),
        }
    }
}

fn hurtbox(rules: &Rules) -> [f64; 2] {
    let scale = (rules.bird_width / PIXEL) as f64 / BIRD_BOX_WIDTH;
    let share = |length: i64, side: f64| (length / PIXEL) as f64 / (side * scale);
    [
        share(rules.bird_width - 2 * rules.hurtbox_inset_x, BIRD.width),
        share(rules.bird_height - 2 * rules.hurtbox_inset_y, BIRD.height),
    ]
}
