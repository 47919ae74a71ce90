//! Plays and works the menus with a gamepad, in the standard layout.

mod focus;

use std::cell::{Cell, RefCell};
use wasm_bindgen::prelude::*;
use web_sys::{Event, Gamepad, GamepadButton};
use wingbeat_game::messages::{Command, Millis};
use wingbeat_web_kit::{bus, markup, page};

/// Gamepads send no events. Looking twice a tick puts a press in the tick in which it happened.
const POLL_MILLIS: i32 = 4;
const STICK_THRESHOLD: f64 = 0.6;
const FIRST_REPEAT: Millis = 400.0;
const NEXT_REPEAT: Millis = 90.0;

#[derive(Clone, Copy, PartialEq)]
enum Control {
    Accept,
    Back,
    Erase,
    Pause,
    Up,
    Down,
    Left,
    Right,
}

/// An axis of the left stick, and the sign of a lean along it.
type Lean = (u32, f64);

/// Each control's button, and for a direction its lean as well.
const CONTROLS: [(Control, u32, Option<Lean>); 8] = [
    (Control::Accept, 0, None),
    (Control::Back, 1, None),
    (Control::Erase, 2, None),
    (Control::Pause, 9, None),
    (Control::Up, 12, Some((1, -1.0))),
    (Control::Down, 13, Some((1, 1.0))),
    (Control::Left, 14, Some((0, -1.0))),
    (Control::Right, 15, Some((0, 1.0))),
];

thread_local! {
    /// When each control that is held acts again.
    static HELD: RefCell<[Option<Millis>; CONTROLS.len()]> = RefCell::default();
    static TIMER: Cell<i32> = const { Cell::new(0) };
    static ON_POLL: Closure<dyn Fn()> = Closure::new(poll);
}

pub fn start() {
    for name in ["gamepadconnected", "gamepaddisconnected"] {
        page::listen(&page::window(), name, |_: Event| poll_while_connected());
    }
    page::listen(&page::window(), "pointerdown", |_: Event| show_focus(false));
    poll_while_connected();
}

fn poll_while_connected() {
    let window = page::window();
    window.clear_interval_with_handle(TIMER.get());
    if !gamepads().is_empty() {
        let timer = ON_POLL.with(|on_poll| {
            let callback = on_poll.as_ref().unchecked_ref();
            window.set_interval_with_callback_and_timeout_and_arguments_0(callback, POLL_MILLIS)
        });
        TIMER.set(timer.unwrap_throw());
    }
}

/// There are none where the browser forbids asking, as it may in a frame.
fn gamepads() -> Vec<Gamepad> {
    let slots = page::window().navigator().get_gamepads().unwrap_or_default();
    slots.iter().filter(JsValue::is_truthy).map(JsCast::unchecked_into).collect()
}

fn poll() {
    let (pads, now) = (gamepads(), page::now());
    for (index, (control, button, stick)) in CONTROLS.into_iter().enumerate() {
        let down = pads.iter().any(|pad| is_down(pad, button, stick));
        let acts = HELD.with_borrow_mut(|held| {
            let (acts, again) = match held[index] {
                _ if !down => (false, None),
                None => (true, Some(now + FIRST_REPEAT)),
                Some(at) if now >= at && stick.is_some() => (true, Some(now + NEXT_REPEAT)),
                waiting => (false, waiting),
            };
            held[index] = again;
            acts
        });
        if acts {
            act(control, now);
        }
    }
}

fn is_down(pad: &Gamepad, button: u32, stick: Option<Lean>) -> bool {
    let button = pad.buttons().get(button);
    let lean = stick.and_then(|(axis, sign)| Some(pad.axes().get(axis).as_f64()? * sign));
    button.is_truthy() && button.unchecked_into::<GamepadButton>().pressed()
        || lean.is_some_and(|lean| lean > STICK_THRESHOLD)
}

fn act(control: Control, now: Millis) {
    show_focus(true);
    let flying = page::shows("data-phase", "playing") && !page::shows("data-mode", "watch");
    let in_dialog = markup::dialog_on_show().is_some();
    match control {
        Control::Pause if in_dialog => markup::close_dialogs(),
        Control::Pause => bus::command(&Command::TogglePause),
        Control::Accept | Control::Back | Control::Erase if flying => press(now),
        _ if flying => {}
        Control::Accept if focus::activate() || in_dialog => {}
        Control::Accept => press(now),
        Control::Back if in_dialog => markup::close_dialogs(),
        Control::Back if page::shows("data-phase", "over") => focus::go_to(&page::element("home")),
        Control::Back => bus::command(&Command::ShowTitle),
        Control::Erase => focus::erase(),
        Control::Up => focus::step(-1),
        Control::Down => focus::step(1),
        Control::Left => focus::adjust_or_step(-1),
        Control::Right => focus::adjust_or_step(1),
    }
}

fn press(at: Millis) {
    bus::command(&Command::Press { at });
}

/// Browsers show the focus for a keyboard, and don't know that a gamepad moved it.
fn show_focus(shown: bool) {
    page::set_flag(&page::root(), "data-gamepad", shown);
}
