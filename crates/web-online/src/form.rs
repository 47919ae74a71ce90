//! Short ways to fields, buttons and rows.

use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlButtonElement, HtmlDialogElement, HtmlInputElement, KeyboardEvent};
use wingbeat_web_kit::{markup, page};

/// What Safari reports for the Enter that ends an input method's composition.
const COMPOSING_KEY_CODE: u32 = 229;

pub fn field(id: &str) -> HtmlInputElement {
    page::element(id).unchecked_into()
}

pub fn dialog(id: &str) -> HtmlDialogElement {
    page::element(id).unchecked_into()
}

pub fn enable(id: &str, enabled: bool) {
    page::element(id).unchecked_into::<HtmlButtonElement>().set_disabled(!enabled);
}

pub fn focus(id: &str) {
    let _ = page::element(id).focus();
}

/// A `<form>` would do this, but not in a sandboxed frame.
pub fn on_enter(id: &str, mut handler: impl FnMut() + 'static) {
    page::listen(&page::element(id), "keydown", move |key: KeyboardEvent| {
        if key.key() == "Enter" && !key.is_composing() && key.key_code() != COMPOSING_KEY_CODE {
            key.prevent_default();
            handler();
        }
    });
}

pub fn fill(row: &Element, selector: &str, text: &dyn std::fmt::Display) {
    markup::find(row, selector).set_text_content(Some(&text.to_string()));
}

/// Scrolls the player's own row to the middle of `view`, as far as it goes.
pub fn centre_own_row(view: &Element) {
    if let Some(own) = page::select_all(view, "[aria-current]").next() {
        view.set_scroll_top(own.offset_top() - (view.client_height() - own.offset_height()) / 2);
    }
}

/// Setting the same text again would have a live region read it out again.
pub fn set_news(id: &str, text: &str) {
    if page::element(id).text_content().as_deref() != Some(text) {
        page::set_text(id, text);
    }
}

/// Keeps a right-to-left name from reordering the sentence round it.
pub fn isolated(name: &str) -> String {
    format!("\u{2068}{name}\u{2069}")
}
