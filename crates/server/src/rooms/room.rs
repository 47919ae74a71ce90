//! A room's life: lobby, race, standings, and round again. It is told the time, and never waits.

use super::host::{Host, locked, removed};
use super::link::{SocketLink, encode};
use super::race::LiveRace;
use super::seat::{Guest, Seat};
use super::seats::Seats;
use super::undo::Undo;
use crate::clock::{HOUR, MINUTE};
use crate::secret::SecretHash;
use crate::store::Verdict;
use serde::{Deserialize, Serialize};
use std::{mem, ops::ControlFlow};
use wingbeat_protocol::{
    Bird, ClientMessage, Format, HostControls, MIN_RACERS, Race, Reason, Refusal, RoomCode,
    ServerMessage, Standing,
};
use wingbeat_sim::Ruleset;

pub const COUNTDOWN: u64 = 3500;

/// The quickest rematch still leaves everyone this long to read the standings.
pub const STANDINGS_SHOWN: u64 = 2500;

/// Long enough to leave the page and send the link to friends.
pub const EMPTY_ROOM_KEPT: u64 = 10 * MINUTE;
pub const IDLE_ROOM_KEPT: u64 = 30 * MINUTE;

/// A host may shut their laptop for a lesson, or leave the room on show all day.
pub const EMPTY_HOSTED_ROOM_KEPT: u64 = 2 * HOUR;
pub const IDLE_HOSTED_ROOM_KEPT: u64 = 12 * HOUR;

/// What is passed to a room.
pub enum RoomEvent {
    Join { guest: Guest, link: SocketLink },
    Attend { key: SecretHash, link: SocketLink },
    Message { socket: u64, message: ClientMessage },
    Verdict { player: SecretHash, verdict: Verdict },
}

/// A group of racers under one code, and the race that they are flying, if any.
///
/// A room with a host is stored as this type's JSON, which is part of the database's format.
#[derive(Serialize, Deserialize)]
pub struct Room {
    pub(super) code: RoomCode,
    ruleset: Ruleset,
    pub(super) host: Option<Host>,
    pub(super) seats: Seats,
    races_started: u32,
    /// Of the last race that was flown to its end, as the server ruled them.
    pub(super) standings: Option<Vec<Standing>>,
    #[serde(skip)]
    pub(super) race: Option<LiveRace>,
    #[serde(skip)]
    flaps_to_relay: Vec<(u32, u32)>,
    /// Whether it has changed since it was stored.
    #[serde(skip)]
    pub(super) is_unsaved: bool,
    /// Whether it has come back from the database, and no race has begun since.
    #[serde(skip)]
    is_restored: bool,
    #[serde(skip)]
    has_new_standings: bool,
    /// Why the room is about to end.
    #[serde(skip)]
    pub(super) ending: Option<Refusal>,
    #[serde(skip)]
    next_countdown_from: u64,
    #[serde(skip)]
    last_active: u64,
    #[serde(skip)]
    last_occupied: u64,
}

impl Room {
    pub fn new(code: RoomCode, ruleset: Ruleset, host: Option<SecretHash>, now: u64) -> Self {
        Room {
            code,
            ruleset,
            host: host.map(|key| Host::new(key, ruleset)),
            seats: Seats::new(host.is_some()),
            races_started: 0,
            standings: None,
            race: None,
            flaps_to_relay: Vec::new(),
            is_unsaved: false,
            is_restored: false,
            has_new_standings: false,
            ending: None,
            next_countdown_from: now,
            last_active: now,
            last_occupied: now,
        }
    }

    /// Opens a stored room again. Any round that was in the air is to be flown again.
    pub fn restore(mut self, now: u64) -> Self {
        self.seats.wait_for_all(now);
        Room { is_unsaved: true, is_restored: true, last_active: now, last_occupied: now, ..self }
    }

    pub fn handle(&mut self, event: RoomEvent, now: u64) {
        match event {
            RoomEvent::Join { guest, link } => self.join(guest, link, now),
            RoomEvent::Attend { key, link } => self.attend(key, link, now),
            RoomEvent::Message { socket, message } => {
                if let Err(refusal) = self.hear(socket, message, now) {
                    self.refuse(socket, refusal, now);
                }
            }
            RoomEvent::Verdict { player, verdict } => self.enforce(player, &verdict),
        }
    }

    pub fn has_flaps_to_relay(&self) -> bool {
        !self.flaps_to_relay.is_empty()
    }

    pub fn last_occupied(&self) -> u64 {
        self.last_occupied
    }

