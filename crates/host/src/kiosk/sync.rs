//! A kiosk's dealings with the server: its event, its courses and its visitors' runs.

use super::save::{KioskSave, ServerClock, UnsentRun};
use std::rc::Rc;
use wingbeat_shell::api::{Call, Failure, Reply, Request, retry_delay};
use wingbeat_shell::environment::Environment;
use wingbeat_shell::outcome::Outcome;
use wingbeat_shell::playfield::Playfield;

use crate::polling::Polling;
use std::collections::BTreeMap;
use wingbeat_game::{EndlessCourse, Millis};
use wingbeat_protocol::{
    EndTime, EventInView, MAX_TICKETS, Reason, Receipt, Submission, TicketRequest, VisitorRun,
};
use wingbeat_shell::storage::{Storage, Stored, to_json};
use wingbeat_shell::time::{Date, Now};
use wingbeat_shell::wallet::Wallet;
use wingbeat_sim::Ruleset;

const EVENT_REST: Millis = 10_000.0;
const RETRY_REST: Millis = 2000.0;
const LONGEST_RUN_REST: u32 = 600_000;

/// The server takes a kiosk's run on a ticket of any age, so the wallet gets a date before them all.
const BEFORE_ANY_EXPIRY: Date = 0;

pub struct ServerSync {
    pub save: Stored<KioskSave>,
    /// Why the last request failed, if it did.
    pub failure: Option<Failure>,
    wanted_event: Option<String>,
    /// What is flown outside an event.
    usual_ruleset: Ruleset,
    /// Stored tickets may be from a server that has since started afresh.
    has_fresh_tickets: bool,
    /// The page's time at which the server's clock had `reached` its stored value.
    clock_read_at: Millis,
    sending: Option<UnsentRun>,
    /// By visitor, the runs that have been refused for now: how often, and when to try again.
    postponed: BTreeMap<String, (u32, Millis)>,
    event: Polling,
    tickets: Polling,
    runs: Polling,
}

impl ServerSync {
    pub fn new(
        wanted_event: Option<String>,
        storage: &Rc<dyn Storage>,
        playfield: &Playfield,
        environment: &Environment,
    ) -> ServerSync {
        let mut sync = ServerSync {
            save: Stored::open(storage),
            failure: None,
            wanted_event,
            usual_ruleset: playfield.session.ruleset,
            has_fresh_tickets: false,
            clock_read_at: playfield.now.page,
            sending: None,
            postponed: BTreeMap::new(),
            event: Polling::default(),
            tickets: Polling::default(),
            runs: Polling::default(),
        };
        if sync.key().is_empty() {
            sync.adopt(environment.new_secret());
        }
        sync
    }

    pub fn key(&self) -> &str {
        &self.save.get().wallet.secret
    }

    pub fn adopt(&mut self, key: String) {
        if key != self.key() {
            self.save.update(|save| (save.wallet, save.event_info) = (Wallet::of(key), None));
            self.event.hurry();
        }
    }

    pub fn event_info(&self) -> Option<&EventInView> {
        self.save.get().event_info.as_ref()
    }

    pub fn ruleset(&self) -> Ruleset {
        let event = self.event_info().and_then(|info| info.event.as_ref());
        event.map_or(self.usual_ruleset, |event| event.plan.ruleset)
    }

    /// While the server is away, those that have been flown come round again.
    pub fn next_course(&self) -> Option<EndlessCourse> {
        self.save.get().wallet.next_course(self.ruleset(), BEFORE_ANY_EXPIRY)
    }

    /// The server's time. It is counted on by the page's clock, which nobody can set.
    pub fn note_time(&mut self, now: Now) -> Option<EndTime> {
        let clock = self.save.get().clock?;
        let reached = clock.reached + (now.page - self.clock_read_at) as u64;
        self.set_clock(ServerClock { reached, ..clock }, now);
        Some(EndTime {
            earliest: reached,
            estimate: now.date.saturating_add_signed(-clock.device_lead),
        })
    }

