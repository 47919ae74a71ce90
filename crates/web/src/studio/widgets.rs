//! What several of the studio's tabs are made of.

use super::sender::CONTROLS;
use crate::browser::{self, listen as on, select_all};
use crate::dom::{self, Page, Part, Row};
use crate::id::Id;
use wasm_bindgen::JsCast;
use web_sys::{HtmlInputElement, PointerEvent};
use wingbeat_sim::Ruleset;
use wingbeat_studio::{Action, name_of};

/// A button with the name and the picture that go with `key`.
pub fn named_tile(page: &Page, key: &str) -> Row {
    vec![
        dom::key(key),
        ("button", Part::Attribute("data-art"), Some(key.into())),
        ("button", Part::Style("--picture"), Some(picture(key))),
        ("span", Part::Text, Some(page.spell(&name_of(key)))),
    ]
}

/// One picture for all poses is found under theirs.
pub fn picture(key: &str) -> String {
    format!("var(--art-{})", if key == "bird" { "bird-mid" } else { key })
}

pub fn choose_ruleset(page: &mut Page, group: Id, chosen: Ruleset) {
    page.choose(group, Ruleset::ALL.iter().take_while(|it| **it != chosen).count());
}

pub fn inputs(group: Id) -> impl Iterator<Item = HtmlInputElement> {
    select_all(&group.element(), "input,select").map(JsCast::unchecked_into)
}

/// Writing a field's own text back would move its caret, and break off an input method's word.
pub fn fill(group: Id, values: impl IntoIterator<Item = impl ToString>) {
    for (input, value) in inputs(group).zip(values.into_iter().map(|value| value.to_string())) {
        if browser::get(&input, "value") != value {
            browser::set(&input, "value", &value.into());
        }
    }
}

pub fn number(input: &HtmlInputElement) -> i32 {
    input.value().parse().unwrap_or_default()
}

/// `action` gets the place of the control in its group.
pub fn on_each_input(group: Id, action: fn(usize, &HtmlInputElement) -> Action) {
    for (place, input) in inputs(group).enumerate() {
        CONTROLS.on(&input.clone(), "input", Box::new(move || action(place, &input)));
    }
}

/// Follows the first finger. `measure` gets its place in the element and that element's size.
pub fn on_drag<A: 'static>(
    area: Id,
    [grab, drag]: [fn([i32; 2]) -> A; 2],
    wrap: fn(A) -> Action,
    let_go: Action,
    measure: fn([f64; 2], [f64; 2]) -> [f64; 2],
) {
    let point = move |event: &PointerEvent| {
        let bounds = area.element().get_bounding_client_rect();
        let place =
            [f64::from(event.client_x()) - bounds.x(), f64::from(event.client_y()) - bounds.y()];
        measure(place, [bounds.width(), bounds.height()]).map(|length| length.round() as i32)
    };
    on(&area.element(), "pointerdown", move |event: PointerEvent| {
        if event.is_primary()
            && event.button() == 0
            && area.element().set_pointer_capture(event.pointer_id()).is_ok()
        {
            CONTROLS.act(wrap(grab(point(&event))));
        }
    });
    on(&area.element(), "pointermove", move |event: PointerEvent| {
        if event.is_primary() && area.element().has_pointer_capture(event.pointer_id()) {
            CONTROLS.act(wrap(drag(point(&event))));
        }
    });
    CONTROLS.on(&area.element(), "lostpointercapture", Box::new(move || let_go.clone()));
}
