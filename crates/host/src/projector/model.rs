//! A big screen's line to its room, and what the room has told it.

use super::action::ProjectorDialog;
use super::broadcast::Broadcast;
use super::ended::{EndedRooms, save_results};
use std::rc::Rc;
use wingbeat_shell::api::Failure;
use wingbeat_shell::environment::Environment;
use wingbeat_shell::outcome::{Outcome, toast};
use wingbeat_sim::Ruleset;

use wingbeat_shell::effect::{Effect, Timer};
use wingbeat_shell::event::Event;

use crate::invitation::Invite;
use crate::keys::{Keys, without_fragment};
use wingbeat_game::{Demo, Flock, Millis, Moment, Phase, Span, Stance};
use wingbeat_protocol::{
    Attend, HostControls, Hosting, Racer, Reason, RoomChoice, RoomCode, ServerMessage, Standing,
};
use wingbeat_shell::links::{self, Destination};
use wingbeat_shell::playfield::{Mode, Playfield, Status};
use wingbeat_shell::race::{Connection, Heard, LiveRace};
use wingbeat_shell::storage::{Storage, Stored};
use wingbeat_shell::words::{host_room, race};
use wingbeat_sound::Sound;

pub struct Projector {
    /// The page's own, with no room in it.
    address: String,
    keys: Stored<Keys>,
    /// The one with which this browser opens rooms.
    key: String,
    /// The host's choice, which is remembered while they look at levels.
    pub(super) ruleset: Ruleset,
    /// Without one, `failure` says why.
    pub(super) connection: Option<Connection<Attend>>,
    pub(super) failure: Option<Failure>,
    /// Whether the room is only the one that this browser had last, and may long have ended.
    is_guess: bool,
    pub(super) room: Option<RoomCode>,
    pub(super) is_host: bool,
    pub(super) hosting: Option<Hosting>,
    pub(super) controls: HostControls,
    pub(super) last_undo: Option<Millis>,
    pub(super) ended: EndedRooms,
    /// The room that this screen was last in, or was sent to.
    pub(super) last_room: Option<RoomCode>,
    pub(super) roster: Vec<Racer>,
    /// The race under way, or the last one.
    pub(super) broadcast: Option<Broadcast>,
    /// Once that is over.
    pub(super) standings: Option<Vec<Standing>>,
    pub(super) dialog: Option<ProjectorDialog>,
    backdrop: Demo,
}

impl Projector {
    pub fn open(
        address: &str,
        storage: &Rc<dyn Storage>,
        playfield: &Playfield,
        environment: &Environment,
    ) -> (Projector, Outcome) {
        let mut keys = Stored::<Keys>::open(storage);
        let key = keys.get().rooms.clone().unwrap_or_else(|| environment.new_secret());
        keys.update(|keys| keys.rooms = Some(key.clone()));
        let complaint = keys.take_error().map(|error| toast(error.message()));
        let mut projector = Projector {
            address: without_fragment(address),
            keys,
            ruleset: playfield.session.ruleset,
            connection: None,
            failure: None,
            is_guess: false,
            room: None,
            is_host: false,
            hosting: None,
            controls: HostControls::default(),
            last_undo: None,
            ended: EndedRooms::new(key.clone()),
            key,
            last_room: None,
            roster: Vec::new(),
            broadcast: None,
            standings: None,
            dialog: None,
            backdrop: Demo::new(playfield.random_course().level(), false),
        };
        let opening = projector.follow(address, playfield).and(complaint);
        (projector, opening)
    }

    pub fn advance(&mut self, span: Span) {
        self.broadcast.iter_mut().for_each(|broadcast| broadcast.advance(span));
    }

    pub fn take(&mut self, event: Event, playfield: &mut Playfield) -> Outcome<Invite> {
        let (now, mut outcome) = (playfield.now.page, Outcome::none());
        let heard = match (event, &mut self.connection) {
            (Event::Socket(event), Some(connection)) => outcome.absorb(connection.hear(event, now)),
            (Event::Woke(Timer::Room), Some(connection)) => {
                outcome.absorb(connection.keep_time(now))
            }
            (Event::Navigated(address, _), _) => {
                return outcome.and(self.follow(&address, playfield));
            }
            (Event::Replied(call, reply), _) => {
                let reopened = outcome.absorb(self.ended.receive(call.number, &reply));
                return outcome.and(reopened.map(|code| self.enter(Some(code), playfield)));
            }
            (Event::Dismissed, _) => {
                self.dialog = None;
                None
            }
            _ => None,
        };
        match heard {
            Some(Heard::Message(ServerMessage::Attending { room, is_host, .. })) => {
                outcome.push(self.arrive(room, is_host, playfield));
                outcome.next =
                    Some(Invite { ending: links::room_fragment(room), has_reconnected: true });
            }
            Some(Heard::Message(message)) => outcome.push(self.take_message(message, playfield)),
            Some(Heard::TurnedAway(failure))
                if self.is_guess && failure.reason() == Some(Reason::NoSuchRoom) =>
            {
                outcome.push(self.enter(None, playfield))
            }
            Some(Heard::TurnedAway(failure)) => {
                outcome.push(self.give_up(failure).and(self.ended.refresh()))
            }
            Some(Heard::Dropped(_) | Heard::Seated(_)) | None => {}
        }
        outcome
    }

