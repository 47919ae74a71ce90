//! The tickets in hand. They are fetched ahead, so that a run never waits for the server.
//! Times are milliseconds since 1970 on this device's clock.

use super::UnsentRun;
use crate::messages::{Mode, Outcome};
use crate::records::calendar;
use wingbeat_protocol::{MAX_TICKETS, Submission, TicketRequest, Tickets};
use wingbeat_sim::Ruleset;

/// With fewer new courses than this in hand, it is time to fetch more.
const LOW_STOCK: usize = 8;
/// A random course is replaced while a run on it would still have a day to arrive.
const TIME_TO_SPARE: u64 = 24 * 60 * 60 * 1000;

#[derive(Default)]
pub struct Wallet {
    /// Random courses are flown from the front.
    tickets: Vec<Held>,
    on_show: Option<Course>,
    /// The ticket that was in hand at take-off. One issued later would find the run too fast.
    in_flight: Option<Held>,
}

#[derive(Clone, Copy, PartialEq)]
struct Course {
    ruleset: Ruleset,
    seed: u64,
    day: Option<u32>,
}

#[derive(Clone)]
struct Held {
    course: Course,
    token: String,
    expires: u64,
    used: bool,
}

impl Held {
    fn is_for(&self, ruleset: Ruleset, day: Option<u32>) -> bool {
        (self.course.ruleset, self.course.day) == (ruleset, day)
    }

    fn is_fresh(&self, now: u64) -> bool {
        !self.used && now + TIME_TO_SPARE < self.expires
    }
}

impl Wallet {
    /// What to ask the server for next. Tomorrow's course is ready before midnight.
    pub fn wanted(&self, ruleset: Ruleset, now: u64) -> Option<TicketRequest> {
        let held = |day| self.tickets.iter().filter(move |held| held.is_for(ruleset, day));
        if held(None).filter(|held| held.is_fresh(now)).count() < LOW_STOCK {
            return Some(TicketRequest { ruleset, day: None, count: Some(MAX_TICKETS) });
        }
        let today = calendar::day_of(now);
        let day = [today, today + 1].into_iter().find(|&day| held(Some(day)).next().is_none())?;
        Some(TicketRequest { ruleset, day: Some(day), count: None })
    }

    pub fn receive(&mut self, request: TicketRequest, reply: Tickets, now: u64) {
        let TicketRequest { ruleset, day, .. } = request;
        self.tickets.retain(|held| {
            let replaced = day.is_none() && held.is_for(ruleset, None) && !held.is_fresh(now);
            let past = held.course.day.is_some_and(|day| day < calendar::day_of(now));
            !(replaced || past) || Some(held.course) == self.on_show
        });
        self.tickets.extend(reply.tickets.into_iter().map(|ticket| Held {
            course: Course { ruleset, seed: ticket.seed, day },
            token: ticket.token,
            expires: now + ticket.expires.saturating_sub(reply.now),
            used: false,
        }));
        self.tickets.sort_by_key(|held| held.used);
    }

    /// They are no use to another secret.
    pub fn discard_tickets(&mut self) {
        self.tickets.clear();
        self.in_flight = None;
    }

    /// A disowned ticket from an earlier visit says nothing about these.
    pub fn discard_if_it_holds(&mut self, token: &str) {
        if self.tickets.iter().any(|held| held.token == token) {
            self.discard_tickets();
        }
    }

    /// The course for the next solo run. While the server is away, old ones come round again.
    pub fn next_seed(&self, ruleset: Ruleset, now: u64) -> Option<u64> {
        let usable = |held: &&Held| held.is_for(ruleset, None) && now < held.expires;
        self.tickets.iter().find(usable).map(|held| held.course.seed)
    }

    /// A course is on the ready screen.
    pub fn lay_out(&mut self, ruleset: Ruleset, seed: u64, mode: Mode) {
        self.on_show = match mode {
            Mode::Solo => Some(Course { ruleset, seed, day: None }),
            Mode::Daily { day } => Some(Course { ruleset, seed, day: Some(day) }),
            _ => None,
        };
        self.in_flight = None;
        if let Some(index) = self.index_on_show() {
            self.tickets[index].used = true;
            self.tickets[index..].rotate_left(1);
        }
    }

    pub fn take_off(&mut self) {
        self.in_flight = self.index_on_show().map(|index| self.tickets[index].clone());
    }

    /// The run with its ticket, if it had one and passed a pipe.
    pub fn land(&mut self, run: &Outcome) -> Option<UnsentRun> {
        let Held { course, token, expires, .. } = self.in_flight.take()?;
        (run.score > 0).then(|| UnsentRun {
            ruleset: course.ruleset,
            day: course.day,
            score: run.score,
            expires,
            submission: Submission { ticket: token, replay: run.replay.to_code() },
        })
    }

    fn index_on_show(&self) -> Option<usize> {
        self.tickets.iter().position(|held| Some(held.course) == self.on_show)
    }
}
