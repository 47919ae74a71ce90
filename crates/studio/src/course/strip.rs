//! The strip that shows a course from the side, and all that changes its pieces.

use super::layout::{self, KINDS, LONGEST, REACH};
use super::sliders::Slider;
use crate::studio::Studio;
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
    /// By its place in [`KINDS`].
    Add(usize),
    Copy,
    Remove,
    ToggleSwing,
    Turn(Slider, i32),
}

/// What a finger holds, as it was when the finger came down at `start`.
#[derive(Clone, Copy)]
pub(super) struct Grip {
    start: [i32; 2],
    held: Held,
    has_moved: bool,
}

#[derive(Clone, Copy)]
enum Held {
    Piece(Piece),
    Finish(i32),
    /// With the cursor.
    Scenery(i32),
}

impl Studio {
    pub(super) fn act_on_strip(&mut self, action: StripAction) {
        let (chosen, cursor) = (self.editor.chosen, self.editor.cursor);
        let (piece, ground) = (self.chosen_piece(), layout::ground(self.blueprint()));
        match (action, piece) {
            (StripAction::Grab(point), _) => self.grab(point),
            (StripAction::Drag(point), _) => self.drag(point),
            (StripAction::LetGo, _) => {
                if let Some(Grip { start, held: Held::Scenery(_), has_moved: false }) =
                    self.editor.grip.take()
                {
                    (self.editor.cursor, self.editor.chosen) = (cursor + start[0], None);
                }
                self.history.release();
            }
            (StripAction::Look(x), _) => self.editor.cursor = x,
            (StripAction::ShowFault, _) => match self.blueprint().build() {
                Err(flaw) => self.choose(flaw.piece),
                Ok(_) => self.editor.cursor = self.course_view().stuck.map_or(cursor, |[x, _]| x),
            },
            (StripAction::Nudge([right, _]), None) => self.editor.cursor += right * STEP * 5,
            (StripAction::Nudge(way), Some(piece)) => {
                self.put_chosen(layout::moved(piece, way.map(|it| it * STEP), ground));
                self.choose(chosen);
            }
            (StripAction::Step(is_onward), _) => self.step(is_onward),
            (StripAction::Add(kind), _) => {
                self.add(|blueprint| layout::add(blueprint, KINDS[kind].0, cursor))
            }
            (StripAction::Copy, Some(original)) => self.add(|blueprint| {
                layout::add(blueprint, layout::key_of(&original), original.x.into());
                if let Some(copy) = blueprint.pieces.last_mut() {
                    let x = copy.x;
                    *copy = original;
                    copy.x = x;
                }
            }),
            (StripAction::Remove, Some(_)) => {
                self.editor.chosen = None;
                self.edit_course(|course| {
                    _ = chosen.map(|place| course.blueprint.pieces.remove(place))
                });
            }
            (StripAction::ToggleSwing, Some(mut piece)) if super::view::can_stand_still(&piece) => {
                piece.swing = piece.swing.xor(Some(layout::usual_swing(&piece, ground)));
                self.history.release();
                self.put_chosen(piece);
                self.history.release();
            }
            (StripAction::Turn(slider, value), _) => {
                self.adjust_course(|course| {
                    slider.turn(&mut course.blueprint, chosen, value);
                    course.has_own_par |= slider == Slider::Par;
                });
                match slider {
                    Slider::Across => self.choose(chosen),
                    Slider::Finish => self.editor.cursor = value,
                    _ => {}
                }
            }
            (StripAction::Copy | StripAction::Remove | StripAction::ToggleSwing, _) => {}
        }
    }

    pub(super) fn blueprint(&self) -> &Blueprint {
        &self.course().blueprint
    }

    pub(super) fn chosen_piece(&self) -> Option<Piece> {
        self.editor.chosen.map(|place| self.blueprint().pieces[place])
    }

    fn grab(&mut self, start: [i32; 2]) {
        let (x, finish) = (self.editor.cursor + start[0], i32::from(self.blueprint().finish));
        let held = match layout::piece_at(self.blueprint(), [x, start[1]]) {
            Some(place) => {
                self.editor.chosen = Some(place);
                Held::Piece(self.blueprint().pieces[place])
            }
            None if (x - finish).abs() <= REACH => Held::Finish(finish),
            None => Held::Scenery(self.editor.cursor),
        };
        self.history.release();
        self.editor.grip = Some(Grip { start, held, has_moved: false });
    }

    fn drag(&mut self, point: [i32; 2]) {
        let Some(grip) = &mut self.editor.grip else { return };
        let way = [point[0] - grip.start[0], point[1] - grip.start[1]];
        grip.has_moved |= way.iter().any(|length| length.abs() >= TAP);
        match Some(grip.held).filter(|_| grip.has_moved) {
            Some(Held::Piece(piece)) => {
                self.put_chosen(layout::moved(piece, way, layout::ground(self.blueprint())))
            }
            Some(Held::Finish(x)) => self.adjust_course(|course| {
                course.blueprint.finish =
                    (x + way[0]).clamp(layout::end(&course.blueprint), LONGEST) as u16;
            }),
            Some(Held::Scenery(cursor)) => self.editor.cursor = cursor - way[0],
            None => {}
        }
    }

    fn step(&mut self, is_onward: bool) {
        let pieces = self
            .blueprint()
            .pieces
            .iter()
            .enumerate()
            .map(|(place, piece)| (piece.x.into(), place));
        let here = self.chosen_piece().map_or(self.editor.cursor, |piece| piece.x.into());
        let here = (here, self.editor.chosen.unwrap_or(usize::MAX));
        let next = match is_onward {
            true => pieces.filter(|it| *it > here).min(),
            false => pieces.filter(|it| *it < here).max(),
        };
        self.choose(next.map(|(_, place)| place).or(self.editor.chosen));
    }

    fn add(&mut self, change: impl FnOnce(&mut Blueprint)) {
        self.edit_course(|course| change(&mut course.blueprint));
        self.choose(self.blueprint().pieces.len().checked_sub(1));
    }

    /// And brings it to the middle of the strip.
    fn choose(&mut self, place: Option<usize>) {
        self.editor.chosen = place;
        if let Some([left, right]) =
            self.chosen_piece().map(|piece| layout::span(&piece, self.blueprint()))
        {
            self.editor.cursor = left + (right - left).min(300) / 2;
        }
    }

    fn put_chosen(&mut self, piece: Piece) {
        if let Some(place) = self.editor.chosen {
            self.adjust_course(|course| course.blueprint.pieces[place] = piece);
        }
    }
}
