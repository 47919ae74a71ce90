//! Keeps tickets in hand, gives the game their courses, and pairs each run with its ticket.

use crate::{api, player, submit};
use std::cell::RefCell;
use wasm_bindgen_futures::spawn_local;
use web_sys::Event;
use wingbeat_game::messages::{Command, Mode, Notice, Phase};
use wingbeat_game::online::{Failure, Wallet};
use wingbeat_sim::Ruleset;
use wingbeat_web_kit::{bus, page};

/// Enough for both rulesets. It stops the asking if a server's tickets never satisfy the wallet.
const MOST_REQUESTS: u32 = 6;

#[derive(Default)]
struct Desk {
    /// Whose tickets the wallet holds.
    secret: String,
    wallet: Wallet,
    fetching: bool,
    /// Why the last request failed, if it did.
    failure: Option<Failure>,
}

thread_local! {
    static DESK: RefCell<Desk> = RefCell::default();
}

pub fn start() {
    bus::on_notice(|notice| match notice {
        Notice::Screen { phase: Phase::Title | Phase::Ready | Phase::Over, .. } => top_up(),
        Notice::Ready { ruleset, seed, mode } => DESK.with_borrow_mut(|desk| {
            desk.wallet.lay_out(ruleset, seed, mode);
            desk.offer_course(ruleset);
        }),
        Notice::Flapped { tick: 0 } => DESK.with_borrow_mut(|desk| desk.wallet.take_off()),
        Notice::Ended(run) => {
            let (ticketed, secret, failure) = DESK.with_borrow_mut(|desk| {
                (desk.wallet.land(&run), desk.secret.clone(), desk.failure.clone())
            });
            let could_rank = run.score > 0 && matches!(run.mode, Mode::Solo | Mode::Daily { .. });
            match ticketed {
                Some(ticketed) => submit::post(&secret, ticketed, run.new_best),
                None if could_rank => submit::say_unticketed(failure),
                None => {}
            }
        }
        _ => {}
    });
    // This is all that shows of an import, which may have brought another secret.
    bus::on_command(|command| {
        if let Command::MergeBest { .. } = command {
            top_up();
        }
    });
    page::listen(&page::window(), "online", |_: Event| top_up());
    page::listen(&page::document(), "visibilitychange", |_: Event| top_up());
}

/// A failure is not retried until the next screen, so an idle page never calls.
pub fn top_up() {
    if DESK.with_borrow_mut(|desk| std::mem::replace(&mut desk.fetching, true)) {
        return;
    }
    spawn_local(async {
        let failure = fetch_all_wanted().await.err();
        DESK.with_borrow_mut(|desk| (desk.fetching, desk.failure) = (false, failure));
    });
}

/// The server has disowned a ticket, as it does after a start on new data. Those that came with
/// it are as dead.
pub fn replace_if_held(token: &str) {
    DESK.with_borrow_mut(|desk| desk.wallet.discard_if_it_holds(token));
    top_up();
}

async fn fetch_all_wanted() -> Result<(), Failure> {
    for _ in 0..MOST_REQUESTS {
        let wanted = DESK.with_borrow_mut(|desk| {
            desk.follow_player();
            desk.wallet.wanted(page::ruleset(), page::date())
        });
        let Some(request) = wanted else { break };
        let tickets = api::tickets(request).await?;
        DESK.with_borrow_mut(|desk| {
            desk.wallet.receive(request, tickets, page::date());
            desk.offer_course(request.ruleset);
        });
    }
    Ok(())
}

impl Desk {
    fn follow_player(&mut self) {
        let secret = player::secret();
        if self.secret != secret {
            submit::give_up_orphans(&secret);
            self.secret = secret;
            self.wallet.discard_tickets();
        }
    }

    fn offer_course(&self, ruleset: Ruleset) {
        if let Some(seed) = self.wallet.next_seed(ruleset, page::date()) {
            bus::command(&Command::OfferSeed { ruleset, seed });
        }
    }
}
