//! The page's words in the language that `<html lang>` names. They only ever become text.

use crate::page;
use js_sys::{Object, Reflect};
use wasm_bindgen::prelude::*;
use web_sys::Element;
use wingbeat_game::language::FALLBACK;

/// The languages that the site was built with.
pub fn languages() -> Vec<String> {
    let tags = Object::keys(page::config("words").unchecked_ref::<Object>());
    (0..).map_while(|index| tags.get(index).as_string()).collect()
}

pub fn language() -> String {
    page::root().get_attribute("lang").unwrap_or_default()
}

pub fn text(key: &str) -> String {
    text_in(&language(), key).or_else(|| text_in(FALLBACK, key)).unwrap_or_else(|| key.into())
}

pub fn text_in(language: &str, key: &str) -> Option<String> {
    let table = Reflect::get(&page::config("words"), &language.into()).ok()?;
    Reflect::get(&table, &key.into()).ok()?.as_string()
}

/// The text of `key` with each `{name}` filled in. A value is never searched for more names.
pub fn fill(key: &str, values: &[(&str, &dyn std::fmt::Display)]) -> String {
    let template = text(key);
    let pieces = template.split(['{', '}']).enumerate().map(|(index, piece)| {
        match values.iter().find(|(name, _)| index % 2 == 1 && *name == piece) {
            Some((_, value)) => value.to_string(),
            None => piece.to_owned(),
        }
    });
    pieces.collect()
}

/// Puts a text in the element, where it follows a change of language.
pub fn show(id: &str, key: &str) {
    page::set_attribute(&page::element(id), "data-text", key);
    page::set_text(id, &text(key));
}

/// Fills in every `data-text` (the content) and `data-label` (the accessible name) inside `parent`.
pub fn translate(parent: &Element) {
    for element in page::select_all(parent, "[data-text],[data-label]") {
        if let Some(key) = element.get_attribute("data-text") {
            element.set_text_content(Some(&text(&key)));
        }
        if let Some(key) = element.get_attribute("data-label") {
            page::set_attribute(&element, "aria-label", &text(&key));
            page::set_attribute(&element, "title", &text(&key));
        }
    }
}
