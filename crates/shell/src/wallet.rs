//! The tickets in hand. They are fetched ahead and kept between visits, so that no run waits for
//! the server or misses the boards for want of it.

use crate::json;
use crate::storage::{Document, Storage, StorageError, read_document, read_plain_document};
use crate::time::{DAY, Date, day_of};
use serde::{Deserialize, Serialize};
use wingbeat_game::EndlessCourse;
use wingbeat_protocol::{TicketRequest, Tickets};
use wingbeat_sim::Ruleset;

const VERSION: u32 = 1;
/// With fewer new courses than this in hand, it is time to fetch more.
const LOW_STOCK: usize = 8;
/// A random course is replaced while a run on it would still have this long to arrive.
const TIME_TO_SPARE: u64 = DAY;
/// So many old tickets outlast new ones, for runs that are under way or paused in any tab.
const OLD_KEPT: usize = 16;

#[derive(Serialize, Deserialize)]
pub struct Wallet {
    version: u32,
    /// Whose tickets these are.
    pub secret: String,
    /// Random courses are flown from the front.
    tickets: Vec<Held>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Held {
    course: EndlessCourse,
    day: Option<u32>,
    pub token: String,
    /// Like `expires`, on this device's clock.
    pub issued: Date,
    pub expires: Date,
    flown: bool,
}

impl Held {
    fn is_for(&self, ruleset: Ruleset, day: Option<u32>) -> bool {
        (self.course.ruleset(), self.day) == (ruleset, day)
    }
}

impl Wallet {
    pub fn of(secret: String) -> Wallet {
        Wallet { version: VERSION, secret, tickets: Vec::new() }
    }

    /// Whether there is no need to ask for `request`.
    pub fn is_stocked(&self, request: TicketRequest, now: Date) -> bool {
        // One from the future has been dated by a clock that was wrong.
        let mut held = self
            .tickets
            .iter()
            .filter(|held| held.is_for(request.ruleset, request.day) && held.issued <= now);
        match request.day {
            Some(_) => held.next().is_some(),
            None => {
                held.filter(|held| !held.flown && now + TIME_TO_SPARE < held.expires).count()
                    >= LOW_STOCK
            }
        }
    }

    /// They replace those that were held for the same request.
    pub fn receive(&mut self, request: TicketRequest, reply: Tickets, now: Date) {
        let TicketRequest { ruleset, day, .. } = request;
        // A starter flies the next course without a word.
        if let Some(course) = self.next_course(ruleset, now).filter(|_| day.is_none()) {
            self.mark_flown(course);
        }
        let is_old = |held: &Held| held.is_for(ruleset, day) && held.flown;
        let mut old = self.tickets.iter().filter(|held| is_old(held)).count();
        self.tickets.retain(|held| match held.day {
            _ if is_old(held) => {
                old -= 1;
                old < OLD_KEPT
            }
            _ if held.is_for(ruleset, day) => false,
            Some(day) => day.abs_diff(day_of(now)) <= 1,
            None => true,
        });
        for (place, ticket) in reply.tickets.into_iter().enumerate() {
            let expires = now + ticket.expires.saturating_sub(reply.now);
            let course = EndlessCourse::seeded(ruleset, ticket.seed);
            self.tickets.insert(
                place,
                Held { course, day, token: ticket.token, issued: now, expires, flown: false },
            );
        }
    }

    /// The course for the next solo run. While the server is away, old ones come round again.
    pub fn next_course(&self, ruleset: Ruleset, now: Date) -> Option<EndlessCourse> {
        let mut usable =
            self.tickets.iter().filter(|held| held.is_for(ruleset, None) && now < held.expires);
        usable.next().map(|held| held.course)
    }

    /// Sends `course` to the back.
    pub fn mark_flown(&mut self, course: EndlessCourse) {
        if let Some(place) = self.tickets.iter().position(|held| held.course == course) {
            let held = self.tickets.remove(place);
            self.tickets.push(Held { flown: true, ..held });
        }
    }

    pub fn ticket_for(&self, course: EndlessCourse) -> Option<&Held> {
        self.tickets.iter().find(|held| held.course == course)
    }

    /// The newest ticket that was good for `course` when a run on it `began`.
    pub fn ticket_for_run(&self, course: EndlessCourse, began: Date) -> Option<&Held> {
        let was_good = |held: &&Held| match held.day {
            Some(_) => held.issued <= began,
            None => began < held.expires,
        };
        let held = self.tickets.iter().filter(|held| held.course == course);
        held.filter(was_good).max_by_key(|held| held.issued)
    }

    pub fn find(&self, token: &str) -> Option<&Held> {
        self.tickets.iter().find(|held| held.token == token)
    }
}

impl Default for Wallet {
    fn default() -> Self {
        Wallet::of(String::new())
    }
}

impl Document for Wallet {
    const KEY: &'static str = "wingbeat.tickets";

    fn parse(text: &str) -> Result<Self, StorageError> {
        read_document(text, VERSION)
    }

    fn to_text(&self) -> String {
        json::write(self)
    }
}

/// All that the first download reads of the wallet.
pub fn unflown_courses(storage: &dyn Storage, now: Date) -> Vec<EndlessCourse> {
    #[derive(Deserialize)]
    struct Wallet {
        tickets: Vec<Held>,
    }
    #[derive(Deserialize)]
    struct Held {
        course: EndlessCourse,
        day: Option<u32>,
        expires: Date,
        flown: bool,
    }
    let text = storage.get(self::Wallet::KEY).ok().flatten().unwrap_or_default();
    let tickets =
        read_plain_document(&text, VERSION).map_or(Vec::new(), |wallet: Wallet| wallet.tickets);
    tickets
        .iter()
        .filter(|held| held.day.is_none() && !held.flown && now < held.expires)
        .map(|held| held.course)
        .collect()
}