    /// Does whatever time has brought about. It breaks when the room has ended. Store the room
    /// next, and then announce its standings or its ending.
    pub fn tick(&mut self, now: u64) -> ControlFlow<()> {
        self.relay_flaps();
        self.advance_race(now);
        self.seats.call_the_roll(now);
        self.seats.announce_roster();

        if self.seats.present().next().is_some() || self.seats.screens.has_host() {
            self.last_occupied = now;
        }
        let (empty_kept, idle_kept) = match self.host {
            Some(_) => (EMPTY_HOSTED_ROOM_KEPT, IDLE_HOSTED_ROOM_KEPT),
            None => (EMPTY_ROOM_KEPT, IDLE_ROOM_KEPT),
        };
        if now - self.last_occupied >= empty_kept || now - self.last_active >= idle_kept {
            self.ending =
                Some(Reason::RoomIdle.because("The room has ended, as nobody was racing."));
        }
        if self.ending.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// New standings wait for the disk, so that a kill can't take back what everyone has seen.
    pub fn announce_standings(&mut self) {
        if mem::take(&mut self.has_new_standings) {
            self.tell_hosting();
            self.progress().iter().for_each(|standings| self.seats.tell_all(standings));
        }
    }

    /// So does the room's end, after which its host looks for it among the ended ones.
    pub fn announce_ending(&mut self) {
        self.announce_standings();
        if let Some(ending) = self.ending.take() {
            self.seats.tell_all(&ServerMessage::Refused(ending));
        }
    }

    /// The race under way, or else the standings of the last.
    pub(super) fn progress(&self) -> Option<ServerMessage> {
        let race = self.race.as_ref().map(|race| ServerMessage::Race(race.record().clone()));
        race.or_else(|| Some(ServerMessage::Standings(self.shown_standings()?)))
    }

    /// Without those who have been put out, and with no gaps where they stood.
    fn shown_standings(&self) -> Option<Vec<Standing>> {
        let series = self.host.as_ref().map(|host| &host.scorebook.current);
        let mut shown = self.standings.clone()?;
        shown.retain(|standing| series.is_none_or(|series| !series.is_struck(standing.id)));
        let places: Vec<_> = shown.iter().map(|standing| standing.place).collect();
        for standing in &mut shown {
            standing.place = 1 + places.partition_point(|&ahead| ahead < standing.place) as u32;
        }
        Some(shown)
    }

    /// For any change to the host's choices or the results.
    pub(super) fn announce_hosting(&mut self) {
        self.is_unsaved = true;
        self.tell_hosting();
    }

    fn tell_hosting(&mut self) {
        self.hosting().iter().for_each(|message| self.seats.tell_all(message));
        self.controls().iter().for_each(|it| self.seats.screens.send_to_hosts(&encode(it)));
    }

    pub(super) fn relay_flaps(&mut self) {
        if self.has_flaps_to_relay() {
            self.seats.tell_all(&ServerMessage::Flaps(mem::take(&mut self.flaps_to_relay)));
        }
    }

    fn hosting(&self) -> Option<ServerMessage> {
        Some(ServerMessage::Hosting(self.host.as_ref()?.hosting(self.seats.has_aliases())))
    }

    fn controls(&self) -> Option<ServerMessage> {
        let host = self.host.as_ref()?;
        Some(ServerMessage::Controls(HostControls {
            rounds: host.rounds,
            fewest_rounds: host.fewest_rounds(self.race.is_some()),
            undo: host.undo.last().map(Undo::kind),
            removed: self.seats.removed().map(Seat::racer).collect(),
        }))
    }

    fn join(&mut self, guest: Guest, link: SocketLink, now: u64) {
        // These are in the race's record, so the newcomer must not also hear them relayed.
        self.relay_flaps();
        self.seats.call_the_roll(now);
        let held = self.seats.held_by(&guest);
        if self.seats.keeps_out(&guest) {
            return link.refuse(removed());
        }
        if held.is_none() && self.host.as_ref().is_some_and(|host| host.is_locked) {
            return link.refuse(locked());
        }
        let is_renaming =
            self.seats.all().any(|it| Some(it.id) == held && it.guest.name != guest.name);
        let is_flying = |id| self.race.as_ref().is_some_and(|race| race.is_flying(id));
        let socket = link.socket;
        let Some(you) = self.seats.take(guest, link, now, is_flying) else { return };
        let ruleset = self.host.as_ref().map_or(self.ruleset, |host| host.format.ruleset());
        self.seats.tell(socket, &ServerMessage::Welcome { room: self.code, ruleset, you, now });
        self.seats.announce_roster();
        self.bring_up_to_date(socket, now);
        if is_renaming {
            self.announce_racers();
        }
    }

    fn attend(&mut self, key: SecretHash, link: SocketLink, now: u64) {
        self.relay_flaps();
        self.seats.call_the_roll(now);
        let no_host = || Err(Reason::NoSuchRoom.because("No room with a host has this code."));
        let is_host = match self.host.as_mut().map_or_else(no_host, |host| host.admit_screen(key)) {
            Ok(is_host) => is_host,
            Err(refusal) => return link.refuse(refusal),
        };
        let socket = link.socket;
        if self.seats.screens.add(link, is_host) {
            self.seats.tell(socket, &ServerMessage::Attending { room: self.code, is_host, now });
            self.seats.tell(socket, &self.seats.roster());
            self.bring_up_to_date(socket, now);
        }
    }

    fn bring_up_to_date(&mut self, socket: u64, now: u64) {
        (self.last_active, self.is_unsaved) = (now, true);
        let controls = self.controls().filter(|_| self.seats.screens.is_host(socket));
        let restarted = self.is_restored.then_some(ServerMessage::Restarted);
        for message in [restarted, self.hosting(), controls, self.progress()].into_iter().flatten()
        {
            self.seats.tell(socket, &message);
        }
    }

    fn hear(&mut self, socket: u64, message: ClientMessage, now: u64) -> Result<(), Refusal> {
        let is_host = self.seats.screens.is_host(socket);
        let not_host = || Reason::NotHost.because("Only the room's host can do that.");
        match (message, self.seats.id_of(socket), &mut self.race) {
            (ClientMessage::Command(command), ..) if is_host => self.obey(socket, command, now)?,
            (ClientMessage::Command(_), ..) => return Err(not_host()),
            (ClientMessage::Start, ..) if self.host.is_some() && !is_host => return Err(not_host()),
            (ClientMessage::Start, id, None) if is_host || id.is_some() => self.start_race(now)?,
            (ClientMessage::Flap { race, tick }, Some(id), Some(live))
                if race == self.races_started =>
            {
                let counts = live.flap(id, tick, now)?;
                self.flaps_to_relay.extend(counts.then_some((id, tick)));
            }
            (ClientMessage::Crashed { race }, Some(id), Some(live))
                if race == self.races_started =>
            {
                live.expect_no_more_flaps(id);
            }
            (ClientMessage::Leave, Some(id), _) => self.seats.leave(id),
            // It crossed with the start or the end of a race.
            _ => {}
        }
        Ok(())
    }

    fn refuse(&mut self, socket: u64, refusal: Refusal, now: u64) {
        let is_flap = matches!(refusal.reason, Reason::FlapTooLate | Reason::FlapTooEarly);
        self.seats.tell(socket, &ServerMessage::Refused(refusal));
        let flight = self.seats.id_of(socket).zip(self.race.as_mut());
        if is_flap && flight.is_some_and(|(id, race)| race.needs_correcting(id, now)) {
            self.relay_flaps();
            self.progress().iter().for_each(|record| self.seats.tell(socket, record));
        }
    }

    fn start_race(&mut self, now: u64) -> Result<(), Refusal> {
        self.seats.call_the_roll(now);
        let birds: Vec<Bird> = (self.seats.present())
            .map(|seat| Bird {
                id: seat.id,
                name: seat.name.clone(),
                flaps: vec![0],
                finish: None,
                look: seat.guest.look,
            })
            .collect();
        // A host may try the room out with one phone.
        if birds.len() < self.host.as_ref().map_or(MIN_RACERS, |_| 1) {
            return Err(Reason::TooFewRacers.because("There are too few for a race."));
        }
        let format = self.host.as_mut().map(Host::begin_round).transpose()?;
        if self.host.as_ref().is_some_and(|host| host.scorebook.current.flown() == 0) {
            self.standings = None;
        }
        self.races_started += 1;
        (self.last_active, self.is_restored) = (now, false);
        let (number, start) = (self.races_started, now.max(self.next_countdown_from) + COUNTDOWN);
        let race = Race { number, seed: crate::random::seed(), start, birds, format };
        let format = format.unwrap_or(Format::LastFlying(self.ruleset));
        self.race = Some(LiveRace::new(format, race.clone()));
        self.announce_hosting();
        self.seats.tell_all(&ServerMessage::Race(race));
        Ok(())
    }

    fn advance_race(&mut self, now: u64) {
        let Some(race) = &mut self.race else { return };
        race.advance(now).iter().for_each(|news| self.seats.tell_all(news));
        let Some(race) = self.race.take_if(|race| race.is_over()) else { return };
        let standings = race.standings();
        if let Some(host) = &mut self.host {
            host.scorebook.add_round(&standings);
            if race.is_cut_short {
                host.allow_undo(Undo::EndRound { standings: self.standings.take() });
            }
        }
        self.standings = Some(standings);
        (self.has_new_standings, self.is_unsaved) = (true, true);
        (self.next_countdown_from, self.last_active) = (now + STANDINGS_SHOWN, now);
    }
}
