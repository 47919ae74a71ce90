//! Opens the run in the page's address, and makes links to others.

use crate::{challenge, viewer};
use wasm_bindgen::prelude::*;
use web_sys::Event;
use wingbeat_game::messages::{Command, Mode, Notice};
use wingbeat_sim::{CodeError, Link, LinkKind, Replay};
use wingbeat_web_kit::{bus, markup, page, words};

pub fn start() {
    page::listen(&page::window(), "hashchange", |_: Event| {
        let went_back = page::window().location().hash().unwrap_throw().is_empty();
        if went_back && ["challenge", "watch"].iter().any(|mode| page::shows("data-mode", mode)) {
            markup::close_dialogs();
            bus::command(&Command::ShowTitle);
        }
        open();
    });
    open();

    let mut was_in_link = false;
    bus::on_notice(move |notice| {
        if let Notice::Screen { mode, .. } = notice {
            let in_link = matches!(mode, Mode::Challenge | Mode::Watch);
            if std::mem::replace(&mut was_in_link, in_link) && !in_link {
                forget();
            }
        }
    });
}

pub fn to(kind: LinkKind, replay: &Replay) -> String {
    format!("{}#{}{}", page::address(), kind.prefix(), replay.to_code())
}

fn find() -> Option<Link> {
    Link::find(&page::window().location().hash().unwrap_throw())
}

fn open() {
    let Some(link) = find() else { return };
    markup::close_dialogs();
    match (link.kind, link.replay) {
        (LinkKind::Challenge, Ok(replay)) => challenge::begin(replay),
        (LinkKind::Watch, Ok(replay)) => viewer::open(replay),
        (_, Err(error)) => page::toast(&words::text(message_key(error))),
    }
}

/// Once the player has moved on, a reload must not bring the link's run back.
fn forget() {
    if find().is_some() {
        page::clear_fragment();
    }
}

pub fn message_key(error: CodeError) -> &'static str {
    match error {
        CodeError::CutOff => "link.cut_off",
        CodeError::Altered => "link.altered",
        CodeError::TooNew => "link.too_new",
        CodeError::TooLarge => "link.too_large",
        _ => "link.not_a_code",
    }
}
