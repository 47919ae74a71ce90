//! Who is in a room, under which name, and the queues to their sockets.

use super::link::{SocketLink, encode};
use super::screens::Screens;
use super::seat::{Exclusion, Guest, NO_NAME, Seat};
use crate::clock::MINUTE;
use crate::names;
use serde::{Deserialize, Serialize};
use std::mem;
use wingbeat_protocol::{MAX_RACERS, Reason, Refusal, ServerMessage};

/// How long the roster waits for a racer to reconnect.
pub const SEAT_KEPT: u64 = 2 * MINUTE;

/// With those of racers who have left. A class that shares its tablets has more than can fly.
const MOST_SEATS: usize = 4 * MAX_RACERS;

/// A room's racers, present or away, and its screens.
#[derive(Default, Serialize, Deserialize)]
pub struct Seats {
    seats: Vec<Seat>,
    /// Whether a racer who has left keeps their seat, and with it their points.
    are_reserved: bool,
    /// The names to hand out in place of typed ones, if any.
    aliases: Vec<String>,
    next_id: u32,
    arrivals: u32,
    #[serde(skip)]
    pub screens: Screens,
    #[serde(skip)]
    is_roster_stale: bool,
}

impl Seats {
    pub fn new(are_reserved: bool) -> Seats {
        Seats { are_reserved, ..Seats::default() }
    }

    /// After a restart, everyone has as long to come back as after a dropped connection.
    pub fn wait_for_all(&mut self, now: u64) {
        self.seats.iter_mut().for_each(|seat| seat.last_present = now);
    }

    /// The seat that `guest` has had in this tab, or if it is reserved and vacant, in this browser.
    /// Under another name they are another racer, as people share devices.
    pub fn held_by(&self, guest: &Guest) -> Option<u32> {
        let held_as = |name: &String| {
            let named = || self.all().filter(|it| it.exclusion.is_none() && it.was_typed_as(name));
            let is_vacant = |seat: &&Seat| self.are_reserved && !seat.is_present();
            let of_tab = named().find(|seat| seat.guest.key == guest.key);
            of_tab.or(named().filter(is_vacant).find(|seat| seat.guest.player == guest.player))
        };
        [&guest.name].into_iter().chain(&guest.former_name).find_map(held_as).map(|seat| seat.id)
    }

    /// Whether the room's host has put anyone on this device out. A new name is no way back in.
    pub fn keeps_out(&self, guest: &Guest) -> bool {
        self.removed().any(|seat| seat.guest.player == guest.player || seat.guest.key == guest.key)
    }

    /// Gives a racer their old seat or a new one, and returns its id. In a full room, someone who
    /// is absent gives way, unless their bird `is_flying`.
    pub fn take(
        &mut self,
        guest: Guest,
        link: SocketLink,
        now: u64,
        is_flying: impl Fn(u32) -> bool,
    ) -> Option<u32> {
        self.is_roster_stale = true;
        let held = self.held_by(&guest);
        // A tab has one racer at a time.
        for seat in self.seats.iter_mut().filter(|seat| seat.guest.key == guest.key) {
            let taken = || Reason::SeatTaken.because("This seat is now used from elsewhere.");
            seat.link.take().into_iter().for_each(|old| old.refuse(taken()));
            seat.is_listed &= is_flying(seat.id);
        }
        if let Err(refusal) = self.make_room(held, is_flying) {
            link.refuse(refusal);
            return None;
        }
        let id = held.unwrap_or(self.next_id);
        let has_new_name = match self.seat(id) {
            Some(seat) => mem::replace(&mut seat.guest, guest).name != seat.guest.name,
            None => {
                self.seats.push(Seat::new(id, guest));
                self.next_id += 1;
                true
            }
        };
        if has_new_name {
            self.name(id);
        }
        self.arrivals += 1;
        let (arrival, seat) = (self.arrivals, self.seat(id)?);
        (seat.link, seat.is_listed, seat.last_present, seat.arrival) =
            (Some(link), true, now, arrival);
        Some(id)
    }

    fn make_room(
        &mut self,
        held: Option<u32>,
        is_flying: impl Fn(u32) -> bool,
    ) -> Result<(), Refusal> {
        let others = || self.all().filter(|seat| seat.is_listed && Some(seat.id) != held);
        if others().count() >= MAX_RACERS {
            let spare = others().filter(|seat| !seat.is_present() && !is_flying(seat.id));
            let id = spare.min_by_key(|seat| seat.last_present).map(|seat| seat.id);
            let full = || Reason::RoomFull.because(format!("All {MAX_RACERS} seats are taken."));
            self.leave(id.ok_or_else(full)?);
        }
        if held.is_none() && self.seats.len() >= MOST_SEATS {
            let gone = self.all().filter(|seat| !seat.is_listed);
            let oldest = gone.min_by_key(|it| (it.exclusion.is_some(), it.arrival)).map(|it| it.id);
            self.seats.retain(|seat| Some(seat.id) != oldest);
        }
        Ok(())
    }

    pub fn leave(&mut self, id: u32) {
        if let Some(seat) = self.seat(id) {
            (seat.link, seat.is_listed) = (None, false);
        }
        self.is_roster_stale = true;
    }

