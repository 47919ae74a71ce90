//! The course from the side, and the controls of its pieces.

use super::sender::CONTROLS;
use super::widgets::{inputs, named_tile, number, on_drag, on_each_input, picture};
use crate::browser::{self, listen as on, select_all};
use crate::dom::{Page, Part, Row};
use crate::id::{self, Id};
use web_sys::{HtmlInputElement, KeyboardEvent, WheelEvent};
use wingbeat_shell::words::studio_course;
use wingbeat_studio::course::{
    CourseAction, CourseView, KINDS, PieceView, Slider, SliderState, StripAction,
};
use wingbeat_studio::{Action, name_of};

/// The field pixels in the strip's height, as `3-editor.css` has it.
const HEIGHT: f64 = 480.0;

pub fn listen() {
    for (button, what) in [
        (id::PIECE_BEFORE, StripAction::Step(false)),
        (id::PIECE_AFTER, StripAction::Step(true)),
        (id::PIECE_COPY, StripAction::Copy),
        (id::PIECE_REMOVE, StripAction::Remove),
        (id::PIECE_MOVES, StripAction::ToggleSwing),
        (id::SHOW_FAULT, StripAction::ShowFault),
    ] {
        CONTROLS.on(&button.element(), "click", Box::new(move || action(what.clone())));
    }
    CONTROLS.on_row(id::KINDS, |key, _| Some(action(StripAction::Add(key.into()))));
    CONTROLS.on_input(id::CURSOR, |slider| action(StripAction::Look(number(slider))));
    on_each_input(id::PIECE_SLIDERS, |place, it| {
        action(StripAction::Turn(Slider::OF_PIECE[place], number(it)))
    });
    on_each_input(id::COURSE_SLIDERS, |place, it| {
        action(StripAction::Turn(Slider::OF_COURSE[place], number(it)))
    });

    let (gestures, let_go) = ([StripAction::Grab, StripAction::Drag], action(StripAction::LetGo));
    on_drag(id::STRIP, gestures, action, let_go, |[x, y], [width, height]| {
        [x - width / 2.0, y].map(|length| length * HEIGHT / height)
    });
    on(&id::STRIP.element(), "wheel", |wheel: WheelEvent| {
        if wheel.delta_x().abs() > wheel.delta_y().abs() {
            wheel.prevent_default();
            CONTROLS.act(action(StripAction::Look(
                number(&id::CURSOR.cast()) + wheel.delta_x() as i32,
            )));
        }
    });
    CONTROLS.on(&id::STRIP.element(), "keyup", Box::new(|| Action::Release));
    on(&id::STRIP.element(), "keydown", |key: KeyboardEvent| {
        CONTROLS.act(action(match &*key.key() {
            "ArrowLeft" => StripAction::Nudge([-1, 0]),
            "ArrowRight" => StripAction::Nudge([1, 0]),
            "ArrowUp" => StripAction::Nudge([0, -1]),
            "ArrowDown" => StripAction::Nudge([0, 1]),
            "PageUp" => StripAction::Step(false),
            "PageDown" => StripAction::Step(true),
            "Delete" | "Backspace" => StripAction::Remove,
            _ => return,
        }));
        key.prevent_default();
    });
}

fn action(action: StripAction) -> Action {
    Action::Course(CourseAction::Strip(action))
}

pub fn show(page: &mut Page, view: &CourseView) {
    let [stuck_x, stuck_y] = view.stuck.unwrap_or_default();
    for (name, length) in [
        ("--cursor", view.cursor.value),
        ("--finish", view.cursor.most),
        ("--ground", view.ground),
        ("--start-x", view.start[0]),
        ("--start-y", view.start[1]),
        ("--stuck-x", stuck_x),
        ("--stuck-y", stuck_y),
    ] {
        page.put(Some(id::STRIP), Part::Style(name), Some(&length.to_string()));
    }
    page.attribute(id::STRIP, "data-sky", view.sky);
    page.rows(id::COURSE_PIECES, id::PIECE, view.pieces.iter().map(piece).collect());
    let points = Vec::from_iter(view.path.iter().map(|[x, y]| format!("{x},{y}")));
    page.attribute(id::FLIGHT_PATH, "points", &points.join(" "));
    page.visible(id::STUCK, view.stuck.is_some());
    page.say(id::VERDICT, Some(&view.status));
    page.visible(id::SHOW_FAULT, view.stuck.is_some() || !view.can_fly);
    set_slider(&id::CURSOR.cast(), view.cursor);

    page.rows(
        id::KINDS,
        id::ART_TILE,
        KINDS.iter().map(|(key, _)| named_tile(page, key)).collect(),
    );
    page.flag(id::PIECE_CARD, "data-has-piece", view.chosen.is_some());
    page.say(id::PIECE_NAME, Some(&view.chosen.map_or(studio_course::NO_PIECE.into(), name_of)));
    page.visible(id::PIECE_MOVES, view.moves.is_some());
    page.pressed(id::PIECE_MOVES, view.moves == Some(true));
    show_sliders(id::PIECE_SLIDERS, &view.piece_sliders);
    show_sliders(id::COURSE_SLIDERS, &view.course_sliders);
}

fn piece(&PieceView { key, piece, width, is_chosen, is_flawed }: &PieceView) -> Row {
    let other = piece.swing.map(|swing| swing.to);
    let lengths = [
        ("--x", piece.x),
        ("--y", piece.y),
        ("--width", width as u16),
        ("--top", piece.gap[0]),
        ("--bottom", piece.gap[1]),
        ("--other-top", other.unwrap_or_default()[0]),
        ("--other-bottom", other.unwrap_or_default()[1]),
    ];
    let flags = [
        ("data-wall", piece.kind.is_wall()),
        ("data-moves", other.is_some()),
        ("data-chosen", is_chosen),
        ("data-flawed", is_flawed),
    ];
    let mut row = vec![
        ("", Part::Attribute("data-art"), Some(key.into())),
        ("", Part::Style("--picture"), Some(picture(key))),
    ];
    row.extend(lengths.map(|(name, length)| ("", Part::Style(name), Some(length.to_string()))));
    row.extend(flags.map(|(name, is_on)| ("", Part::Attribute(name), is_on.then(String::new))));
    row
}

fn show_sliders(group: Id, readings: &[Option<SliderState>]) {
    for ((label, slider), reading) in
        select_all(&group.element(), "label").zip(inputs(group)).zip(readings)
    {
        label.set_hidden(reading.is_none());
        if let Some(reading) = reading {
            browser::set_attribute(&label, "data-value", &reading.value.to_string());
            set_slider(&slider, *reading);
        }
    }
}

fn set_slider(slider: &HtmlInputElement, SliderState { value, least, most }: SliderState) {
    slider.set_min(&least.to_string());
    slider.set_max(&most.to_string());
    slider.set_value(&value.to_string());
}
