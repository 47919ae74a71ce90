//! The line to a room: it joins, keeps the server's time, and comes back after a drop.

use super::heartbeat::{Due, Heartbeat};
use super::seat_memory;
use super::server_clock::ServerClock;
use crate::api::Failure;
use crate::context::Context;
use crate::effect::{Effect, Timer};
use crate::storage::to_json;
use crate::text::Text;
use crate::words::race;
use wingbeat_game::Millis;
use wingbeat_protocol::{Attend, ClientMessage, Join, Reason, RoomChoice, RoomCode, ServerMessage};
use wingbeat_sim::Ruleset;

const TIMER_MILLIS: u32 = 100;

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

/// What the player asks for at the entrance.
pub struct SeatRequest {
    pub room: RoomChoice,
    pub name: String,
    /// Set if they say that they are the racer who had this name.
    pub former_name: Option<String>,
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

impl Connection {
    pub fn open(wish: SeatRequest, context: &mut Context) -> Connection {
        let SeatRequest { room, name, former_name } = wish;
        let seat_key = seat_memory::key(context);
        let (secret, look) = (Some(context.secret()), context.species() as u8);
        Connection::greet(Join { room, name, former_name, seat_key, secret, look }, context)
    }
}

impl<G: Greeting> Connection<G> {
    pub fn greet(join: G, context: &mut Context) -> Self {
        let now = context.playfield.now.page;
        context.cause(Effect::Connect);
        context.wake(Timer::Room, TIMER_MILLIS);
        Connection {
            join,
            join_sent: now,
            heartbeat: Heartbeat::new(now),
            clock: ServerClock::default(),
            has_been_up: false,
            failure: None,
        }
    }

    pub fn hear(&mut self, event: SocketEvent, context: &mut Context) -> Option<Heard> {
        let now = context.playfield.now.page;
        let message = match event {
            SocketEvent::Opened => {
                self.join_sent = now;
                context.cause(Effect::Send(to_json(&self.join.message())));
                return None;
            }
            SocketEvent::Closed => return Some(self.drop_line(Failure::Unreachable, context)),
            // A newer server may have more to say.
            SocketEvent::Received(text) => serde_json::from_str(&text).ok()?,
        };
        match message {
            ServerMessage::Welcome { room, ruleset, you, now: server_time } => {
                self.arrive(room, server_time, now);
                Some(Heard::Seated(Seat { room, ruleset, you }))
            }
            ServerMessage::Attending { room, now: server_time, .. } => {
                self.arrive(room, server_time, now);
                Some(Heard::Message(message))
            }
            ServerMessage::Pong { sent, now: server_time } => {
                self.clock.observe(sent, server_time, now);
                self.heartbeat.ponged();
                None
            }
            ServerMessage::Refused(refusal) => Some(match refusal.reason {
                reason if self.heartbeat.is_up() && leaves_line_open(reason) => {
                    Heard::Message(ServerMessage::Refused(refusal))
                }
                reason if reason.is_temporary() => {
                    self.drop_line(Failure::Refused(refusal), context)
                }
                _ => Heard::TurnedAway(Failure::Refused(refusal)),
            }),
            message => Some(Heard::Message(message)),
        }
    }

    /// Answers [`Timer::Room`].
    pub fn keep_time(&mut self, context: &mut Context) -> Option<Heard> {
        let now = context.playfield.now.page;
        context.wake(Timer::Room, TIMER_MILLIS);
        match self.heartbeat.due(now)? {
            Due::Connect => context.cause(Effect::Connect),
            Due::Ping => self.send(ClientMessage::Ping { sent: now }, context),
            Due::GiveUp => return Some(self.drop_line(Failure::Unreachable, context)),
        }
        None
    }

    /// What to tell the player, unless all is well.
    pub fn trouble(&self, context: &Context) -> Option<Text> {
        match &self.failure {
            _ if self.heartbeat.is_sound(context.playfield.now.page) => None,
            None | Some(Failure::Unreachable) if self.has_been_up => {
                Some(race::RECONNECTING.into())
            }
            Some(failure) => Some(race::RETRYING.with("reason", failure.explain())),
            None => Some(race::JOINING.into()),
        }
    }

    /// A message is lost while the line is down.
    pub fn send(&self, message: ClientMessage, context: &mut Context) {
        if self.heartbeat.is_up() {
            context.cause(Effect::Send(to_json(&message)));
        }
    }

    /// Gives up any seat.
    pub fn close(&self, context: &mut Context) {
        self.send(ClientMessage::Leave, context);
        context.cause(Effect::HangUp);
    }

    fn arrive(&mut self, room: RoomCode, server_time: u64, now: Millis) {
        self.clock.observe(self.join_sent, server_time, now);
        self.heartbeat.welcomed(now);
        (self.has_been_up, self.failure) = (true, None);
        *self.join.room() = RoomChoice::Code(room);
    }

    /// A room that is yet to be made has no link to return by, so that is not tried again.
    fn drop_line(&mut self, failure: Failure, context: &mut Context) -> Heard {
        self.heartbeat.dropped(context.playfield.now.page);
        self.failure = Some(failure.clone());
        context.cause(Effect::HangUp);
        match self.join.room() {
            RoomChoice::Code(_) => Heard::Dropped(failure),
            RoomChoice::New(_) => Heard::TurnedAway(failure),
        }
    }
}

/// Once there is a seat, a name can only be one that a host has typed for someone.
fn leaves_line_open(reason: Reason) -> bool {
    use Reason::*;
    matches!(reason, TooFewRacers | FlapTooLate | FlapTooEarly | NotHost | TooMany)
        || reason.is_about_name()
}
