//! A gamepad in the standard layout, and text entry as on an arcade machine.

use crate::effect::{Effect, FocusMove, Timer};
use crate::outcome::Outcome;
use crate::playfield::Focus;

const STICK_THRESHOLD: f64 = 0.6;
const FIRST_REPEAT_MILLIS: u32 = 400;
const NEXT_REPEAT_MILLIS: u32 = 90;
const ALPHABET: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 ";

/// The state of all gamepads together.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Reading {
    /// Bit `n` is set while button `n` is down.
    pub buttons: u32,
    /// The left stick, from -1 to 1 rightward and downward.
    pub stick: [f64; 2],
    /// What has the focus.
    pub focus: Focus,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Control {
    Accept,
    Back,
    Erase,
    Pause,
    /// Up is -1, and down is 1.
    Vertical(i32),
    /// Left is -1, and right is 1.
    Horizontal(i32),
}

const BUTTONS: [(Control, u32); 8] = [
    (Control::Accept, 0),
    (Control::Back, 1),
    (Control::Erase, 2),
    (Control::Pause, 9),
    (Control::Vertical(-1), 12),
    (Control::Vertical(1), 13),
    (Control::Horizontal(-1), 14),
    (Control::Horizontal(1), 15),
];

#[derive(Default)]
pub struct Gamepad {
    pub latest: Reading,
    /// Whether it moved the focus last. A browser shows the focus only for a keyboard.
    pub shows_focus: bool,
}

impl Gamepad {
    /// The controls that have gone down since the last reading.
    pub fn read(&mut self, reading: Reading) -> Outcome<Vec<Control>> {
        let before = std::mem::replace(&mut self.latest, reading);
        let pressed: Vec<_> =
            reading.held().filter(|&it| before.held().all(|old| old != it)).collect();
        self.shows_focus |= !pressed.is_empty();
        repeating(pressed, FIRST_REPEAT_MILLIS)
    }

    /// The directions that are still held.
    pub fn repeat(&self) -> Outcome<Vec<Control>> {
        repeating(self.latest.held().filter(Control::is_direction).collect(), NEXT_REPEAT_MILLIS)
    }
}

fn repeating(controls: Vec<Control>, after_millis: u32) -> Outcome<Vec<Control>> {
    let repeats = controls.iter().any(Control::is_direction);
    Outcome::leading_to(controls)
        .and(repeats.then_some(Effect::Wake(Timer::GamepadRepeat, after_millis)))
}

impl Reading {
    fn held(self) -> impl Iterator<Item = Control> {
        let held = BUTTONS.into_iter().filter(move |&(control, button)| {
            let lean = match control {
                Control::Horizontal(sign) => self.stick[0] * f64::from(sign),
                Control::Vertical(sign) => self.stick[1] * f64::from(sign),
                _ => 0.0,
            };
            self.buttons >> button & 1 == 1 || lean > STICK_THRESHOLD
        });
        held.map(|(control, _)| control)
    }
}

impl Control {
    fn is_direction(&self) -> bool {
        matches!(self, Control::Vertical(_) | Control::Horizontal(_))
    }

    /// What it does to the control that has the focus, if anything.
    pub fn on(self, focus: Focus) -> Option<FocusMove> {
        match (self, focus) {
            (Control::Vertical(way), _) => Some(FocusMove::Step(way)),
            (Control::Horizontal(way), Focus::Game | Focus::Button) => Some(FocusMove::Step(way)),
            (Control::Horizontal(way), _) => Some(FocusMove::Adjust(way)),
            (Control::Accept, Focus::Button) => Some(FocusMove::Click),
            (Control::Accept, Focus::Menu) => Some(FocusMove::Adjust(1)),
            (Control::Accept, Focus::Field) => Some(FocusMove::Append),
            (Control::Erase, Focus::Field) => Some(FocusMove::Erase),
            _ => None,
        }
    }
}

/// A field's `text` after `change`.
pub fn edit(mut text: String, change: FocusMove) -> String {
    match change {
        FocusMove::Append => text.push('A'),
        FocusMove::Erase => drop(text.pop()),
        FocusMove::Adjust(way) => {
            let place = text.pop().and_then(|last| ALPHABET.find(last.to_ascii_uppercase()));
            let next =
                place.map_or(0, |place| (place as i32 + way).rem_euclid(ALPHABET.len() as i32));
            text.extend(ALPHABET.chars().nth(next as usize));
        }
        FocusMove::Step(_) | FocusMove::Click => {}
    }
    text
}