    /// Puts a racer out, and tells them why.
    pub fn expel(&mut self, id: u32, exclusion: Exclusion, refusal: Refusal) {
        if let Some(seat) = self.seat(id) {
            seat.exclusion.get_or_insert(exclusion);
            seat.link.take().into_iter().for_each(|link| link.refuse(refusal.clone()));
        }
        self.leave(id);
    }

    /// Says whether it was `exclusion` that kept them out.
    pub fn let_back(&mut self, id: u32, exclusion: Exclusion) -> bool {
        let lifted = self.seat(id).and_then(|seat| seat.exclusion.take_if(|it| *it == exclusion));
        if lifted == Some(Exclusion::ByServerHost) {
            // Someone else may have taken the name meanwhile.
            self.name(id);
        }
        lifted.is_some()
    }

    /// Sets the name that a host has `chosen`, and returns their earlier choice, if the seat exists.
    pub fn choose_name(&mut self, id: u32, chosen: Option<String>) -> Option<Option<String>> {
        let earlier = mem::replace(&mut self.seat(id)?.chosen, chosen);
        self.name(id);
        Some(earlier)
    }

    pub fn forget_name(&mut self, id: u32) {
        self.seat(id).into_iter().for_each(|seat| seat.guest.name = NO_NAME.into());
        self.choose_name(id, None);
    }

    /// Gives a seat the name that a host has chosen, or else an alias or the typed one. If that
    /// looks like another's, it gets a number.
    fn name(&mut self, id: u32) {
        let others = self.all().filter(|seat| seat.id != id);
        let taken: Vec<_> = others.map(|seat| names::likeness(seat.shown_name())).collect();
        let alias = (!self.aliases.is_empty())
            .then(|| self.aliases[id as usize % self.aliases.len()].clone());
        let Some(seat) = self.seat(id) else { return };
        let wanted = seat.chosen.as_ref().or(alias.as_ref()).unwrap_or(&seat.guest.name);
        let numbered = (2..).map(|number| format!("{wanted} {number}"));
        let mut choices = [wanted.clone()].into_iter().chain(numbered);
        let name = choices.find(|name| !taken.contains(&names::likeness(name)));
        seat.name = name.expect("the numbers never end");
        self.is_roster_stale = true;
    }

    /// Names everyone anew, but for those whom a host has renamed.
    pub fn hand_out(&mut self, aliases: Vec<String>) {
        self.aliases = aliases;
        let mut ids = Vec::new();
        for seat in self.seats.iter_mut().filter(|seat| seat.chosen.is_none()) {
            seat.name.clear();
            ids.push(seat.id);
        }
        ids.into_iter().for_each(|id| self.name(id));
    }

    pub fn has_aliases(&self) -> bool {
        !self.aliases.is_empty()
    }

    pub fn id_of(&self, socket: u64) -> Option<u32> {
        self.seats.iter().find(|seat| seat.is_on(socket)).map(|seat| seat.id)
    }

    pub fn all(&self) -> impl Iterator<Item = &Seat> {
        self.seats.iter()
    }

    pub fn present(&self) -> impl Iterator<Item = &Seat> {
        self.seats.iter().filter(|seat| seat.is_present())
    }

    /// Those whom the room's host has put out.
    pub fn removed(&self) -> impl Iterator<Item = &Seat> {
        self.seats.iter().filter(|seat| seat.exclusion == Some(Exclusion::ByRoomHost))
    }

    /// Notices closed sockets, and takes those who have been gone too long off the roster.
    pub fn call_the_roll(&mut self, now: u64) {
        for seat in &mut self.seats {
            if seat.link.is_some() {
                seat.last_present = now;
            }
            let has_dropped = seat.link.take_if(|link| link.outbox.is_closed()).is_some();
            let is_gone = seat.is_listed && now - seat.last_present >= SEAT_KEPT;
            seat.is_listed &= !is_gone;
            self.is_roster_stale |= has_dropped || is_gone;
        }
        self.seats.retain(|seat| seat.is_listed || self.are_reserved);
        self.screens.call_the_roll();
    }

    /// Tells everyone who is in, if that has changed.
    pub fn announce_roster(&mut self) {
        if mem::take(&mut self.is_roster_stale) {
            self.tell_all(&self.roster());
        }
    }

    pub fn roster(&self) -> ServerMessage {
        let listed = self.seats.iter().filter(|seat| seat.is_listed);
        ServerMessage::Roster(listed.map(Seat::racer).collect())
    }

    pub fn tell(&mut self, socket: u64, message: &ServerMessage) {
        self.send(Some(socket), message);
    }

    pub fn tell_all(&mut self, message: &ServerMessage) {
        self.send(None, message);
    }

    fn send(&mut self, to: Option<u64>, message: &ServerMessage) {
        let text = encode(message);
        for seat in self.seats.iter_mut().filter(|seat| to.is_none_or(|to| seat.is_on(to))) {
            self.is_roster_stale |= seat.link.take_if(|link| !link.send(&text)).is_some();
        }
        self.screens.send(to, &text);
    }

    fn seat(&mut self, id: u32) -> Option<&mut Seat> {
        self.seats.iter_mut().find(|seat| seat.id == id)
    }
}
