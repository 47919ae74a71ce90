//! Short ways to the browser. What no browser refuses is unwrapped.

use js_sys::Reflect;
use wasm_bindgen::prelude::*;
use web_sys::{
    AddEventListenerOptions, Document, Element, Event, EventTarget, HtmlElement, Window,
};
use wingbeat_shell::time::Now;

pub fn window() -> Window {
    js_sys::global().unchecked_into()
}

pub fn document() -> Document {
    window().document().unwrap_throw()
}

/// The `<html>` element.
pub fn root() -> HtmlElement {
    document().document_element().unwrap_throw().unchecked_into()
}

pub fn now() -> Now {
    Now { page: window().performance().unwrap_throw().now(), date: js_sys::Date::now() as u64 }
}

pub fn address() -> String {
    window().location().href().unwrap_throw()
}

/// A property, which is `undefined` if it or the object is missing.
pub fn get(object: &JsValue, name: &str) -> JsValue {
    Reflect::get(object, &name.into()).unwrap_or_default()
}

pub fn set(object: &JsValue, name: &str, value: &JsValue) {
    let _ = Reflect::set(object, &name.into(), value);
}

/// The texts in a JavaScript array.
pub fn strings(array: &js_sys::Array) -> Vec<String> {
    (0..).map_while(|index| array.get(index).as_string()).collect()
}

/// A field of what the site's builder wrote into the page.
pub fn config(field: &str) -> JsValue {
    get(&get(&window(), "wingbeat"), field)
}

/// One of the theme's variables, such as `--ink`.
pub fn theme(variable: &str) -> String {
    let style = window().get_computed_style(&root()).ok().flatten().unwrap_throw();
    style.get_property_value(variable).unwrap_throw()
}

/// Whether `navigator` has this feature. Plain HTTP and some devices lack several.
pub fn can(feature: &str) -> bool {
    get(&window().navigator(), feature).is_truthy()
}

pub fn create(tag: &str) -> HtmlElement {
    document().create_element(tag).unwrap_throw().unchecked_into()
}

/// Adds a new element at the end of `parent`.
pub fn append(parent: &Element, tag: &str) -> HtmlElement {
    let element = create(tag);
    parent.append_child(&element).unwrap_throw();
    element
}

pub fn select_all(parent: &Element, selector: &str) -> impl Iterator<Item = HtmlElement> + use<> {
    let nodes = parent.query_selector_all(selector).unwrap_throw();
    (0..).map_while(move |index| Some(nodes.item(index)?.unchecked_into()))
}

/// The nearest element round the event's target that matches `selector`.
pub fn closest(event: &Event, selector: &str) -> Option<Element> {
    event.target()?.dyn_into::<Element>().ok()?.closest(selector).ok()?
}

pub fn set_attribute(element: &Element, name: &str, value: &str) {
    element.set_attribute(name, value).unwrap_throw();
}

/// Adds or removes an attribute that has no value.
pub fn set_flag(element: &Element, name: &str, on: bool) {
    element.toggle_attribute_with_force(name, on).unwrap_throw();
}

/// Tells the page's own scripts, by an event on the window with `text` as its `detail`.
pub fn announce(name: &str, text: &str) {
    let event = Event::new(name).unwrap_throw();
    set(&event, "detail", &text.into());
    let _ = window().dispatch_event(&event);
}

/// Listens for as long as the page lives. The handler may prevent the default action.
pub fn listen<E: JsCast>(target: &EventTarget, name: &str, mut handler: impl FnMut(E) + 'static) {
    add_listener(target, name, Box::new(move |event| handler(event.unchecked_into())));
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
