//! A visit to a race room. The socket, the game and the time go in; effects come out.

use super::Failure;
use super::clock::ServerClock;
use super::heat::{Flight, Heat, live_ghost};
use super::line::{Chore, Line};
use crate::messages::{Command, Millis, Mode, Notice, Plan};
use wingbeat_protocol::{
    ClientMessage, Join, MIN_RACERS, Race, Racer, Reason, Refusal, RoomChoice, RoomCode,
    ServerMessage, Standing,
};
use wingbeat_sim::Ruleset;

/// Until this long before tick 0, the lobby or the standings stay on show.
const COUNTDOWN: Millis = 3000.0;
/// Presses this soon after the standings were meant for the bird.
const REMATCH_GUARD: Millis = 1200.0;

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    /// Opens a socket, in place of any other.
    Connect,
    HangUp,
    Send(ClientMessage),
    Tell(Command),
    Warn(Failure),
    /// Something on show has changed.
    Redraw,
    /// The visit is over: by the player's choice, or else for this reason.
    End(Option<Failure>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seat {
    pub room: RoomCode,
    pub ruleset: Ruleset,
    pub you: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Lobby,
    /// From the countdown until the player's crash.
    Flying,
    /// After the player's crash.
    Out,
    /// The race began without the player.
    Waiting,
    Standings,
}

pub struct Room {
    join: Join,
    join_sent: Millis,
    line: Line,
    clock: ServerClock,
    seat: Option<Seat>,
    roster: Vec<Racer>,
    heat: Option<Heat>,
    /// Of the last race that the player saw, with when they came.
    standings: Option<(Vec<Standing>, Millis)>,
    effects: Vec<Effect>,
}

impl Room {
    pub fn new(join: Join, now: Millis) -> Room {
        Room {
            join,
            join_sent: now,
            line: Line::new(now),
            clock: ServerClock::default(),
            seat: None,
            roster: Vec::new(),
            heat: None,
            standings: None,
            effects: vec![Effect::Connect],
        }
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    pub fn socket_opened(&mut self, now: Millis) {
        self.join_sent = now;
        self.effects.push(Effect::Send(ClientMessage::Join(self.join.clone())));
    }

    pub fn socket_closed(&mut self, now: Millis) {
        if self.seat.is_none() {
            return self.effects.push(Effect::End(Some(Failure::Unreachable)));
        }
        self.line.dropped(now);
        self.effects.extend([Effect::HangUp, Effect::Redraw]);
    }

    /// Call it several times a second.
    pub fn keep_time(&mut self, now: Millis) {
        match self.line.chore(now) {
            Some(Chore::Connect) => self.effects.push(Effect::Connect),
            Some(Chore::Ping) => self.send(ClientMessage::Ping { sent: now }),
            Some(Chore::GiveUp) => self.socket_closed(now),
            None => {}
        }
        self.line_up_if_due(now);
    }

    pub fn start_race(&mut self) {
        if self.can_start() {
            self.send(ClientMessage::Start);
        }
    }

    pub fn leave(&mut self) {
        self.send(ClientMessage::Leave);
        self.effects.push(Effect::End(None));
    }

    pub fn notice(&mut self, notice: &Notice, now: Millis) {
        match *notice {
            Notice::Screen { mode, .. } if mode != Mode::Race && self.seat.is_some() => {
                self.leave()
            }
            Notice::Flapped { tick } if tick > 0 => {
                if let Some((race, flight)) = self.flight() {
                    flight.flaps.push(tick);
                    self.send(ClientMessage::Flap { race, tick });
                }
            }
            Notice::Ended(_) => {
                if let Some((race, flight)) = self.flight() {
                    flight.over = true;
                    self.send(ClientMessage::Crashed { race });
                    self.effects.push(Effect::Redraw);
                }
            }
            // The language may have changed.
            Notice::Settings(_) => self.effects.push(Effect::Redraw),
            Notice::PressedAfterRace
                if self.standings.as_ref().is_some_and(|(_, at)| now - at >= REMATCH_GUARD) =>
            {
                self.start_race();
            }
            _ => {}
        }
    }

    pub fn hear(&mut self, message: ServerMessage, now: Millis) {
        let shows = !matches!(message, ServerMessage::Pong { .. } | ServerMessage::Flaps(_));
        match message {
            ServerMessage::Welcome { room, ruleset, you, now: server_time } => {
                self.clock.observe(self.join_sent, server_time, now);
                self.line.welcomed(now);
                self.join.room = RoomChoice::Code(room);
                self.seat = Some(Seat { room, ruleset, you });
            }
            ServerMessage::Pong { sent, now: server_time } => {
                self.clock.observe(sent, server_time, now);
                self.line.ponged();
            }
            ServerMessage::Roster(roster) => {
                self.roster = roster;
                self.gather_in_lobby();
            }
            ServerMessage::Race(race) => self.hear_of_race(race),
            ServerMessage::Flaps(flaps) => self.relay(flaps),
            ServerMessage::Out { id, finish, .. } => {
                if let Some(heat) = &mut self.heat {
                    heat.finish(id, finish);
                }
                self.land_if_ruled_out();
            }
            ServerMessage::Standings(standings) => self.conclude(standings, now),
            ServerMessage::Refused(refusal) => self.take_refusal(refusal, now),
        }
        self.line_up_if_due(now);
        self.effects.extend(shows.then_some(Effect::Redraw));
    }

    /// There is none until the server's welcome.
    pub fn seat(&self) -> Option<Seat> {
        self.seat
    }

    pub fn is_connected(&self) -> bool {
        self.line.is_up()
    }

    pub fn roster(&self) -> &[Racer] {
        &self.roster
    }

    pub fn present(&self) -> usize {
        self.roster.iter().filter(|racer| racer.present).count()
    }

    pub fn can_start(&self) -> bool {
        self.is_connected() && self.heat.is_none() && self.present() >= MIN_RACERS
    }

    /// Whether a race has been called, and its countdown is about to show.
    pub fn is_starting(&self) -> bool {
        self.heat.as_ref().is_some_and(|heat| !heat.lined_up)
    }

    pub fn stage(&self) -> Stage {
        match self.heat.as_ref().filter(|heat| heat.lined_up).map(|heat| &heat.flight) {
            Some(Some(Flight { over: false, .. })) => Stage::Flying,
            Some(Some(_)) => Stage::Out,
            Some(None) => Stage::Waiting,
            None if self.standings.is_some() => Stage::Standings,
            None => Stage::Lobby,
        }
    }

    /// How many birds are left, and how many started.
    pub fn count(&self) -> (usize, usize) {
        self.heat.as_ref().map_or((0, 0), |heat| (heat.flying().count(), heat.record.birds.len()))
    }

    /// Whom the camera follows. All that still fly are level, so it takes the first.
    pub fn leader(&self) -> Option<&str> {
        let you = self.seat?.you;
        Some(&self.heat.as_ref()?.flying().find(|bird| bird.id != you)?.name)
    }

    pub fn standings(&self) -> &[Standing] {
        self.standings.as_ref().map_or(&[], |(standings, _)| standings)
    }

    /// Anything but `join` is lost while the line is down. `Heat::unheard` makes up for that.
    fn send(&mut self, message: ClientMessage) {
        self.effects.extend(self.line.is_up().then_some(Effect::Send(message)));
    }

    fn tell(&mut self, command: Command) {
        self.effects.push(Effect::Tell(command));
    }

    /// The race's number and the player's flight in it, while that lasts.
    fn flight(&mut self) -> Option<(u32, &mut Flight)> {
        let heat = self.heat.as_mut()?;
        Some((heat.record.number, heat.flight.as_mut().filter(|flight| !flight.over)?))
    }

    /// The others hover beside the player, on a course that is never flown.
    fn gather_in_lobby(&mut self) {
        let Some(Seat { ruleset, you, .. }) = self.seat.filter(|_| self.stage() == Stage::Lobby)
        else {
            return;
        };
        let others = self.roster.iter().filter(|racer| racer.present && racer.id != you);
        let ghosts = others.map(|racer| live_ghost(racer.id, &racer.name, Vec::new())).collect();
        self.tell(Command::Fly(Plan { ruleset, seed: Some(0), mode: Mode::Race }));
        self.tell(Command::AddGhosts(ghosts));
    }

    fn hear_of_race(&mut self, race: Race) {
        let Some(Seat { you, .. }) = self.seat else { return };
        let same = |heat: &&mut Heat| heat.lined_up && heat.record.number == race.number;
        let Some(heat) = self.heat.as_mut().filter(same) else {
            return self.heat = Some(Heat::new(race));
        };
        // The player has reconnected in mid-race.
        heat.record = race;
        self.effects.push(Effect::Tell(Command::AddGhosts(heat.ghosts(you))));
        self.effects.extend(heat.unheard(you).into_iter().map(Effect::Send));
        self.land_if_ruled_out();
    }

    fn line_up_if_due(&mut self, now: Millis) {
        let (Some(Seat { ruleset, you, .. }), Some(heat)) = (self.seat, &mut self.heat) else {
            return;
        };
        let at = self.clock.on_page(heat.record.start);
        if heat.lined_up || at - now > COUNTDOWN {
            return;
        }
        // After a reload in mid-race, the player's bird has long been falling.
        let flying = heat.bird(you).is_some() && now < at;
        heat.lined_up = true;
        heat.flight = flying.then(Flight::default);
        let plan = Plan { ruleset, seed: Some(heat.record.seed), mode: Mode::Race };
        let ghosts = Command::AddGhosts(heat.ghosts(you));
        let commands = [Command::Fly(plan), ghosts, Command::StartRace { at, flying }];
        self.effects.extend(commands.map(Effect::Tell));
        self.effects.push(Effect::Redraw);
    }

    fn relay(&mut self, flaps: Vec<(u32, u32)>) {
        let (Some(Seat { you, .. }), Some(heat)) = (self.seat, &mut self.heat) else { return };
        for (id, tick) in flaps {
            heat.add_flap(id, tick);
            if heat.lined_up && id != you {
                self.effects.push(Effect::Tell(Command::GhostFlaps { id, ticks: vec![tick] }));
            }
        }
    }

    fn land_if_ruled_out(&mut self) {
        let (Some(Seat { you, .. }), Some(heat)) = (self.seat, &self.heat) else { return };
        if heat.flying().all(|bird| bird.id != you) {
            self.land();
        }
    }

    fn land(&mut self) {
        if let Some((_, flight)) = self.flight() {
            flight.over = true;
            self.tell(Command::LeaveRace);
        }
    }

    /// A newcomer is sent the last standings too, but belongs in the lobby.
    fn conclude(&mut self, standings: Vec<Standing>, now: Millis) {
        let Some(Seat { ruleset, you, .. }) = self.seat else { return };
        self.land();
        if self.stage() != Stage::Lobby {
            self.standings = Some((standings, now));
        } else if standings.iter().any(|standing| standing.id == you) {
            // Back from a reload. The game watches an empty race, so that a press is a rematch.
            self.standings = Some((standings, now));
            self.tell(Command::Fly(Plan { ruleset, seed: Some(0), mode: Mode::Race }));
            self.tell(Command::StartRace { at: now, flying: false });
        }
        self.heat = None;
    }

    fn take_refusal(&mut self, refusal: Refusal, now: Millis) {
        let (reason, failure) = (refusal.reason, Failure::Refused(refusal));
        match reason {
            Reason::TooFewRacers => self.effects.push(Effect::Warn(failure)),
            Reason::FlapTooLate | Reason::FlapTooEarly => {
                if let Some(heat) = self.heat.as_mut().filter(|heat| !heat.warned) {
                    heat.warned = true;
                    self.effects.push(Effect::Warn(failure));
                }
            }
            _ if reason.is_temporary() && self.seat.is_some() => self.socket_closed(now),
            _ => self.effects.push(Effect::End(Some(failure))),
        }
    }
}

impl Stage {
    /// The value of `data-stage`.
    pub fn name(self) -> &'static str {
        ["lobby", "flying", "out", "waiting", "standings"][self as usize]
    }
}
