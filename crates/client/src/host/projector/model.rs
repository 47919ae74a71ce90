//! A big screen's line to its room, and what the room has told it.

use super::broadcast::Broadcast;
use super::controls::ProjectorDialog;
use super::ended::{EndedRooms, save_results};
use crate::api::Failure;
use crate::context::Context;
use crate::effect::{Effect, Timer};
use crate::event::{Action, Event};
use crate::host::HostAction;
use crate::host::invitation::Invitation;
use crate::host::keys::{Keys, without_fragment};
use crate::links::{self, Destination};
use crate::playfield::{Mode, Status};
use crate::room::{Connection, Heard, LiveRace};
use crate::storage::Stored;
use crate::words::{host_room, race};
use wingbeat_game::{Demo, Flock, Millis, Moment, Phase, Span, Stance};
use wingbeat_protocol::{
    Attend, HostControls, Hosting, Racer, Reason, RoomChoice, RoomCode, ServerMessage, Standing,
};
use wingbeat_sound::Sound;

pub struct Projector {
    /// The page's own, with no room in it.
    address: String,
    keys: Stored<Keys>,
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
    pub fn new(address: &str, context: &mut Context) -> Projector {
        let mut projector = Projector {
            address: without_fragment(address),
            keys: Stored::open(&context.storage),
            connection: None,
            failure: None,
            is_guess: false,
            room: None,
            is_host: false,
            hosting: None,
            controls: HostControls::default(),
            last_undo: None,
            ended: EndedRooms::default(),
            last_room: None,
            roster: Vec::new(),
            broadcast: None,
            standings: None,
            dialog: None,
            backdrop: Demo::new(context.playfield.random_course().level(), false),
        };
        projector.follow(address, context);
        projector
    }

    pub fn advance(&mut self, span: Span) {
        self.broadcast.iter_mut().for_each(|broadcast| broadcast.advance(span));
    }

    pub fn take(&mut self, event: Event, invitation: &mut Invitation, context: &mut Context) {
        let heard = match (event, &mut self.connection) {
            (Event::Socket(event), Some(connection)) => connection.hear(event, context),
            (Event::Woke(Timer::Room), Some(connection)) => connection.keep_time(context),
            (Event::Navigated(address, _), _) => return self.follow(&address, context),
            (Event::Replied(call, reply), _) => {
                let reopened = self.ended.receive(call.number, &reply, context);
                return reopened.into_iter().for_each(|code| self.enter(Some(code), context));
            }
            (Event::Dismissed | Event::Act(Action::Close), _) => return self.dialog = None,
            (Event::Act(Action::Host(action)), _) => {
                let HostAction::Room(action) = *action else { return };
                return self.act(action, context);
            }
            _ => None,
        };
        match heard {
            Some(Heard::Message(ServerMessage::Attending { room, is_host, .. })) => {
                self.arrive(room, is_host, context);
                invitation.lead_to(links::room_fragment(room));
                invitation.ask_if_local(context);
            }
            Some(Heard::Message(message)) => self.take_message(message, context),
            Some(Heard::TurnedAway(failure))
                if self.is_guess && failure.reason() == Some(Reason::NoSuchRoom) =>
            {
                self.enter(None, context)
            }
            Some(Heard::TurnedAway(failure)) => {
                self.forget_room(context);
                self.failure = Some(failure);
                let key = self.key(context);
                self.ended.refresh(key, context);
            }
            Some(Heard::Dropped(_) | Heard::Seated(_)) | None => {}
        }
    }

    /// Without a code, it opens a new room.
    pub(super) fn enter(&mut self, room: Option<RoomCode>, context: &mut Context) {
        self.forget_room(context);
        let key = self.key(context);
        self.last_room = room;
        let room =
            room.map_or(RoomChoice::New(context.playfield.session.ruleset), RoomChoice::Code);
        self.connection = Some(Connection::greet(Attend { room, key }, context));
    }

    /// The one with which this browser opens rooms.
    pub(super) fn key(&mut self, context: &mut Context) -> String {
        self.keys.refresh();
        let key = self.keys.get().rooms.clone().unwrap_or_else(|| context.new_secret());
        self.keys.update(|keys| keys.rooms = Some(key.clone()));
        context.playfield.report(self.keys.take_error());
        key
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

    fn follow(&mut self, address: &str, context: &mut Context) {
        match Destination::find(address) {
            Some(Destination::Room(Ok(room))) if Some(room) == self.room => {}
            Some(Destination::Room(Ok(room))) => self.enter(Some(room), context),
            Some(Destination::Room(Err(_))) => {
                self.forget_room(context);
                self.failure = Some(Failure::because(Reason::NoSuchRoom));
                context.playfield.toast(race::BAD_LINK);
            }
            _ if self.connection.is_some() => {}
            _ => {
                self.enter(self.keys.get().room, context);
                self.is_guess = true;
            }
        }
    }

    /// The room says all again, and what it leaves out is no longer so.
    fn arrive(&mut self, room: RoomCode, is_host: bool, context: &mut Context) {
        if self.is_guess && !is_host {
            return self.enter(None, context);
        }
        (self.room, self.is_host, self.is_guess) = (Some(room), is_host, false);
        self.last_room = self.room;
        if is_host {
            self.keys.update(|keys| keys.room = Some(room));
            let key = self.key(context);
            self.ended.refresh(key, context);
        }
        context.cause(Effect::ReplaceAddress(
            self.address.clone() + &links::room_fragment(room),
            false,
        ));
    }

    fn forget_room(&mut self, context: &mut Context) {
        self.connection.take().into_iter().for_each(|_| context.cause(Effect::HangUp));
        (self.room, self.hosting, self.failure, self.dialog) = (None, None, None, None);
        (self.broadcast, self.standings, self.is_guess, self.is_host) = (None, None, false, false);
        (self.roster, self.controls) = Default::default();
    }

    fn take_message(&mut self, message: ServerMessage, context: &mut Context) {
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
                context.playfield.toast(race::RESTARTED);
            }
            (ServerMessage::Race(race), Some(known)) if known.live_race.is_of(&race) => {
                known.revise(race)
            }
            (ServerMessage::Race(race), _) => {
                let Some(connection) = &self.connection else { return };
                let start = connection.clock.on_page(race.start);
                context.playfield.session.animator.leave(self.moment());
                context.playfield.output.cues.push(Sound::Swoosh);
                self.broadcast = Some(Broadcast::new(
                    LiveRace::new(race, context.playfield.session.ruleset),
                    start,
                ));
                self.standings = None;
            }
            (ServerMessage::Flaps(flaps), Some(broadcast)) => flaps
                .into_iter()
                .for_each(|(id, tick)| broadcast.add_flap(id, tick, context.playfield.now.page)),
            (ServerMessage::Out { id, finish, .. }, Some(broadcast)) => {
                broadcast.live_race.finish(id, finish)
            }
            (ServerMessage::Standings(standings), broadcast) => {
                broadcast.iter_mut().for_each(|broadcast| broadcast.end(&standings));
                if self.standings.replace(standings).is_none() && broadcast.is_some() {
                    context.playfield.output.cues.push(Sound::Finish);
                }
            }
            (ServerMessage::Results(csv), _) => {
                self.room.into_iter().for_each(|room| save_results(room, &csv, context))
            }
            (ServerMessage::Refused(refusal), _) if refusal.reason == Reason::TooMany => {
                context.playfield.toast(host_room::NO_MORE_ROUNDS)
            }
            (ServerMessage::Refused(refusal), _) => {
                context.playfield.toast(Failure::Refused(refusal).explain())
            }
            _ => {}
        }
    }
}
