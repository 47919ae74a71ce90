//! Short ways to the page. An element that the page lacks is a bug, and so is fatal.

use wasm_bindgen::prelude::*;
use web_sys::{
    AddEventListenerOptions, Document, Element, Event, EventTarget, HtmlElement, Window,
};
use wingbeat_game::messages::Millis;
use wingbeat_sim::Ruleset;

pub fn window() -> Window {
    js_sys::global().unchecked_into()
}

pub fn document() -> Document {
    window().document().unwrap_throw()
}

/// The `<html>` element.
pub fn root() -> Element {
    document().document_element().unwrap_throw()
}

/// A field of what the site's builder wrote into the page.
pub fn config(field: &str) -> JsValue {
    let config = js_sys::Reflect::get(&window(), &"wingbeat".into()).unwrap_throw();
    js_sys::Reflect::get(&config, &field.into()).unwrap_throw()
}

/// One of the theme's variables, such as `--ink`.
pub fn theme(variable: &str) -> String {
    let style = window().get_computed_style(&root()).ok().flatten().unwrap_throw();
    style.get_property_value(variable).unwrap_throw()
}

/// Whether `navigator` has this feature. Plain HTTP and some devices lack several.
pub fn can(feature: &str) -> bool {
    js_sys::Reflect::get(&window().navigator(), &feature.into()).is_ok_and(|it| it.is_truthy())
}

/// The page's address, without its query or fragment.
pub fn address() -> String {
    let whole = window().location().href().unwrap_throw();
    whole.split(['?', '#']).next().unwrap_or_default().into()
}

pub fn clear_fragment() {
    replace_address(&(address() + &window().location().search().unwrap_throw()));
}

pub fn replace_address(new: &str) {
    // A sandboxed frame may refuse, and keeps its address.
    let history = window().history().unwrap_throw();
    let _ = history.replace_state_with_url(&JsValue::NULL, "", Some(new));
}

/// Whether `#game` has this state, such as a `data-phase` of `over`.
pub fn shows(attribute: &str, value: &str) -> bool {
    element("game").get_attribute(attribute).as_deref() == Some(value)
}

/// The ruleset on show.
pub fn ruleset() -> Ruleset {
    let name = element("game").get_attribute("data-rules").unwrap_or_default();
    name.parse().unwrap_or_default()
}

/// Milliseconds since 1970.
pub fn date() -> u64 {
    js_sys::Date::now() as u64
}

pub fn now() -> Millis {
    window().performance().unwrap_throw().now()
}

pub fn element(id: &str) -> HtmlElement {
    document().get_element_by_id(id).expect_throw(id).unchecked_into()
}

pub fn select_all(parent: &Element, selector: &str) -> impl Iterator<Item = HtmlElement> + use<> {
    let nodes = parent.query_selector_all(selector).unwrap_throw();
    (0..).map_while(move |index| Some(nodes.item(index)?.unchecked_into()))
}

pub fn set_attribute(element: &Element, name: &str, value: &str) {
    element.set_attribute(name, value).unwrap_throw();
}

/// Adds or removes an attribute that has no value.
pub fn set_flag(element: &Element, name: &str, on: bool) {
    element.toggle_attribute_with_force(name, on).unwrap_throw();
}

pub fn set_text(id: &str, text: &str) {
    element(id).set_text_content(Some(text));
}

/// Shows a message for a few seconds, and reads it out.
pub fn toast(text: &str) {
    // A new element starts its animation afresh.
    let message = document().create_element("p").unwrap_throw();
    message.set_text_content(Some(text));
    element("toast").replace_children_with_node_1(&message);
}

/// Tells screen readers what the picture shows everyone else.
pub fn announce(text: &str) {
    set_text("announcer", text);
}

/// Listens for as long as the page lives. The handler may prevent the default action.
pub fn listen<E: JsCast>(target: &EventTarget, name: &str, mut handler: impl FnMut(E) + 'static) {
    add_listener(target, name, Box::new(move |event| handler(event.unchecked_into())));
}

pub fn on_click(id: &str, mut handler: impl FnMut() + 'static) {
    add_listener(&element(id), "click", Box::new(move |_| handler()));
}

fn add_listener(target: &EventTarget, name: &str, handler: Box<dyn FnMut(Event)>) {
    let options = AddEventListenerOptions::new();
    options.set_passive(false);
    let callback = Closure::wrap(handler).into_js_value();
    target
        .add_event_listener_with_callback_and_add_event_listener_options(
            name,
            callback.unchecked_ref(),
            &options,
        )
        .unwrap_throw();
}
