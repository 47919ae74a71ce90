//! What a room's host, or the server's, can do to it.

use super::host::removed;
use super::room::Room;
use crate::names;
use crate::secret::SecretHash;
use crate::store::{Verdict, banned};
use wingbeat_protocol::{Command, Reason, Refusal, ServerMessage};

impl Room {
    /// `socket` is known to be the host's.
    pub(super) fn obey(&mut self, socket: u64, command: Command, now: u64) -> Result<(), Refusal> {
        let Some(host) = &mut self.host else { return Ok(()) };
        match command {
            Command::Format(format) => host.set_format(format)?,
            Command::Rounds(rounds) => host.set_rounds(rounds, self.race.is_some())?,
            Command::Lock(is_locked) => host.is_locked = is_locked,
            Command::Aliases(aliases) => {
                let tidied = aliases.iter().map(|alias| names::tidy(alias));
                self.seats.hand_out(tidied.collect::<Result<_, _>>()?);
                self.spread_names();
            }
            Command::Rename { id, name } => {
                self.seats.name(id, Some(&names::tidy(&name)?));
                self.spread_names();
            }
            Command::Remove { id } => {
                self.seats
                    .all()
                    .filter(|seat| seat.id == id)
                    .for_each(|seat| host.keep_out(&seat.guest));
                self.expel(id, removed());
            }
            Command::EndRound => self.race.iter_mut().for_each(|race| race.end_at(now)),
            Command::NewSeries if self.race.is_some() => {}
            Command::NewSeries => {
                host.scorebook.begin_series();
                self.standings = None;
            }
            Command::Export => {
                self.seats.tell(socket, &ServerMessage::Results(host.scorebook.to_csv()))
            }
            Command::Close => {
                self.ending = Some(Reason::RoomClosed.because("The host has ended the room."))
            }
        }
        self.announce_hosting();
        Ok(())
    }

    /// Does here what the server's host has done to `player`.
    pub(super) fn enforce(&mut self, player: SecretHash, verdict: &Verdict) {
        let theirs = self.seats.all().filter(|seat| seat.guest.player == player);
        for id in theirs.map(|seat| seat.id).collect::<Vec<_>>() {
            match verdict {
                Verdict::Banned => self.expel(id, banned()),
                Verdict::Removed => self.expel(id, removed()),
                Verdict::Deleted | Verdict::Restored => {}
                Verdict::Renamed(name) => {
                    self.seats.name(id, Some(name));
                    self.spread_names();
                }
            }
            self.announce_hosting();
        }
    }

    /// Their name leaves every screen at once.
    fn expel(&mut self, id: u32, refusal: Refusal) {
        self.seats.expel(id, refusal);
        self.race.iter_mut().for_each(|race| race.remove(id));
        self.host.iter_mut().for_each(|host| host.scorebook.strike(id));
        if let Some(standings) = &mut self.standings {
            standings.retain(|standing| standing.id != id);
            let places: Vec<_> = standings.iter().map(|standing| standing.place).collect();
            for standing in standings {
                standing.place = 1 + places.partition_point(|&ahead| ahead < standing.place) as u32;
            }
        }
        self.spread_names();
    }

    /// Brings the race and the results into line with the seats.
    fn spread_names(&mut self) {
        self.relay_flaps();
        for seat in self.seats.all() {
            self.race.iter_mut().for_each(|race| race.rename(seat.id, &seat.name));
            self.host.iter_mut().for_each(|host| host.scorebook.rename(seat.id, &seat.name));
            let own = self.standings.iter_mut().flatten().filter(|standing| standing.id == seat.id);
            own.for_each(|standing| standing.name.clone_from(&seat.name));
        }
        self.seats.announce_roster();
        self.progress().iter().for_each(|message| self.seats.tell_all(message));
    }
}
