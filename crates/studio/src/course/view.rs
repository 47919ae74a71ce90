//! What the course editor shows. Lengths are field pixels.

use super::sliders::{Slider, SliderState};
use super::{SKIES, layout};
use crate::look::LOOKS;
use crate::studio::Studio;
use wingbeat_client::Text;
use wingbeat_client::words::studio_course;
use wingbeat_draft::DraftCourse;
use wingbeat_sim::{Piece, PieceKind};

pub struct CourseView {
    /// Of all courses.
    pub names: Vec<Text>,
    /// The place among them of the open one.
    pub place: usize,
    pub course: DraftCourse,
    /// Its place in [`LOOKS`].
    pub scenery: usize,
    /// Its place in [`SKIES`].
    pub sky: usize,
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

impl Studio {
    pub(crate) fn course_view(&self) -> CourseView {
        let (blueprint, editor) = (self.blueprint(), &self.editor);
        let (flaw, report) = (blueprint.build().err(), self.report());
        let stuck = report.filter(|it| !it.has_finished).and_then(|it| it.path.last().copied());
        let piece_view = |(place, piece): (usize, &Piece)| PieceView {
            key: layout::key_of(piece),
            piece: *piece,
            width: layout::span(piece, blueprint)[1] - i32::from(piece.x),
            is_chosen: editor.chosen == Some(place),
            is_flawed: flaw.as_ref().is_some_and(|flaw| flaw.piece == Some(place)),
        };
        let name = |(course, number): (&DraftCourse, u32)| match course.name.trim() {
            "" => studio_course::NUMBERED.with("number", number),
            name => Text::Plain(name.into()),
        };
        CourseView {
            names: self.draft().courses.iter().zip(1..).map(name).collect(),
            place: editor.course,
            course: self.course().clone(),
            scenery: LOOKS.iter().position(|look| look.scenery == blueprint.scenery).unwrap_or(0),
            sky: SKIES.iter().position(|sky| *sky == blueprint.sky).unwrap_or(1),
            ground: layout::ground(blueprint),
            cursor: SliderState {
                value: editor.cursor,
                least: layout::NEAREST,
                most: blueprint.finish.into(),
            },
            pieces: blueprint.pieces.iter().enumerate().map(piece_view).collect(),
            chosen: self.chosen_piece().map(|piece| layout::key_of(&piece)),
            moves: self.chosen_piece().filter(can_stand_still).map(|piece| piece.swing.is_some()),
            piece_sliders: Slider::OF_PIECE.map(|slider| slider.read(blueprint, editor.chosen)),
            course_sliders: Slider::OF_COURSE.map(|slider| slider.read(blueprint, None)),
            start: layout::start(blueprint),
            path: report.map(|it| it.path.clone()).unwrap_or_default(),
            stuck,
            status: match report {
                _ if flaw.is_some() => studio_course::FLAWED.into(),
                None => studio_course::CHECKING.into(),
                Some(_) if stuck.is_some() => studio_course::STUCK.into(),
                Some(it) if it.missed_berries > 0 => {
                    studio_course::MISSES.with("berries", it.missed_berries)
                }
                Some(it) => studio_course::PASSES.with("flaps", u32::from(it.flaps)),
            },
            can_fly: flaw.is_none(),
            link: self.course_link(),
        }
    }
}

pub fn can_stand_still(piece: &Piece) -> bool {
    matches!(piece.kind, PieceKind::Pipe | PieceKind::Tunnel)
}
