//! The line to a room: it joins, keeps the server's time, and comes back after a drop.

use super::heartbeat::{Due, Heartbeat};
use crate::outcome::Outcome;

use super::server_clock::ServerClock;
use crate::api::Failure;

use crate::effect::{Effect, Timer};
use crate::json;
use crate::text::Text;
use crate::words::race;
use wingbeat_game::Millis;
use wingbeat_protocol::{Attend, ClientMessage, Join, Reason, RoomChoice, RoomCode, ServerMessage};
use wingbeat_sim::Ruleset;

const TIMER: Effect = Effect::Wake(Timer::Room, 100);

/// What the race's socket says.
#[derive(Clone, Debug, PartialEq)]
pub enum SocketEvent {
    /// It is open.
    Opened,
    /// A text has come.
    Received(String),
    /// It has closed, or never opened.
    Closed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seat {
    pub room: RoomCode,
    pub ruleset: Ruleset,
    pub you: u32,
}

/// What is left for the connection's owner.
pub enum Heard {
    Seated(Seat),
    Message(ServerMessage),
    /// The line is down, and will be tried again.
    Dropped(Failure),
    /// There is no point in trying again.
    TurnedAway(Failure),
}

/// The first message on the line: a racer's, or a big screen's.
pub trait Greeting {
    fn room(&mut self) -> &mut RoomChoice;
    fn message(&self) -> ClientMessage;
}

impl Greeting for Join {
    fn room(&mut self) -> &mut RoomChoice {
        &mut self.room
    }

    fn message(&self) -> ClientMessage {
        ClientMessage::Join(self.clone())
    }
}

impl Greeting for Attend {
    fn room(&mut self) -> &mut RoomChoice {
        &mut self.room
    }

    fn message(&self) -> ClientMessage {
        ClientMessage::Attend(self.clone())
    }
}

pub struct Connection<G = Join> {
    pub join: G,
    join_sent: Millis,
    pub heartbeat: Heartbeat,
    pub clock: ServerClock,
    has_been_up: bool,
    /// Why the line is down, once that is known.
    failure: Option<Failure>,
}

impl<G: Greeting> Connection<G> {
    /// With the effects that open it.
    pub fn open(join: G, now: Millis) -> (Self, Outcome) {
        let connection = Connection {
            join,
            join_sent: now,
            heartbeat: Heartbeat::new(now),
            clock: ServerClock::default(),
            has_been_up: false,
            failure: None,
        };
        (connection, Outcome::of(Effect::Connect).and(TIMER))
    }

    pub fn hear(&mut self, event: SocketEvent, now: Millis) -> Outcome<Heard> {
        let message = match event {
            SocketEvent::Opened => {
                self.join_sent = now;
                return Outcome::of(Effect::Send(json::write(&self.join.message())));
            }
            SocketEvent::Closed => return self.drop_line(Failure::Unreachable, now),
            SocketEvent::Received(text) => json::read(&text),
        };
        // A newer server may have more to say.
        let Some(message) = message else { return Outcome::none() };
        Outcome::leading_to(match message {
            ServerMessage::Welcome { room, ruleset, you, now: server_time } => {
                self.arrive(room, server_time, now);
                Heard::Seated(Seat { room, ruleset, you })
            }
            ServerMessage::Attending { room, now: server_time, .. } => {
                self.arrive(room, server_time, now);
                Heard::Message(message)
            }
            ServerMessage::Pong { now: server_time, .. } => {
                if let Some(sent) = self.heartbeat.ponged() {
                    self.clock.observe(sent, server_time, now);
                }
                return Outcome::none();
            }
            ServerMessage::Refused(refusal) => match refusal.reason {
                reason if self.heartbeat.is_up() && leaves_line_open(reason) => {
                    Heard::Message(ServerMessage::Refused(refusal))
                }
                reason if reason.is_temporary() => {
                    return self.drop_line(Failure::Refused(refusal), now);
                }
                _ => Heard::TurnedAway(Failure::Refused(refusal)),
            },
            message => Heard::Message(message),
        })
    }

    /// Answers [`Timer::Room`].
    pub fn keep_time(&mut self, now: Millis) -> Outcome<Heard> {
        let outcome = match self.heartbeat.due(now) {
            None => Outcome::none(),
            Some(Due::Connect) => Outcome::of(Effect::Connect),
            Some(Due::Ping) => Outcome::of(self.send(ClientMessage::Ping { sent: now })),
            Some(Due::GiveUp) => self.drop_line(Failure::Unreachable, now),
        };
        outcome.and(TIMER)
    }

    /// What to tell the player, unless all is well.
    pub fn trouble(&self, now: Millis) -> Option<Text> {
        match &self.failure {
            _ if self.heartbeat.is_sound(now) => None,
            None | Some(Failure::Unreachable) if self.has_been_up => {
                Some(race::RECONNECTING.into())
            }
            Some(failure) => Some(race::RETRYING.with("reason", failure.explain())),
            None => Some(race::JOINING.into()),
        }
    }

    /// A message is lost while the line is down.
    pub fn send(&self, message: ClientMessage) -> Option<Effect> {
        self.heartbeat.is_up().then(|| Effect::Send(json::write(&message)))
    }

    /// Gives up any seat.
    pub fn close(&self) -> Outcome {
        Outcome::of(self.send(ClientMessage::Leave)).and(Effect::HangUp)
    }

    fn arrive(&mut self, room: RoomCode, server_time: u64, now: Millis) {
        self.clock.observe(self.join_sent, server_time, now);
        self.heartbeat.welcomed(now);
        (self.has_been_up, self.failure) = (true, None);
        *self.join.room() = RoomChoice::Code(room);
    }

    /// A room that is yet to be made has no link to return by, so that is not tried again.
    fn drop_line(&mut self, failure: Failure, now: Millis) -> Outcome<Heard> {
        self.heartbeat.dropped(now);
        self.failure = Some(failure.clone());
        let heard = match self.join.room() {
            RoomChoice::Code(_) => Heard::Dropped(failure),
            RoomChoice::New(_) => Heard::TurnedAway(failure),
        };
        Outcome::leading_to(heard).and(Effect::HangUp)
    }
}

/// Once there is a seat, a name can only be one that a host has typed for someone.
fn leaves_line_open(reason: Reason) -> bool {
    use Reason::*;
    matches!(reason, TooFewRacers | FlapTooLate | FlapTooEarly | NotHost | TooMany)
        || reason.is_about_name()
}
