//! Reads gamepads, and does for them what the browser does for Tab, the arrows and Enter.

use crate::browser::{self, document, window};
use crate::dom::Page;
use crate::{id, input};
use gloo_timers::callback::Interval;
use std::cell::Cell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::{
    EventInit, Gamepad, GamepadButton, HtmlElement, HtmlInputElement, HtmlSelectElement,
};
use wingbeat_shell::effect::FocusMove;
use wingbeat_shell::event::Event;
use wingbeat_shell::gamepad::{Reading, edit};
use wingbeat_shell::playfield::Focus;

/// Gamepads send no events. Looking twice a tick puts a press in the tick in which it happened.
const POLL_MILLIS: u32 = 4;
const CONTROLS: &str = "button:enabled,input:enabled,select:enabled";
const SLIDER_STEPS: f64 = 20.0;

pub fn listen(send: fn(Event)) {
    let polling = Rc::new(Cell::new(poll_while_connected(send)));
    for (name, is_loss) in [("gamepadconnected", false), ("gamepaddisconnected", true)] {
        let polling = polling.clone();
        browser::listen(&window(), name, move |_: web_sys::Event| {
            polling.set(poll_while_connected(send));
            if is_loss {
                send(Event::GamepadLost);
            }
        });
    }
}

fn poll_while_connected(send: fn(Event)) -> Option<Interval> {
    let mut last = None;
    let poll = move || {
        let (buttons, stick) = read(&gamepads());
        if last.replace((buttons, stick)) != last {
            send(Event::Gamepad(Reading { buttons, stick, focus: input::focus() }));
        }
    };
    (!gamepads().is_empty()).then(|| Interval::new(POLL_MILLIS, poll))
}

/// There are none where the browser forbids asking, as it may in a frame.
fn gamepads() -> Vec<Gamepad> {
    let slots = window().navigator().get_gamepads().unwrap_or_default();
    slots.iter().filter(JsValue::is_truthy).map(JsCast::unchecked_into).collect()
}

fn read(pads: &[Gamepad]) -> (u32, [f64; 2]) {
    let is_down = |pad: &Gamepad, index| {
        let button = pad.buttons().get(index);
        button.is_truthy() && button.unchecked_into::<GamepadButton>().pressed()
    };
    let down = (0..16).filter(|&index| pads.iter().any(|pad| is_down(pad, index)));
    // In tenths, since a stick at rest trembles.
    let lean = |axis| {
        (10.0 * pads.iter().filter_map(|pad| pad.axes().get(axis).as_f64()).sum::<f64>()).round()
            / 10.0
    };
    (down.map(|index| 1 << index).sum(), [0, 1].map(lean))
}

pub fn move_focus(focus_move: FocusMove, page: &Page) {
    let Some(focused) = document().active_element().map(JsCast::unchecked_into::<HtmlElement>)
    else {
        return;
    };
    match (focus_move, input::focus()) {
        (FocusMove::Step(way), _) => return step(&focused, way, page),
        (FocusMove::Click, _) => return focused.click(),
        (FocusMove::Adjust(way), Focus::Menu) => {
            let menu: &HtmlSelectElement = focused.unchecked_ref();
            menu.set_selected_index((menu.selected_index() + way).rem_euclid(menu.length() as i32));
        }
        (FocusMove::Adjust(way), Focus::Slider) => {
            let slider: &HtmlInputElement = focused.unchecked_ref();
            let stride = slider.max().parse::<u32>().map_or(1.0, f64::from) / SLIDER_STEPS;
            slider.set_value_as_number(slider.value_as_number() + stride * f64::from(way));
        }
        (change, _) => {
            let field: &HtmlInputElement = focused.unchecked_ref();
            if !field.read_only() {
                field.set_value(&edit(field.value(), change));
            }
        }
    }
    let bubbling = EventInit::new();
    bubbling.set_bubbles(true);
    let _ = focused.dispatch_event(
        &web_sys::Event::new_with_event_init_dict("input", &bubbling).unwrap_throw(),
    );
}

fn step(focused: &HtmlElement, way: i32, page: &Page) {
    let scope = page.top_dialog().unwrap_or(id::GAME).element();
    let controls: Vec<_> =
        browser::select_all(&scope, CONTROLS).filter(|it| it.offset_width() > 0).collect();
    let current = controls.iter().position(|control| control == focused);
    let next = current.map_or(way.min(0), |index| index as i32 + way);
    if let Some(index) = next.checked_rem_euclid(controls.len() as i32) {
        let _ = controls[index as usize].focus();
    }
}
