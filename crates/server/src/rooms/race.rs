//! One race, flown by the server against its own clock.
//!
//! The server's birds fly [`LATE_ALLOWANCE_MS`] behind that clock, which gives flaps time to
//! arrive. What they have flown is never undone.

use crate::clock::MINUTE;
use std::cmp::Reverse;
use wingbeat_protocol::{
    Bird, EARLY_ALLOWANCE_MS, Finish, Format, Goal, LATE_ALLOWANCE_MS, Race, Reason, Refusal,
    ServerMessage, Standing,
};
use wingbeat_sim::{Rules, World};

/// So that a bird that never crashes can't keep the room waiting.
pub const LONGEST_RACE: u64 = 10 * MINUTE;

/// A race from its countdown until its last bird is down.
pub struct LiveRace {
    /// What a newcomer is told.
    record: Race,
    /// One for each of the record's birds.
    flights: Vec<Flight>,
    rules: &'static Rules,
    is_timed: bool,
    /// No bird flies beyond it.
    last_tick: u32,
    pub is_cut_short: bool,
}

struct Flight {
    world: World,
    more_flaps_may_come: bool,
    next_correction: u64,
}

impl LiveRace {
    pub fn new(format: Format, record: Race) -> Self {
        let start = World::on_level(format.level(record.seed));
        let (rules, is_timed) = (start.rules(), format.last_tick().is_some());
        let last_tick = format.last_tick().unwrap_or(rules.ticks_in(LONGEST_RACE) as u32);
        let flights = record.birds.iter().map(|_| Flight {
            world: start.clone(),
            more_flaps_may_come: true,
            next_correction: 0,
        });
        LiveRace {
            flights: flights.collect(),
            record,
            rules,
            is_timed,
            last_tick,
            is_cut_short: false,
        }
    }

    pub fn record(&self) -> &Race {
        &self.record
    }

    /// A timed round goes on after a lost flap, so its racer must learn where their bird really is.
    /// The record can be long, so they get it at most once in each allowance.
    pub fn needs_correcting(&mut self, id: u32, now: u64) -> bool {
        let Some(index) = self.index_of_flying(id).filter(|_| self.is_timed) else { return false };
        let next = &mut self.flights[index].next_correction;
        let is_due = now >= *next;
        if is_due {
            *next = now + LATE_ALLOWANCE_MS;
        }
        is_due
    }

    /// Flaps from before `now` may still arrive.
    pub fn end_at(&mut self, now: u64) {
        let flown = self.flights.iter().map(|flight| flight.world.tick());
        self.last_tick = flown.fold(self.tick_at(now), u32::max);
        self.is_cut_short = true;
    }

    pub fn rename(&mut self, id: u32, name: &str) {
        let own = self.record.birds.iter_mut().filter(|bird| bird.id == id);
        own.for_each(|bird| bird.name = name.into());
    }

    pub fn remove(&mut self, id: u32) {
        if let Some(index) = self.record.birds.iter().position(|bird| bird.id == id) {
            self.record.birds.remove(index);
            self.flights.remove(index);
        }
    }

    pub fn is_flying(&self, id: u32) -> bool {
        self.index_of_flying(id).is_some()
    }

    pub fn is_over(&self) -> bool {
        self.flying() == 0
    }

    /// Says whether the flap is new and counts.
    pub fn flap(&mut self, id: u32, tick: u32, now: u64) -> Result<bool, Refusal> {
        let earliest = self.tick_at(now.saturating_sub(LATE_ALLOWANCE_MS));
        let latest = self.clock_tick_at(now + EARLY_ALLOWANCE_MS);
        let Some(index) = self.index_of_flying(id) else { return Ok(false) };
        let (flaps, flight) = (&mut self.record.birds[index].flaps, &mut self.flights[index]);
        if !flight.more_flaps_may_come || flaps.binary_search(&tick).is_ok() {
            return Ok(false);
        }
        if tick < earliest.max(flight.world.tick()) {
            return Err(Reason::FlapTooLate.because(format!(
                "The flap at tick {tick} came over {LATE_ALLOWANCE_MS} ms late, or out of order."
            )));
        }
        if tick > latest {
            return Err(Reason::FlapTooEarly.because(format!("Tick {tick} has not come yet.")));
        }
        if tick >= self.last_tick {
            return Ok(false);
        }
        // Flaps come in order, so the flight up to this one is settled.
        flight.world.advance_to(tick, flaps);
        if let Some(back) = flight.world.back_at(tick).filter(|_| self.is_timed) {
            flight.world = back;
        }
        let alive = !flight.world.is_over();
        if alive {
            flaps.push(tick);
        }
        Ok(alive)
    }

    pub fn expect_no_more_flaps(&mut self, id: u32) {
        if let Some(index) = self.index_of_flying(id) {
            self.flights[index].more_flaps_may_come = false;
        }
    }

    /// Flies each bird as far as is settled, and announces those whose flights have ended.
    pub fn advance(&mut self, now: u64) -> Vec<ServerMessage> {
        let mut news = Vec::new();
        for index in 0..self.flights.len() {
            let wait = if self.flights[index].more_flaps_may_come { LATE_ALLOWANCE_MS } else { 0 };
            let settled = self.tick_at(now.saturating_sub(wait));
            let (bird, flight) = (&mut self.record.birds[index], &mut self.flights[index]);
            flight.world.advance_to(settled, &bird.flaps);
            let world = &flight.world;
            if bird.finish.is_none()
                && (world.is_over() && !self.is_timed || settled == self.last_tick)
            {
                let goal = Goal { berries: world.berries(), flaps: world.flaps() };
                let ticks = if self.is_timed { settled } else { world.tick() };
                let finish = Finish {
                    score: world.score(),
                    ticks,
                    goal: world.has_finished().then_some(goal),
                };
                bird.finish = Some(finish);
                news.push(ServerMessage::Out { id: bird.id, finish, flying: self.flying() });
            }
        }
        news
    }

    pub fn standings(&self) -> Vec<Standing> {
        let mut standings = Vec::new();
        for Bird { id, name, finish, .. } in &self.record.birds {
            let Some(finish) = *finish else { continue };
            let finishes = self.record.birds.iter().filter_map(|other| other.finish);
            let ahead =
                finishes.filter(|other| self.merit(*other) > self.merit(finish)).count() as u32;
            standings.push(Standing { place: ahead + 1, id: *id, name: name.clone(), finish });
        }
        standings.sort_by_key(|standing| standing.place);
        standings
    }

    fn merit(&self, finish: Finish) -> impl Ord + use<> {
        let flown = if self.is_timed { finish.score } else { finish.ticks };
        (flown, finish.goal.map(|goal| (goal.berries, Reverse(goal.flaps))))
    }

    fn flying(&self) -> u32 {
        self.record.birds.iter().filter(|bird| bird.finish.is_none()).count() as u32
    }

    fn index_of_flying(&self, id: u32) -> Option<usize> {
        self.record.birds.iter().position(|bird| bird.id == id && bird.finish.is_none())
    }

    fn tick_at(&self, time: u64) -> u32 {
        self.clock_tick_at(time).min(self.last_tick)
    }

    /// The clock runs on when the race has ended.
    fn clock_tick_at(&self, time: u64) -> u32 {
        self.rules.ticks_in(time.saturating_sub(self.record.start)).try_into().unwrap_or(u32::MAX)
    }
}
