//! Keeps the wallet stocked for every ruleset.

use crate::context::Context;
use wingbeat_game::EndlessCourse;
use wingbeat_protocol::{MAX_TICKETS, TicketRequest, Tickets};
use wingbeat_shell::api::{Failure, Request};
use wingbeat_shell::outcome::Outcome;
use wingbeat_shell::storage::Stored;
use wingbeat_shell::wallet::Wallet;
use wingbeat_sim::Ruleset;

pub struct TicketSupply {
    pub wallet: Stored<Wallet>,
    awaited: Vec<TicketRequest>,
    /// What this visit has been given. Older tickets may be from a server that has since started
    /// afresh, so they serve only until then.
    renewed: Vec<TicketRequest>,
    /// Why the last request failed, if it did.
    pub failure: Option<Failure>,
}

impl TicketSupply {
    pub fn new(context: &Context) -> TicketSupply {
        let wallet = Stored::open(&context.storage);
        TicketSupply { wallet, awaited: Vec::new(), renewed: Vec::new(), failure: None }
    }

    /// Asks for whatever is missing. Tomorrow's course is ready before midnight. After a failure, one
    /// request is enough to learn whether the server is back.
    pub fn top_up(&mut self, context: &Context) -> Outcome {
        let mut outcome = Outcome::none();
        let (secret, now) = (context.secret(), context.playfield.now);
        self.wallet.refresh();
        if self.wallet.get().secret != secret {
            self.discard(secret);
        }
        for day in [None, Some(now.day()), Some(now.day() + 1)] {
            for &ruleset in Ruleset::ALL {
                let request =
                    TicketRequest { ruleset, day, count: day.is_none().then_some(MAX_TICKETS) };
                let may_ask = self.failure.is_none() || self.awaited.is_empty();
                if !self.is_held(request, context) && may_ask && !self.awaited.contains(&request) {
                    self.awaited.push(request);
                    outcome.push(context.call(Request::Tickets(request)));
                }
            }
        }
        outcome
    }

    /// Whether there is no need to ask for `request`.
    pub fn is_held(&self, request: TicketRequest, context: &Context) -> bool {
        self.has_renewed(request)
            && self.wallet.get().is_stocked(request, context.playfield.now.date)
    }

    /// Whether this visit has been given tickets of this kind.
    pub fn has_renewed(&self, request: TicketRequest) -> bool {
        self.renewed.contains(&request)
    }

    pub fn receive(
        &mut self,
        request: TicketRequest,
        reply: Result<Tickets, Failure>,
        context: &Context,
    ) {
        self.awaited.retain(|awaited| *awaited != request);
        self.failure = reply.as_ref().err().cloned();
        let Ok(tickets) = reply else { return };
        self.wallet.update(|wallet| wallet.receive(request, tickets, context.playfield.now.date));
        if !self.has_renewed(request) {
            self.renewed.push(request);
        }
    }

    /// The course for a solo run, which is not given again while there are others.
    pub fn take_course(&mut self, context: &Context) -> Option<EndlessCourse> {
        self.wallet.refresh();
        let course = self
            .wallet
            .get()
            .next_course(context.playfield.session.ruleset, context.playfield.now.date)?;
        self.mark_flown(course);
        Some(course)
    }

    pub fn mark_flown(&mut self, course: EndlessCourse) {
        if self.wallet.get().ticket_for(course).is_some() {
            self.wallet.update(|wallet| wallet.mark_flown(course));
        }
    }

    /// Throws all tickets away, and begins a wallet for `secret`.
    pub fn discard(&mut self, secret: &str) {
        self.wallet.update(|wallet| *wallet = Wallet::of(secret.into()));
        self.awaited.clear();
    }
}
