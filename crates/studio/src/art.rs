//! The Art tab: which picture is on the easel, and how it is crop.

use crate::course;
use crate::event::Tab;
use crate::studio::Studio;
use crate::view::Tile;
use wingbeat_client::Cue;
use wingbeat_draft::{Art, Crop, Draft};
use wingbeat_scene::art::{BIRD, BIRD_BOX_WIDTH, LOGO, PIPE, Slot, slot, slots};
use wingbeat_sim::{PIXEL, Rules};

/// In percent.
const ZOOM: [i32; 2] = [50, 400];
const MOST_SHIFT: i32 = 1000;

#[derive(Clone, Debug)]
pub enum ArtAction {
    /// By its place among the tiles.
    Choose(usize),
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
    grip: ([i32; 2], [i16; 2]),
}

impl Default for ArtTab {
    fn default() -> ArtTab {
        ArtTab { slot: BIRD, grip: Default::default() }
    }
}

impl ArtTab {
    pub fn spotlight(&self) -> Cue {
        // The title screen has pipes of its own.
        let name = Some(self.slot.name).filter(|name| !name.starts_with(PIPE.name));
        name.and_then(course::sample_with).unwrap_or(Cue::Title)
    }
}

/// The two that everyone wants come first.
fn tiles() -> impl Iterator<Item = Slot> {
    [BIRD, LOGO].into_iter().chain(slots().filter(|slot| ![BIRD, LOGO].contains(slot)))
}

impl Studio {
    pub(crate) fn act_on_art(&mut self, action: ArtAction) {
        let shift = |value: i32| value.clamp(-MOST_SHIFT, MOST_SHIFT) as i16;
        let mut crop = self.own_art().and_then(|art| art.crop).unwrap_or_default();
        let name = self.art.slot.name;
        match action {
            ArtAction::Choose(place) => {
                return tiles().nth(place).into_iter().for_each(|it| self.choose_slot(it));
            }
            ArtAction::Remove => return self.history.edit(|draft| drop(draft.art.remove(name))),
            ArtAction::Grab(point) => return self.art.grip = (point, crop.shift),
            ArtAction::Drag(point) => {
                // The further it overhangs the frame, the less of its range a finger's width is.
                let ((start, before), overhang) =
                    (self.art.grip, (i32::from(crop.zoom) - 100).abs().max(40));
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
            ArtAction::Flip | ArtAction::Round | ArtAction::Clear => self.history.edit(change),
            _ => self.history.adjust(change),
        }
    }

    pub(crate) fn take_picture(&mut self, name: String, art: Art) {
        // A picture that is dropped on another tab is shown where it went.
        if self.tab != Tab::Art && self.art.slot.name == name {
            self.open(Tab::Art);
        }
        if slot(&name).is_some() {
            self.history.edit(|draft| drop(draft.art.insert(name, art)));
        }
    }

    pub(crate) fn art_view(&self) -> ArtView {
        let (slot, draft, own) = (self.art.slot, self.draft(), self.own_art());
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

    fn choose_slot(&mut self, slot: Slot) {
        self.history.release();
        self.art.slot = slot;
        self.spotlight = self.art.spotlight();
    }

    fn own_art(&self) -> Option<&Art> {
        self.draft().art.get(self.art.slot.name)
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
