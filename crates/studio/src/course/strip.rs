//! The strip that shows a course from the side, and all that changes its pieces.

use super::editor::{CourseEditor, Drag, Held};
use super::layout::{self, LONGEST, REACH};
use super::sliders::Slider;
use crate::history::History;
use wingbeat_draft::Draft;
use wingbeat_sim::{Blueprint, Piece};

/// A finger that moves less than this has tapped.
const TAP: i32 = 8;
/// Of an arrow key.
const STEP: i32 = 10;

/// A point is in field pixels, right of the cursor and down from the field's top.
#[derive(Clone, Debug)]
pub enum StripAction {
    Grab([i32; 2]),
    Drag([i32; 2]),
    LetGo,
    /// Moves the cursor to this x.
    Look(i32),
    /// Moves it to where the course goes wrong, if it does.
    ShowFault,
    /// An arrow key moves the chosen piece, or else the cursor.
    Nudge([i32; 2]),
    /// Chooses the next piece to the right, or with `false` to the left.
    Step(bool),
    /// With the key of one of `KINDS`.
    Add(String),
    Copy,
    Remove,
    ToggleSwing,
    Turn(Slider, i32),
}

impl CourseEditor {
    pub(super) fn act_on_strip(&mut self, action: StripAction, history: &mut History) {
        let (chosen, cursor, draft) = (self.chosen, self.cursor, history.draft());
        let course = self.course(draft);
        let ground = layout::ground(&course.blueprint);
        match (action, self.chosen_piece(draft)) {
            (StripAction::Grab(point), _) => {
                self.grab(point, &course.blueprint);
                history.release();
            }
            (StripAction::Drag(point), _) => self.drag_to(point, history),
            (StripAction::LetGo, _) => {
                if let Some(Drag { start, held: Held::Scenery(_), has_moved: false }) =
                    self.drag.take()
                {
                    (self.cursor, self.chosen) = (cursor + start[0], None);
                }
                history.release();
            }
            (StripAction::Look(x), _) => self.cursor = x,
            (StripAction::ShowFault, _) => match course.blueprint.build() {
                Err(flaw) => self.choose(flaw.piece, draft),
                Ok(_) => self.cursor = self.autopilot.stuck_at(course).map_or(cursor, |[x, _]| x),
            },
            (StripAction::Nudge([right, _]), None) => self.cursor += right * STEP * 5,
            (StripAction::Nudge(way), Some(piece)) => {
                self.put_chosen(layout::moved(piece, way.map(|it| it * STEP), ground), history);
                self.choose(chosen, history.draft());
            }
            (StripAction::Step(is_onward), _) => self.step(is_onward, draft),
            (StripAction::Add(key), _) => {
                self.add_piece(history, |blueprint| layout::add(blueprint, &key, cursor));
            }
            (StripAction::Copy, Some(original)) => self.add_piece(history, |blueprint| {
                layout::add(blueprint, layout::key_of(&original), original.x.into());
                if let Some(copy) = blueprint.pieces.last_mut() {
                    let x = copy.x;
                    *copy = original;
                    copy.x = x;
                }
            }),
            (StripAction::Remove, Some(_)) => {
                self.chosen = None;
                self.edit(history, |it| _ = chosen.map(|place| it.blueprint.pieces.remove(place)));
            }
            (StripAction::ToggleSwing, Some(mut piece)) if layout::can_stand_still(&piece) => {
                piece.swing = piece.swing.xor(Some(layout::usual_swing(&piece, ground)));
                history.release();
                self.put_chosen(piece, history);
                history.release();
            }
            (StripAction::Turn(slider, value), _) => {
                self.adjust(history, |course| {
                    slider.turn(&mut course.blueprint, chosen, value);
                    course.has_own_par |= slider == Slider::Par;
                });
                match slider {
                    Slider::Across => self.choose(chosen, history.draft()),
                    Slider::Finish => self.cursor = value,
                    _ => {}
                }
            }
            (StripAction::Copy | StripAction::Remove | StripAction::ToggleSwing, _) => {}
        }
    }

    fn grab(&mut self, start: [i32; 2], blueprint: &Blueprint) {
        let (x, finish) = (self.cursor + start[0], i32::from(blueprint.finish));
        let held = match layout::piece_at(blueprint, [x, start[1]]) {
            Some(place) => {
                self.chosen = Some(place);
                Held::Piece(blueprint.pieces[place])
            }
            None if (x - finish).abs() <= REACH => Held::Finish(finish),
            None => Held::Scenery(self.cursor),
        };
        self.drag = Some(Drag { start, held, has_moved: false });
    }

    fn drag_to(&mut self, point: [i32; 2], history: &mut History) {
        let ground = layout::ground(&self.course(history.draft()).blueprint);
        let Some(drag) = &mut self.drag else { return };
        let way = [point[0] - drag.start[0], point[1] - drag.start[1]];
        drag.has_moved |= way.iter().any(|length| length.abs() >= TAP);
        match Some(drag.held).filter(|_| drag.has_moved) {
            Some(Held::Piece(piece)) => self.put_chosen(layout::moved(piece, way, ground), history),
            Some(Held::Finish(x)) => self.adjust(history, |course| {
                course.blueprint.finish =
                    (x + way[0]).clamp(layout::end(&course.blueprint), LONGEST) as u16;
            }),
            Some(Held::Scenery(cursor)) => self.cursor = cursor - way[0],
            None => {}
        }
    }

    fn step(&mut self, is_onward: bool, draft: &Draft) {
        let pieces = self.course(draft).blueprint.pieces.iter().enumerate();
        let pieces = pieces.map(|(place, piece)| (piece.x.into(), place));
        let here = self.chosen_piece(draft).map_or(self.cursor, |piece| piece.x.into());
        let here = (here, self.chosen.unwrap_or(usize::MAX));
        let next = match is_onward {
            true => pieces.filter(|it| *it > here).min(),
            false => pieces.filter(|it| *it < here).max(),
        };
        self.choose(next.map(|(_, place)| place).or(self.chosen), draft);
    }

    fn add_piece(&mut self, history: &mut History, add: impl FnOnce(&mut Blueprint)) {
        self.edit(history, |course| add(&mut course.blueprint));
        let draft = history.draft();
        self.choose(self.course(draft).blueprint.pieces.len().checked_sub(1), draft);
    }

    /// And brings it to the middle of the strip.
    fn choose(&mut self, place: Option<usize>, draft: &Draft) {
        self.chosen = place;
        if let Some(piece) = self.chosen_piece(draft) {
            let [left, right] = layout::span(&piece, &self.course(draft).blueprint);
            self.cursor = left + (right - left).min(300) / 2;
        }
    }

    fn put_chosen(&self, piece: Piece, history: &mut History) {
        if let Some(place) = self.chosen {
            self.adjust(history, |course| course.blueprint.pieces[place] = piece);
        }
    }
}