    /// Without a code, it opens a new room.
    pub(super) fn enter(&mut self, room: Option<RoomCode>, playfield: &Playfield) -> Outcome {
        let hang_up = self.forget_room();
        self.last_room = room;
        let room = room.map_or(RoomChoice::New(self.ruleset), RoomChoice::Code);
        let (connection, opening) =
            Connection::open(Attend { room, key: self.key.clone() }, playfield.now.page);
        self.connection = Some(connection);
        Outcome::of(hang_up).and(opening)
    }

    /// The race on show, until its last bird has been seen to its end.
    pub(super) fn race(&self, now: Millis) -> Option<&Broadcast> {
        self.broadcast
            .as_ref()
            .filter(|it| self.standings.is_none() || it.camera.is_moving(now, &it.parade))
    }

    pub fn flock(&self) -> Option<&Flock> {
        self.broadcast.as_ref().map(|broadcast| &broadcast.parade)
    }

    pub fn status(&self, now: Millis) -> Status {
        let race = self.race(now);
        let countdown = race.and_then(|race| race.camera.own().countdown(now));
        let phase =
            if race.is_some() && countdown.is_none() { Phase::Playing } else { Phase::Ready };
        let waiting = Status::waiting(phase, Mode::Watch, self.moment().world.level().physics());
        Status {
            countdown: countdown.map(|beats| beats.min(3)),
            is_moving: race.is_some(),
            ..waiting
        }
    }

    pub fn moment(&self) -> Moment<'_> {
        let empty = || Moment { stance: Stance::Absent, ..self.backdrop.moment() };
        self.broadcast.as_ref().map_or_else(empty, |broadcast| broadcast.camera.moment())
    }

    fn follow(&mut self, address: &str, playfield: &Playfield) -> Outcome {
        match Destination::find(address, playfield.now.day()) {
            Some(Destination::Room(Ok(room))) if Some(room) == self.room => Outcome::none(),
            Some(Destination::Room(Ok(room))) => self.enter(Some(room), playfield),
            Some(Destination::Room(Err(_))) => {
                self.give_up(Failure::because(Reason::NoSuchRoom)).and(toast(race::BAD_LINK))
            }
            _ if self.connection.is_some() => Outcome::none(),
            _ => {
                let opening = self.enter(self.keys.get().room, playfield);
                self.is_guess = true;
                opening
            }
        }
    }

    /// The room says all again, and what it leaves out is no longer so.
    fn arrive(&mut self, room: RoomCode, is_host: bool, playfield: &Playfield) -> Outcome {
        if self.is_guess && !is_host {
            return self.enter(None, playfield);
        }
        (self.room, self.last_room, self.is_host, self.is_guess) =
            (Some(room), Some(room), is_host, false);
        if is_host {
            self.keys.update(|keys| keys.room = Some(room));
        }
        let address = self.address.clone() + &links::room_fragment(room);
        Outcome::of(Effect::ReplaceAddress(address, false))
            .and(is_host.then(|| self.ended.refresh()))
    }

    fn give_up(&mut self, failure: Failure) -> Outcome {
        let hang_up = self.forget_room();
        self.failure = Some(failure);
        hang_up.into()
    }

    fn forget_room(&mut self) -> Option<Effect> {
        (self.room, self.hosting, self.failure, self.dialog) = (None, None, None, None);
        (self.broadcast, self.standings, self.is_guess, self.is_host) = (None, None, false, false);
        (self.roster, self.controls) = Default::default();
        self.connection.take().map(|_| Effect::HangUp)
    }

    fn take_message(&mut self, message: ServerMessage, playfield: &mut Playfield) -> Outcome {
        match (message, &mut self.broadcast) {
            (ServerMessage::Roster(roster), _) => self.roster = roster,
            (ServerMessage::Hosting(hosting), _) => {
                if hosting.flown == 0 && self.standings.take().is_some() {
                    self.broadcast = None;
                }
                self.hosting = Some(hosting);
            }
            (ServerMessage::Controls(controls), _) => self.controls = controls,
            (ServerMessage::Restarted, Some(_)) if self.standings.is_none() => {
                self.broadcast = None;
                return toast(race::RESTARTED);
            }
            (ServerMessage::Race(race), Some(known)) if known.live_race.is_of(&race) => {
                known.revise(race)
            }
            (ServerMessage::Race(race), _) => {
                let Some(connection) = &self.connection else { return Outcome::none() };
                let start = connection.clock.on_page(race.start);
                playfield.session.animator.leave(self.moment());
                playfield.play(Sound::Swoosh);
                self.broadcast = Some(Broadcast::new(LiveRace::new(race, self.ruleset), start));
                self.standings = None;
            }
            (ServerMessage::Flaps(flaps), Some(broadcast)) => flaps
                .into_iter()
                .for_each(|(id, tick)| broadcast.add_flap(id, tick, playfield.now.page)),
            (ServerMessage::Out { id, finish, .. }, Some(broadcast)) => {
                broadcast.live_race.finish(id, finish)
            }
            (ServerMessage::Standings(standings), broadcast) => {
                broadcast.iter_mut().for_each(|broadcast| broadcast.end(&standings));
                if self.standings.replace(standings).is_none() && broadcast.is_some() {
                    playfield.play(Sound::Finish);
                }
            }
            (ServerMessage::Results(csv), _) => {
                return self.room.map(|room| save_results(room, &csv)).into();
            }
            (ServerMessage::Refused(refusal), _) if refusal.reason == Reason::TooMany => {
                return toast(host_room::NO_MORE_ROUNDS);
            }
            (ServerMessage::Refused(refusal), _) => {
                return toast(Failure::Refused(refusal).explain());
            }
            _ => {}
        }
        Outcome::none()
    }
}
