//! Does for a gamepad what the browser does for Tab, the arrows and Enter.

use wasm_bindgen::prelude::*;
use web_sys::{Event, EventInit, HtmlElement, HtmlInputElement, HtmlSelectElement};
use wingbeat_web_kit::{markup, page};

const CONTROLS: &str = "button:enabled,input:enabled,select:enabled";
const TEXT_FIELD: &str = "input[type=text]:not([readonly])";
/// Text is entered as on an arcade machine: left and right turn the last character.
const ALPHABET: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 ";
const SLIDER_STEPS: f64 = 20.0;

pub fn step(direction: i32) {
    let scope = markup::dialog_on_show().unwrap_or_else(|| page::element("game"));
    let controls: Vec<_> =
        page::select_all(&scope, CONTROLS).filter(|control| control.offset_width() > 0).collect();
    let current = controls.iter().position(|control| Some(control) == focused().as_ref());
    let next = current.map_or(direction.min(0), |index| index as i32 + direction);
    if let Some(index) = next.checked_rem_euclid(controls.len() as i32) {
        go_to(&controls[index as usize]);
    }
}

pub fn go_to(control: &HtmlElement) {
    let _ = control.focus();
}

/// Returns whether a control had the focus.
pub fn activate() -> bool {
    let Some(control) = focused() else { return false };
    if control.is_instance_of::<HtmlSelectElement>() {
        adjust_or_step(1);
    } else if !edit(|text| text.push('A')) {
        control.click();
    }
    true
}

pub fn erase() {
    edit(|text| text.truncate(text.char_indices().last().map_or(0, |(start, _)| start)));
}

pub fn adjust_or_step(direction: i32) {
    let control = focused();
    if let Some(menu) = control.as_ref().and_then(JsCast::dyn_ref::<HtmlSelectElement>) {
        let index = menu.selected_index() + direction;
        menu.set_selected_index(index.rem_euclid(menu.length() as i32));
        tell_changed(menu);
    } else if let Some(slider) = focused_input("input[type=range]") {
        let stride = slider.max().parse::<u32>().map_or(1.0, f64::from) / SLIDER_STEPS;
        slider.set_value_as_number(slider.value_as_number() + stride * f64::from(direction));
        tell_changed(&slider);
    } else if !edit(|text| turn_last_character(text, direction)) {
        step(direction);
    }
}

fn turn_last_character(text: &mut String, direction: i32) {
    let place = text.pop().and_then(|last| ALPHABET.find(last.to_ascii_uppercase()));
    let next =
        place.map_or(0, |place| (place as i32 + direction).rem_euclid(ALPHABET.len() as i32));
    text.extend(ALPHABET.chars().nth(next as usize));
}

/// Returns whether a text field had the focus.
fn edit(change: impl FnOnce(&mut String)) -> bool {
    let Some(field) = focused_input(TEXT_FIELD) else { return false };
    let mut text = field.value();
    change(&mut text);
    field.set_value(&text);
    tell_changed(&field);
    true
}

fn tell_changed(control: &HtmlElement) {
    let init = EventInit::new();
    init.set_bubbles(true);
    for name in ["input", "change"] {
        let _ =
            control.dispatch_event(&Event::new_with_event_init_dict(name, &init).unwrap_throw());
    }
}

fn focused() -> Option<HtmlElement> {
    let element = page::document().active_element()?;
    element.matches(CONTROLS).ok()?.then(|| element.unchecked_into())
}

fn focused_input(selector: &str) -> Option<HtmlInputElement> {
    focused().filter(|it| it.matches(selector).unwrap_or(false)).map(JsCast::unchecked_into)
}