    /// Asks for and sends whatever is due.
    pub fn catch_up(&mut self, now: Now) -> Outcome {
        let mut outcome = Outcome::none();
        if self.event.begin_if_due(now.page) {
            outcome.push(Call::new(self.key(), Request::Event(self.wanted_event.clone())));
        }
        let request =
            TicketRequest { ruleset: self.ruleset(), day: None, count: Some(MAX_TICKETS) };
        let is_stocked =
            self.has_fresh_tickets && self.save.get().wallet.is_stocked(request, now.date);
        if self.event_info().is_some() && !is_stocked && self.tickets.begin_if_due(now.page) {
            outcome.push(Call::new(self.key(), Request::Tickets(request)));
        }
        let is_due = |run: &&UnsentRun| {
            self.postponed.get(&run.visitor).is_none_or(|&(_, due)| now.page >= due)
        };
        if let Some(unsent) = self.save.get().unsent.iter().find(is_due).cloned()
            && self.runs.begin_if_due(now.page)
        {
            let UnsentRun { visitor, name, run } = self.sending.insert(unsent).clone();
            let age = now.date.checked_sub(run.ended);
            let submission = Submission { ticket: run.ticket, replay: run.replay, age };
            let body = VisitorRun { visitor, name, run: submission, ended: run.ended_on_server };
            let (route, body) = ("visitors".into(), Some(to_json(&body)));
            outcome.push(Call::new(&run.kiosk, Request::Other { method: "POST", route, body }));
        }
        outcome
    }

    /// Returns a run and the server's answer, if there is one to tell.
    pub fn receive(
        &mut self,
        call: Call,
        reply: &Reply,
        now: Now,
    ) -> Option<(UnsentRun, Result<Receipt, Failure>)> {
        let is_ours = call.secret == self.key();
        match call.request {
            Request::Event(_) => {
                let info = self.read::<EventInView>(reply).filter(|_| is_ours);
                self.event
                    .rest_until(now.page + if info.is_some() { EVENT_REST } else { RETRY_REST });
                let info = info?;
                let device_lead = now.date as i64 - info.now as i64;
                self.set_clock(ServerClock { reached: info.now, device_lead }, now);
                self.save.update(|save| save.event_info = Some(info));
            }
            Request::Tickets(request) => {
                self.tickets.rest_until(now.page + RETRY_REST);
                let tickets = self.read(reply).filter(|_| is_ours)?;
                self.save.update(|save| save.wallet.receive(request, tickets, now.date));
                self.has_fresh_tickets = true;
            }
            _ => return self.receive_receipt(reply.read(), now.page),
        }
        None
    }

    fn receive_receipt(
        &mut self,
        answer: Result<Receipt, Failure>,
        now: Millis,
    ) -> Option<(UnsentRun, Result<Receipt, Failure>)> {
        let sent = self.sending.take()?;
        let failure = answer.as_ref().err();
        self.failure = failure.filter(|it| it.is_temporary()).cloned();
        self.runs.rest_until(now + self.failure.as_ref().map_or(0.0, |_| RETRY_REST));
        match failure.and_then(Failure::reason) {
            _ if self.failure.is_some() => None,
            // Its bird was left in mid-air and has yet to fall, or the server's clock is behind.
            Some(Reason::TooFast) => {
                self.postpone(&sent, now);
                None
            }
            // The server may have been started on the wrong data folder.
            Some(Reason::CourseNotIssued) => {
                let is_first = self.postpone(&sent, now) == 1;
                self.has_fresh_tickets &= !is_first;
                is_first.then_some((sent, answer))
            }
            _ => {
                self.postponed.remove(&sent.visitor);
                self.save.update(|save| save.unsent.retain(|other| *other != sent));
                Some((sent, answer))
            }
        }
    }

    /// Lets the runs behind it go first. Returns how often it has been refused.
    fn postpone(&mut self, run: &UnsentRun, now: Millis) -> u32 {
        let (refusals, due) = self.postponed.entry(run.visitor.clone()).or_default();
        *refusals += 1;
        *due = now + RETRY_REST + Millis::from(retry_delay(*refusals, LONGEST_RUN_REST));
        *refusals
    }

    fn set_clock(&mut self, clock: ServerClock, now: Now) {
        self.clock_read_at = now.page;
        self.save.update(|save| save.clock = Some(clock));
    }

    fn read<T: serde::de::DeserializeOwned>(&mut self, reply: &Reply) -> Option<T> {
        let answer = reply.read();
        self.failure = answer.as_ref().err().cloned();
        answer.ok()
    }
}
