//! What a room's host, or the server's, can do to it.

use super::host::removed;
use super::room::Room;
use super::seat::Exclusion;
use super::undo::Undo;
use crate::names;
use crate::secret::SecretHash;
use crate::store::{Verdict, banned};
use std::mem;
use wingbeat_protocol::{Command, Reason, Refusal, Separator, ServerMessage};

impl Room {
    /// `socket` is known to be the host's.
    pub(super) fn obey(&mut self, socket: u64, command: Command, now: u64) -> Result<(), Refusal> {
        let Some(host) = &mut self.host else { return Ok(()) };
        let touches_racers = matches!(
            command,
            Command::Aliases(_)
                | Command::Rename { .. }
                | Command::Remove { .. }
                | Command::LetBack { .. }
                | Command::Undo
        );
        match command {
            Command::Format(format) => host.set_format(format)?,
            Command::Rounds(rounds) => host.set_rounds(rounds, self.race.is_some())?,
            Command::Lock(is_locked) => host.is_locked = is_locked,
            Command::Aliases(aliases) => {
                let tidied = aliases.iter().map(|alias| names::tidy(alias));
                self.seats.hand_out(tidied.collect::<Result<_, _>>()?);
            }
            Command::Rename { id, name } => {
                if let Some(chosen) = self.seats.choose_name(id, Some(names::tidy(&name)?)) {
                    host.allow_undo(Undo::Rename { id, chosen });
                }
            }
            Command::Remove { id } => {
                if self.seats.all().any(|seat| seat.id == id && seat.exclusion.is_none()) {
                    host.allow_undo(Undo::Removal { id });
                    self.expel(id, Exclusion::ByRoomHost, removed());
                }
            }
            Command::LetBack { id } => {
                host.undo.retain(|it| !matches!(it, Undo::Removal { id: own } if *own == id));
                self.let_back(id, Exclusion::ByRoomHost);
            }
            Command::EndRound => self.race.iter_mut().for_each(|race| race.end_at(now)),
            Command::NewSeries if self.race.is_some() || host.scorebook.current.flown() == 0 => {}
            Command::NewSeries => {
                host.scorebook.begin_series(host.rounds);
                host.allow_undo(Undo::NewSeries { standings: self.standings.take() });
            }
            Command::Undo => self.undo(),
            Command::Export => return self.export(socket, Separator::Comma),
            Command::ExportWithSemicolons => return self.export(socket, Separator::Semicolon),
            Command::Close => {
                self.ending = Some(Reason::RoomClosed.because("The host has ended the room."))
            }
        }
        if touches_racers {
            self.announce_racers();
        } else {
            self.announce_hosting();
        }
        Ok(())
    }

    /// Does here what has been done to `player` on the server.
    pub fn enforce(&mut self, player: SecretHash, verdict: &Verdict) {
        let theirs = Vec::from_iter(self.seats.all().filter(|seat| seat.guest.player == player));
        // Others may have had a turn on the same device, and the verdict is about the last.
        let Some(latest) = theirs.iter().map(|seat| seat.arrival).max() else { return };
        let theirs = theirs.iter().map(|it| (it.id, it.arrival == latest || it.is_present()));
        for (id, is_meant) in Vec::from_iter(theirs) {
            match verdict {
                Verdict::Deleted => self.seats.forget_name(id),
                Verdict::Restored => self.let_back(id, Exclusion::ByServerHost),
                _ if !is_meant => {}
                Verdict::Banned => self.expel(id, Exclusion::ByServerHost, banned()),
                Verdict::Removed => self.expel(id, Exclusion::ByServerHost, removed()),
                Verdict::Renamed(name) => _ = self.seats.choose_name(id, Some(name.clone())),
            }
        }
        self.announce_racers();
    }

    fn undo(&mut self) {
        let Some(host) = &mut self.host else { return };
        match host.undo.pop() {
            None => {}
            Some(Undo::Removal { id }) => self.let_back(id, Exclusion::ByRoomHost),
            Some(Undo::Rename { id, chosen }) => _ = self.seats.choose_name(id, chosen),
            Some(Undo::Rounds { length }) => host.scorebook.current.length = length,
            Some(Undo::NewSeries { standings }) => {
                host.scorebook.return_to_last_series();
                self.standings = standings;
            }
            Some(Undo::EndRound { standings }) => {
                host.scorebook.drop_last_round();
                let dropped = mem::replace(&mut self.standings, standings);
                host.undo.extend(dropped.map(|standings| Undo::DroppedRound { standings }));
            }
            Some(Undo::DroppedRound { standings }) => {
                host.scorebook.add_round(&standings);
                host.undo.push(Undo::EndRound { standings: self.standings.replace(standings) });
            }
        }
        // The choice of rounds shows the length of any series that can still change.
        if let Some(host) = self.host.as_mut().filter(|it| !it.scorebook.current.is_decided()) {
            host.rounds = host.scorebook.current.length;
        }
    }

    /// Their seat and points are theirs again, if it was `exclusion` that took them.
    fn let_back(&mut self, id: u32, exclusion: Exclusion) {
        if self.seats.let_back(id, exclusion) {
            self.host.iter_mut().for_each(|host| host.scorebook.reinstate(id));
        }
    }

    fn expel(&mut self, id: u32, exclusion: Exclusion, refusal: Refusal) {
        self.seats.expel(id, exclusion, refusal);
        self.race.iter_mut().for_each(|race| race.remove(id));
        match &mut self.host {
            Some(host) => host.scorebook.strike(id),
            None => self.standings.iter_mut().for_each(|all| all.retain(|it| it.id != id)),
        }
    }

    fn export(&mut self, socket: u64, separator: Separator) -> Result<(), Refusal> {
        self.seats.tell(socket, &ServerMessage::Results(self.results(separator)));
        Ok(())
    }

    /// Brings the race and the results into line with the seats, on every screen.
    pub(super) fn announce_racers(&mut self) {
        self.relay_flaps();
        for seat in self.seats.all() {
            let (id, name) = (seat.id, seat.shown_name());
            self.race.iter_mut().for_each(|race| race.rename(id, name));
            self.host.iter_mut().for_each(|host| host.scorebook.rename(id, name));
            let undo = self.host.iter_mut().flat_map(|host| &mut host.undo);
            let all = undo.filter_map(Undo::standings).chain(&mut self.standings).flatten();
            let own = all.filter(|standing| standing.id == id);
            own.for_each(|standing| standing.name = name.into());
        }
        self.seats.announce_roster();
        self.announce_hosting();
        self.progress().iter().for_each(|message| self.seats.tell_all(message));
    }
}
