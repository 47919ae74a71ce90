//! The address bar and the browser's history. A sandboxed frame may refuse to change either.

use crate::browser::{self, window};
use wasm_bindgen::prelude::*;
use web_sys::History;
use wingbeat_shell::event::Event;

/// The state of an entry that is the game's own.
const MARK: &str = "wingbeat";

pub fn listen(send: fn(Event)) {
    // A new fragment causes this too.
    browser::listen(&window(), "popstate", move |_: web_sys::Event| {
        send(Event::Navigated(browser::address(), is_marked()));
    });
}

pub fn is_marked() -> bool {
    history().state().is_ok_and(|state| state == MARK)
}

pub fn push(address: &str) {
    let _ = history().push_state_with_url(&MARK.into(), "", Some(address));
}

pub fn replace(address: &str, is_marked: bool) {
    let _ = history().replace_state_with_url(&is_marked.then_some(MARK).into(), "", Some(address));
}

pub fn go_back() {
    let _ = history().back();
}

fn history() -> History {
    window().history().unwrap_throw()
}
