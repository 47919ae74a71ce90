//! Joins tickets, the outbox and flocks to the server's replies.

use super::sender::OutboxSender;
use super::tickets::TicketSupply;
use crate::api::{Failure, Reply, Request};
use crate::context::Context;
use crate::daily_flock::DailyFlock;
use crate::effect::Timer;
use crate::records::ScoredRun;
use crate::time::{Now, until_next_day};
use crate::words::{ranks, refusal};
use wingbeat_game::{EndlessCourse, Millis};
use wingbeat_protocol::{Reason, Submission, TicketRequest};
use wingbeat_sim::Ruleset;

/// A restart within this long flies with the same flock.
const FLOCK_FRESH: Millis = 20_000.0;

/// What only a page from our server has.
pub struct Online {
    pub tickets: TicketSupply,
    pub sender: OutboxSender,
    flock: Option<(EndlessCourse, DailyFlock)>,
    flock_asked: Option<(EndlessCourse, Now)>,
    pub is_banned: bool,
}

impl Online {
    pub fn new(context: &Context) -> Online {
        let (tickets, sender) = (TicketSupply::new(context), OutboxSender::new(context));
        Online { tickets, sender, flock: None, flock_asked: None, is_banned: false }
    }

    /// Fetches and sends whatever is due. Only runs that wait are retried by the clock, so an idle
    /// page never calls.
    pub fn catch_up(&mut self, context: &mut Context) {
        if self.sender.outbox.get().is_orphaned(&context.secret()) {
            // An import has brought another secret. The history still has these runs.
            self.sender.forget_all();
            context.playfield.toast(ranks::ORPHANED);
        }
        self.tickets.top_up(context);
        self.send(context);
    }

    /// Another tab may have sent the run on the board.
    pub fn notice_other_tabs(&mut self, context: &mut Context) {
        self.sender.outbox.refresh();
        if self.sender.was_sent_elsewhere(context) {
            self.send(context);
        }
    }

    fn send(&mut self, context: &mut Context) -> bool {
        self.sender.send_next(self.tickets.wallet.get(), context)
    }

    /// `on_board` says whether the game-over board shows this run, and if it is a new best.
    pub fn land(
        &mut self,
        scored: &ScoredRun,
        on_board: Option<bool>,
        expects_rank: bool,
        context: &mut Context,
    ) {
        self.tickets.wallet.refresh();
        self.tickets.mark_flown(scored.course);
        if scored.score == 0 {
            return;
        }
        if scored.day.is_some() {
            context.wake(Timer::Midnight, until_next_day(context.playfield.now.date) as u32);
        }
        match (self.sender.post(scored, self.tickets.wallet.get(), context), on_board) {
            (Some(run), Some(new_best)) => self.sender.show_posted(run, new_best),
            (None, Some(_)) if expects_rank => {
                self.sender.show_unticketed(self.tickets.failure.clone())
            }
            _ => {}
        }
        self.send(context);
    }

    /// Returns whether these are the visit's first tickets of their kind.
    pub fn receive_tickets(
        &mut self,
        request: TicketRequest,
        reply: &Reply,
        context: &mut Context,
    ) -> bool {
        let had_failed = self.tickets.failure.is_some();
        let is_first = self.tickets.receive(request, reply.read(), context);
        let failure = self.tickets.failure.clone();
        self.note_ban(failure.as_ref(), context);
        let lacks_ticket = self.send(context);
        match failure {
            Some(failure) if lacks_ticket => self.sender.retry_later(failure, context),
            None if had_failed && is_first => self.tickets.top_up(context),
            _ => {}
        }
        is_first
    }

    pub fn receive_receipt(&mut self, sent: &Submission, reply: &Reply, context: &mut Context) {
        let answer = reply.read();
        let reason = answer.as_ref().err().and_then(Failure::reason);
        // The server has started on new data. The tickets that came with this one are as dead.
        if reason == Some(Reason::CourseNotIssued)
            && self.tickets.wallet.get().find(&sent.ticket).is_some()
        {
            self.tickets.discard(context.secret());
        }
        self.is_banned |= reason == Some(Reason::Banned);
        if self.sender.receive(answer, context) {
            self.catch_up(context);
        }
    }

    /// Tells the player of a ban, once. `failure` is that of a request that a ban would refuse.
    pub fn note_ban(&mut self, failure: Option<&Failure>, context: &mut Context) {
        let is_banned = failure.and_then(Failure::reason) == Some(Reason::Banned);
        if is_banned && !self.is_banned {
            context.playfield.toast(refusal::BANNED);
        }
        self.is_banned = is_banned || self.is_banned && failure.is_some();
    }

    /// The flock as last heard of, which is asked for afresh unless that was just now.
    pub fn flock(&mut self, ruleset: Ruleset, day: u32, context: &mut Context) -> DailyFlock {
        let (course, now) = (EndlessCourse::daily(ruleset, day), context.playfield.now);
        if self
            .flock_asked
            .is_none_or(|(asked, then)| asked != course || now.since(then) > FLOCK_FRESH)
        {
            self.flock_asked = Some((course, now));
            context.call(Request::Flock { ruleset, day });
        }
        let known = self.flock.as_ref().filter(|(known, _)| *known == course);
        known.map(|(_, flock)| flock.clone()).unwrap_or_default()
    }

    /// Without it the player flies alone, and the next restart asks again.
    pub fn receive_flock(&mut self, course: EndlessCourse, reply: &Reply) -> Option<DailyFlock> {
        self.flock_asked.filter(|(asked, _)| *asked == course)?;
        let flock = reply.read().ok().map(DailyFlock::new);
        match &flock {
            Some(flock) => self.flock = Some((course, flock.clone())),
            None => self.flock_asked = None,
        }
        flock
    }
}
