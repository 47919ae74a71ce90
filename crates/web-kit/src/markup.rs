//! How a module that loads late adds its part of the page.

use crate::{page, words};
use wasm_bindgen::prelude::*;
use web_sys::{Element, Event, HtmlDialogElement, HtmlElement, HtmlTemplateElement};

/// Adds a module's own HTML. An element with `data-into="ID"` moves to the end of that element,
/// one with `data-before="ID"` in front of it, and the rest stays at the end of the body.
pub fn install(html: &'static str) {
    let holder = page::document().create_element("div").unwrap_throw();
    holder.set_inner_html(html);
    page::document().body().unwrap_throw().append_child(&holder).unwrap_throw();
    words::translate(&holder);
    for dialog in page::select_all(&holder, "dialog") {
        close_on_request(dialog.unchecked_into());
    }
    for part in page::select_all(&holder, "[data-into],[data-before]") {
        if let Some(id) = part.get_attribute("data-into") {
            page::element(&id).append_child(&part).unwrap_throw();
        } else if let Some(id) = part.get_attribute("data-before") {
            page::element(&id).before_with_node_1(&part).unwrap_throw();
        }
    }
}

pub fn open_dialog(id: &str) {
    let dialog: HtmlDialogElement = page::element(id).unchecked_into();
    if !dialog.open() {
        dialog.show_modal().unwrap_throw();
        // Left on Close, the focus would let a stray Space shut the dialog at once.
        if page::select_all(&dialog, "[data-close]:focus").next().is_some() {
            dialog.set_tab_index(-1);
            let _ = dialog.focus();
        }
    }
}

pub fn dialog_on_show() -> Option<HtmlElement> {
    page::select_all(&page::root(), "dialog[open]").last()
}

pub fn close_dialogs() {
    for dialog in page::select_all(&page::root(), "dialog[open]") {
        dialog.unchecked_into::<HtmlDialogElement>().close();
    }
}

/// A translated copy of the element in `<template id>`.
pub fn from_template(id: &str) -> HtmlElement {
    let template: HtmlTemplateElement = page::element(id).unchecked_into();
    let original = template.content().first_element_child().unwrap_throw();
    let copy = page::document().import_node_with_deep(&original, true).unwrap_throw();
    words::translate(copy.unchecked_ref());
    copy.unchecked_into()
}

pub fn find(parent: &Element, selector: &str) -> HtmlElement {
    page::select_all(parent, selector).next().expect_throw(selector)
}

/// Shows `text` in the element, or hides the element if there is none.
pub fn show_text(id: &str, text: Option<&str>) {
    let element = page::element(id);
    element.set_text_content(text);
    element.set_hidden(text.is_none());
}

pub fn set_pressed(id: &str, pressed: bool) {
    page::set_attribute(&page::element(id), "aria-pressed", if pressed { "true" } else { "false" });
}

/// The nearest element round the event's target that matches `selector`.
pub fn closest(event: &Event, selector: &str) -> Option<Element> {
    event.target()?.dyn_into::<Element>().ok()?.closest(selector).ok()?
}

/// A `data-close` button closes a dialog, and so does the backdrop, which counts as the dialog.
fn close_on_request(dialog: HtmlDialogElement) {
    for button in page::select_all(&dialog, "[data-close]") {
        let dialog = dialog.clone();
        page::listen(&button, "click", move |_: Event| dialog.close());
    }
    let backdrop_pressed = std::rc::Rc::new(std::cell::Cell::new(false));
    let (pressed, target) = (backdrop_pressed.clone(), dialog.clone().into());
    // A selection that is dragged out of a field ends in a click on the backdrop too.
    page::listen(&dialog, "pointerdown", move |event: Event| {
        pressed.set(event.target().as_ref() == Some(&target));
    });
    page::listen(&dialog.clone(), "click", move |_: Event| {
        if backdrop_pressed.take() {
            dialog.close();
        }
    });
}
