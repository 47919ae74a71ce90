//! Sends the outbox, and says on the game-over board what became of the run.

use crate::{api, form, player, ranks, tickets};
use gloo_timers::callback::Timeout;
use std::cell::{Cell, RefCell};
use wasm_bindgen_futures::spawn_local;
use web_sys::Event;
use wingbeat_game::messages::{Notice, Phase};
use wingbeat_game::online::{Failure, Outbox, UnsentRun, retry_delay};
use wingbeat_game::storage::Stored;
use wingbeat_protocol::{Placing, Reason, Receipt};
use wingbeat_web_kit::{bus, page, storage, words};

const LONGEST_RETRY_DELAY: u32 = 30_000;

thread_local! {
    static OUTBOX: RefCell<Stored<Outbox>> = RefCell::new(storage::open());
    /// The run on the game-over board.
    static ON_BOARD: RefCell<Option<UnsentRun>> = const { RefCell::new(None) };
    static SENDING: Cell<bool> = const { Cell::new(false) };
    static FAILURES: Cell<u32> = const { Cell::new(0) };
    static RETRY: Cell<Option<Timeout>> = const { Cell::new(None) };
}

pub fn start() {
    bus::on_notice(|notice| {
        if let Notice::Screen { phase: Phase::Title | Phase::Ready | Phase::Playing, .. } = notice {
            clear_board();
        }
    });
    page::listen(&page::window(), "online", |_: Event| send_all());
    send_all();
}

/// The run is stored first, so that closing the page loses nothing.
pub fn post(secret: &str, run: UnsentRun, new_best: bool) {
    update(|outbox| outbox.add(secret, run.clone(), page::date()));
    ON_BOARD.set(Some(run));
    page::element("over-ranks").set_hidden(false);
    if player::read().name.is_some() {
        note(&words::text("ranks.sending"));
    } else if new_best {
        note(&words::text("ranks.invitation"));
    }
    send_all();
}

/// `failure` is that of the last request for tickets.
pub fn say_unticketed(failure: Option<Failure>) {
    if player::read().name.is_some() {
        let cause = failure.map_or_else(|| words::text("ranks.no_ticket"), |it| api::explain(&it));
        note(&words::fill("ranks.refused", &[("reason", &cause)]));
    }
}

/// The day of the run on the game-over board, if that was a daily one.
pub fn day_on_board() -> Option<u32> {
    ON_BOARD.with_borrow(|run| run.as_ref()?.day)
}

pub fn forget_all() {
    update(|outbox| *outbox = Outbox::default());
    note("");
}

/// An import has brought another secret. The history still has the runs that waited.
pub fn give_up_orphans(secret: &str) {
    if OUTBOX.with_borrow(|outbox| outbox.get().is_orphaned(secret)) {
        forget_all();
        page::toast(&words::text("ranks.orphaned"));
    }
}

pub fn send_all() {
    if SENDING.replace(true) {
        return;
    }
    spawn_local(async {
        RETRY.take();
        while let Some(run) = next() {
            match api::submit(&run.submission).await {
                Err(failure) if failure.is_temporary() => {
                    retry_later(&failure);
                    break;
                }
                // The name was deleted elsewhere. The run waits for a new one.
                Err(failure) if failure.reason() == Some(Reason::NameNeeded) => {
                    player::update(|player| player.name = None);
                    tell(&run, Err(failure));
                }
                answer => {
                    update(|outbox| outbox.remove(&run));
                    tell(&run, answer);
                }
            }
        }
        SENDING.set(false);
    });
}

/// Nothing goes out without a name.
fn next() -> Option<UnsentRun> {
    let secret = player::read().name.map(|_| player::secret())?;
    OUTBOX.with_borrow_mut(|outbox| {
        outbox.refresh();
        outbox.get().first(&secret).cloned()
    })
}

fn retry_later(failure: &Failure) {
    FAILURES.set(FAILURES.get() + 1);
    RETRY.set(Some(Timeout::new(retry_delay(FAILURES.get(), LONGEST_RETRY_DELAY), send_all)));
    if ON_BOARD.with_borrow(Option::is_some) {
        note(&words::fill("ranks.kept", &[("reason", &api::explain(failure))]));
    }
}

fn tell(run: &UnsentRun, answer: Result<Receipt, Failure>) {
    if FAILURES.take() > 0 {
        tickets::top_up();
    }
    if answer.as_ref().is_err_and(|failure| failure.reason() == Some(Reason::CourseNotIssued)) {
        tickets::replace_if_held(&run.submission.ticket);
    }
    ranks::reload_if_open();
    let on_board = ON_BOARD.with_borrow(|shown| shown.as_ref() == Some(run));
    match answer {
        Ok(receipt) if on_board => note(&placings(receipt)),
        Ok(_) => {}
        Err(failure) => {
            let reason = api::explain(&failure);
            if on_board {
                note(&words::fill("ranks.refused", &[("reason", &reason)]));
            } else {
                let values = [("score", &run.score as _), ("reason", &reason as _)];
                page::toast(&words::fill("ranks.refused_earlier", &values));
            }
        }
    }
}

fn placings(receipt: Receipt) -> String {
    let say = |key, Placing { rank, players, .. }| {
        words::fill(key, &[("rank", &rank), ("players", &players)])
    };
    match receipt.daily {
        Some(daily) => say("ranks.placed_today", daily),
        None => say("ranks.placed", receipt.all_time),
    }
}

fn note(text: &str) {
    form::set_news("rank-note", text);
}

fn clear_board() {
    ON_BOARD.set(None);
    note("");
    page::element("over-ranks").set_hidden(true);
}

fn update(change: impl FnOnce(&mut Outbox)) {
    OUTBOX.with_borrow_mut(|outbox| {
        outbox.update(change);
        storage::report(outbox);
    });
}
