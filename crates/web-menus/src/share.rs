//! The dialog that hands out a run as a link and a picture.

use crate::{links, score_card};
use std::cell::RefCell;
use wasm_bindgen_futures::spawn_local;
use wingbeat_game::messages::Notice;
use wingbeat_sim::{LinkKind, Replay};
use wingbeat_web_kit::{bus, markup, page, share, words};

thread_local! {
    static LAST_RUN: RefCell<Option<Replay>> = const { RefCell::new(None) };
    static MESSAGE: RefCell<String> = const { RefCell::new(String::new()) };
}

pub fn start() {
    bus::on_notice(|notice| {
        if let Notice::Ended(run) | Notice::MissedRun(run) = notice {
            LAST_RUN.set(Some(run.replay));
        }
    });
    for id in ["share", "share-back"] {
        page::on_click(id, || {
            LAST_RUN.with_borrow(|run| run.as_ref().map(|run| open(LinkKind::Challenge, run)));
        });
    }
    page::on_click("share-send", send);
    page::on_click("share-save", || {
        let picture = page::element("share-card").get_attribute("src").unwrap_or_default();
        share::download(&picture, "score.png");
    });
}

pub fn open(kind: LinkKind, replay: &Replay) {
    if let Err(error) = Replay::from_code(&replay.to_code()) {
        return page::toast(&words::text(links::message_key(error)));
    }
    let score = replay.fly().score();
    let key = if replay.practice { "share.message_practice" } else { "share.message" };
    let message = words::fill(key, &[("score", &score), ("title", &page::document().title())]);
    let card = page::element("share-card");
    page::set_attribute(&card, "alt", &message);
    page::set_attribute(&page::element("share-link"), "value", &links::to(kind, replay));
    MESSAGE.set(message);
    markup::open_dialog("share-dialog");
    send();

    let replay = replay.clone();
    spawn_local(async move {
        let picture = score_card::paint(&replay, score).await;
        card.set_hidden(picture.is_err());
        page::element("share-save").set_hidden(picture.is_err());
        page::set_attribute(&card, "src", &picture.unwrap_or_default());
    });
}

fn send() {
    MESSAGE.with_borrow(|message| share::send_link("share-link", "share-status", message));
}
