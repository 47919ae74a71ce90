//! Joins tickets, the outbox and flocks to the server's replies.

use super::sender::{OutboxSender, SenderNews};
use super::tickets::TicketSupply;
use crate::context::Context;
use crate::daily_flock::DailyFlock;
use crate::records::ScoredRun;
use wingbeat_game::{EndlessCourse, Millis};
use wingbeat_protocol::{Reason, Submission, TicketRequest};
use wingbeat_shell::api::{Failure, Reply, Request};
use wingbeat_shell::effect::{Effect, Timer};
use wingbeat_shell::outcome::{Outcome, toast};
use wingbeat_shell::time::{Now, until_next_day};
use wingbeat_shell::words::{ranks, refusal};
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
    pub fn catch_up(&mut self, context: &Context) -> Outcome {
        let mut outcome = Outcome::none();
        if self.sender.outbox.get().is_orphaned(context.secret()) {
            // An import has brought another secret. The history still has these runs.
            self.sender.forget_all();
            outcome.push(toast(ranks::ORPHANED));
        }
        outcome.and(self.tickets.top_up(context)).and(self.send(context))
    }

    /// Another tab may have sent the run on the board.
    pub fn notice_other_tabs(&mut self, context: &Context) -> Outcome {
        self.sender.outbox.refresh();
        self.sender.was_sent_elsewhere(context).then(|| self.send(context)).into()
    }

    fn send(&mut self, context: &Context) -> Outcome {
        self.sender.send_next(self.tickets.wallet.get(), None, context)
    }

    /// `on_board` says whether the game-over board shows this run, and if it is a new best.
    pub fn land(
        &mut self,
        run: &ScoredRun,
        on_board: Option<bool>,
        expects_rank: bool,
        context: &Context,
    ) -> Outcome {
        self.tickets.wallet.refresh();
        self.tickets.mark_flown(run.course);
        if run.score == 0 {
            return Outcome::none();
        }
        match (self.sender.post(run, self.tickets.wallet.get(), context), on_board) {
            (Some(run), Some(new_best)) => self.sender.show_posted(run, new_best),
            (None, Some(_)) if expects_rank => {
                self.sender.show_unticketed(self.tickets.failure.clone())
            }
            _ => {}
        }
        let until_midnight = until_next_day(context.playfield.now.date) as u32;
        self.send(context).and(run.day.map(|_| Effect::Wake(Timer::Midnight, until_midnight)))
    }

    pub fn receive_tickets(
        &mut self,
        request: TicketRequest,
        reply: &Reply,
        context: &Context,
    ) -> Outcome {
        let was_failing = self.tickets.failure.is_some() && !self.tickets.is_held(request, context);
        self.tickets.receive(request, reply.read(), context);
        let failure = self.tickets.failure.clone();
        let mut outcome = self.note_ban(failure.as_ref());
        outcome.push(self.sender.send_next(self.tickets.wallet.get(), failure.as_ref(), context));
        let is_back = was_failing && failure.is_none() && self.tickets.is_held(request, context);
        outcome.and(is_back.then(|| self.tickets.top_up(context)))
    }

    pub fn receive_receipt(
        &mut self,
        sent: &Submission,
        reply: &Reply,
        context: &Context,
    ) -> Outcome<SenderNews> {
        let answer = reply.read();
        let reason = answer.as_ref().err().and_then(Failure::reason);
        // The server has started on new data. The tickets that came with this one are as dead.
        if reason == Some(Reason::CourseNotIssued)
            && self.tickets.wallet.get().find(&sent.ticket).is_some()
        {
            self.tickets.discard(context.secret());
        }
        self.is_banned |= reason == Some(Reason::Banned);
        self.sender.receive(answer)
    }

    /// Tells the player of a ban, once. `failure` is that of a request that a ban would refuse.
    pub fn note_ban(&mut self, failure: Option<&Failure>) -> Outcome {
        let is_banned = failure.and_then(Failure::reason) == Some(Reason::Banned);
        let is_news = is_banned && !self.is_banned;
        self.is_banned = is_banned || self.is_banned && failure.is_some();
        is_news.then(|| toast(refusal::BANNED)).into()
    }

    /// Leads to the flock as last heard of, and asks for it afresh unless that was just now.
    pub fn flock(&mut self, ruleset: Ruleset, day: u32, context: &Context) -> Outcome<DailyFlock> {
        let (course, now) = (EndlessCourse::daily(ruleset, day), context.playfield.now);
        let known = self.flock.as_ref().filter(|(known, _)| *known == course);
        let mut outcome = Outcome::leading_to(known.map(|(_, flock)| flock.clone()));
        if self.flock_asked.is_none_or(|(it, then)| it != course || now.since(then) > FLOCK_FRESH) {
            self.flock_asked = Some((course, now));
            outcome.push(context.call(Request::Flock { ruleset, day }));
        }
        outcome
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
