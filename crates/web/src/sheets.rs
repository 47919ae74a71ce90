//! Style sheets of art that come only when they are needed.

use crate::browser::{self, config, get, select_all};
use wasm_bindgen::UnwrapThrowExt;
use web_sys::Event;

/// `redraw` is called once it has come. If it fails to, it can be asked for again.
pub fn load(name: &str, redraw: fn()) {
    load_or_else(name, redraw, || {});
}

/// The same, and calls `on_failure` if it doesn't come.
pub fn load_or_else(name: &str, redraw: fn(), on_failure: impl Fn() + 'static) {
    let head = select_all(&browser::root(), "head").next().unwrap_throw();
    let Some(address) = get(&config("sheets"), name).as_string() else { return };
    if select_all(&head, &format!("[href='{address}']")).next().is_none() {
        let link = browser::append(&head, "link");
        browser::listen(&link, "load", move |_: Event| redraw());
        let failed = link.clone();
        browser::listen(&link, "error", move |_: Event| {
            failed.remove();
            on_failure();
        });
        browser::set_attribute(&link, "rel", "stylesheet");
        browser::set_attribute(&link, "href", &address);
    }
}
