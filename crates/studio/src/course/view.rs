//! What the course editor shows. Lengths are field pixels.

use super::editor::CourseEditor;
use super::layout;
use super::sliders::{Slider, SliderState};
use super::starter::SKIES;
use crate::look::look_of;
use wingbeat_draft::{CourseId, Draft, DraftCourse};
use wingbeat_shell::text::Text;
use wingbeat_shell::words::studio_course;
use wingbeat_sim::Piece;

pub struct CourseView {
    /// All courses, with their names.
    pub list: Vec<(CourseId, Text)>,
    pub can_move_up: bool,
    pub course: DraftCourse,
    /// That of one of the looks.
    pub scenery: &'static str,
    /// One of `SKIES`.
    pub sky: &'static str,
    pub ground: i32,
    pub cursor: SliderState,
    pub pieces: Vec<PieceView>,
    /// The key of the chosen piece's name.
    pub chosen: Option<&'static str>,
    /// Whether it moves, if that is a choice.
    pub moves: Option<bool>,
    pub piece_sliders: [Option<SliderState>; Slider::OF_PIECE.len()],
    pub course_sliders: [Option<SliderState>; Slider::OF_COURSE.len()],
    /// The middle of the bird, before it flaps.
    pub start: [i32; 2],
    /// The autopilot's flight.
    pub path: Vec<[i32; 2]>,
    /// Where that ends short of the finish line.
    pub stuck: Option<[i32; 2]>,
    pub status: Text,
    /// There is one if no known finish meets the par.
    pub par_warning: Option<Text>,
    /// The par that the autopilot would set, if the course has another.
    pub autopilot_par: Option<u16>,
    /// Whether it is a level at all.
    pub can_fly: bool,
    pub link: Option<String>,
}

pub struct PieceView {
    /// Of its name, and of its art.
    pub key: &'static str,
    pub piece: Piece,
    pub width: i32,
    pub is_chosen: bool,
    pub is_flawed: bool,
}

impl CourseEditor {
    pub fn view(&self, draft: &Draft) -> CourseView {
        let (course, piece) = (self.course(draft), self.chosen_piece(draft));
        let (blueprint, report) = (&course.blueprint, self.autopilot.report(course));
        let (flaw, stuck) = (blueprint.build().err(), self.autopilot.stuck_at(course));
        let par_warning = self.autopilot.flaps_over_par(course).map(|flaps| {
            studio_course::PAR_TOO_LOW.with("par", u32::from(blueprint.par)).with("flaps", flaps)
        });
        let piece_view = |(place, piece): (usize, &Piece)| PieceView {
            key: layout::key_of(piece),
            piece: *piece,
            width: layout::span(piece, blueprint)[1] - i32::from(piece.x),
            is_chosen: self.chosen == Some(place),
            is_flawed: flaw.as_ref().is_some_and(|flaw| flaw.piece == Some(place)),
        };
        let row = |(course, number): (&DraftCourse, u32)| match course.name.trim() {
            "" => (course.id, studio_course::NUMBERED.with("number", number)),
            name => (course.id, Text::Plain(name.into())),
        };
        CourseView {
            list: draft.courses.iter().zip(1..).map(row).collect(),
            can_move_up: self.place(draft) > 0,
            course: course.clone(),
            scenery: look_of(&blueprint.scenery).scenery,
            sky: SKIES.into_iter().find(|sky| *sky == blueprint.sky).unwrap_or(SKIES[1]),
            ground: layout::ground(blueprint),
            cursor: SliderState {
                value: self.cursor,
                least: layout::NEAREST,
                most: blueprint.finish.into(),
            },
            pieces: blueprint.pieces.iter().enumerate().map(piece_view).collect(),
            chosen: piece.map(|piece| layout::key_of(&piece)),
            moves: piece.filter(layout::can_stand_still).map(|piece| piece.swing.is_some()),
            piece_sliders: Slider::OF_PIECE.map(|slider| slider.read(blueprint, self.chosen)),
            course_sliders: Slider::OF_COURSE.map(|slider| slider.read(blueprint, None)),
            start: layout::start(blueprint),
            path: report.map(|it| it.path.clone()).unwrap_or_default(),
            stuck,
            status: match (report, &par_warning) {
                _ if flaw.is_some() => studio_course::FLAWED.into(),
                (None, _) => studio_course::CHECKING.into(),
                _ if stuck.is_some() => studio_course::STUCK.into(),
                (_, Some(warning)) => warning.clone(),
                (Some(it), _) if it.missed_berries > 0 => {
                    studio_course::MISSES.with("berries", it.missed_berries)
                }
                (Some(it), _) => studio_course::PASSES.with("flaps", u32::from(it.flaps)),
            },
            par_warning,
            autopilot_par: self.autopilot.other_par(course),
            can_fly: flaw.is_none(),
            link: self.link(course),
        }
    }
}
