//! The way into a room, by a code or a `#room=` link. It lasts until the server gives a seat.

use crate::api::Failure;
use crate::context::Context;
use crate::effect::{Effect, ElementId};
use crate::links;
use crate::names::in_sentence;
use crate::room::{Connection, Heard, Seat, SeatRequest, seat_memory};
use crate::text::Text;
use crate::words::{self, race, refusal};
use wingbeat_protocol::{BadRoomCode, Reason, RoomChoice, RoomCode};

pub struct Entrance {
    /// The room that a link or a code has named. It stays in the address, so a reload tries again.
    pub room: Option<RoomCode>,
    is_invited: bool,
    status: Option<Text>,
    /// The name that was last raced under here, which may be someone else's.
    known_name: String,
    /// Whether the form has a code, and another name than that.
    may_be_renaming: bool,
    is_renaming: bool,
    pub connection: Option<Connection>,
}

/// A use of the form, with the `name` and the `code` as they were typed.
#[allow(missing_docs)]
#[derive(Clone, Debug, PartialEq)]
pub enum EntranceAction {
    /// A field has changed.
    Typed {
        name: String,
        code: String,
    },
    /// Whether the player is the last racer under a new name, and not someone else.
    Renaming(bool),
    Create {
        name: String,
    },
    Join {
        name: String,
        code: String,
    },
    /// Enter in the name's field: it joins if there is a code, and else creates.
    Either {
        name: String,
        code: String,
    },
}

/// The dialog that leads into a room.
#[derive(Clone, Debug, PartialEq)]
pub struct EntranceView {
    /// What the button that makes a room says.
    pub create: Text,
    /// Whether a link has named the room, so that joining is the thing to do.
    pub is_invited: bool,
    /// The switch by which the last racer keeps their points under a new name, and its state.
    pub renaming: Option<(Text, bool)>,
    /// What is going on, or what is wrong.
    pub status: Option<Text>,
}

impl Entrance {
    pub fn open(context: &mut Context) -> Entrance {
        let known_name = known_name(context);
        let first = if known_name.is_empty() { ElementId::RaceName } else { ElementId::RaceCreate };
        context.cause(Effect::Focus(first));
        context.cause(Effect::Fill(ElementId::RaceName, known_name.clone()));
        context.cause(Effect::Fill(ElementId::RaceCode, String::new()));
        Entrance {
            room: None,
            is_invited: false,
            status: None,
            known_name,
            may_be_renaming: false,
            is_renaming: false,
            connection: None,
        }
    }

    /// Only a tab that sits in the room goes straight in, as after a reload. Anyone else may have
    /// been handed the device, and is asked for their name.
    pub fn by_link(
        room: Result<RoomCode, BadRoomCode>,
        is_seated: bool,
        context: &mut Context,
    ) -> Entrance {
        let mut entrance = Entrance::open(context);
        let Ok(room) = room else {
            return Entrance { status: Some(race::BAD_LINK.into()), ..entrance };
        };
        (entrance.room, entrance.is_invited) = (Some(room), true);
        context.cause(Effect::Fill(ElementId::RaceCode, links::spaced(room)));
        match seat_memory::name_in(room, context) {
            _ if is_seated => entrance.status = Some(race::WOULD_LEAVE.into()),
            Some(name) => {
                context.cause(Effect::Fill(ElementId::RaceName, name.clone()));
                let room = RoomChoice::Code(room);
                entrance.connect(SeatRequest { room, name, former_name: None }, context)
            }
            None => context.cause(Effect::Select(ElementId::RaceName)),
        }
        entrance
    }

    /// For someone who has lost their seat in `room`.
    pub fn after_losing(room: RoomCode, failure: &Failure, context: &mut Context) -> Entrance {
        let entrance = Entrance { status: Some(failure.explain()), ..Entrance::open(context) };
        context.cause(Effect::Fill(ElementId::RaceCode, links::spaced(room)));
        entrance
    }

    /// What `action` asks for, if the form is filled in well enough.
    pub fn check(&mut self, action: EntranceAction, context: &mut Context) -> Option<SeatRequest> {
        let new = Ok(RoomChoice::New(context.playfield.session.ruleset));
        let (room, name) = match action {
            EntranceAction::Typed { name, code } => {
                let is_other = |name: &str| name.to_lowercase() != self.known_name.to_lowercase();
                let filled = [&name, &code, &self.known_name].map(|it| !it.trim().is_empty());
                self.may_be_renaming = filled == [true; 3] && is_other(name.trim());
                return None;
            }
            EntranceAction::Renaming(is_renaming) => {
                self.is_renaming = is_renaming;
                return None;
            }
            EntranceAction::Create { name } => (new, name),
            EntranceAction::Either { name, code } if code.trim().is_empty() => (new, name),
            EntranceAction::Join { name, code } | EntranceAction::Either { name, code } => {
                (links::typed_room(&code).map(RoomChoice::Code), name)
            }
        };
        let (complaint, field) = match room {
            Err(BadRoomCode) => (race::BAD_CODE, ElementId::RaceCode),
            Ok(_) if name.trim().is_empty() => (refusal::NAME_EMPTY, ElementId::RaceName),
            Ok(room) => {
                let is_renaming = self.may_be_renaming && self.is_renaming;
                let former_name = is_renaming.then(|| self.known_name.clone());
                return Some(SeatRequest { room, name, former_name });
            }
        };
        self.status = Some(complaint.into());
        context.cause(Effect::Focus(field));
        None
    }

    /// Asking again for what is already being asked for changes nothing.
    pub fn connect(&mut self, wish: SeatRequest, context: &mut Context) {
        let asked = self.connection.as_ref().map(|it| (it.join.room, &it.join.name));
        if asked != Some((wish.room, &wish.name)) {
            self.room = if let RoomChoice::Code(code) = wish.room { Some(code) } else { None };
            self.status = Some(race::JOINING.into());
            self.connection = Some(Connection::open(wish, context));
        }
    }

    /// Returns the seat and its connection, once there is one.
    pub fn hear(
        &mut self,
        heard: Option<Heard>,
        context: &mut Context,
    ) -> Option<(Connection, Seat)> {
        match heard? {
            Heard::Seated(seat) => {
                let connection = self.connection.take()?;
                let name = connection.join.name.trim();
                context.player.update(|player| player.racer_name = Some(name.into()));
                seat_memory::remember(Some((seat.room, name)), context);
                return Some((connection, seat));
            }
            Heard::Dropped(failure) => {
                self.status = Some(race::RETRYING.with("reason", failure.explain()))
            }
            Heard::TurnedAway(failure) => {
                if matches!(
                    failure.reason(),
                    Some(
                        Reason::NoSuchRoom
                            | Reason::RoomIdle
                            | Reason::RoomFull
                            | Reason::RoomClosed
                    )
                ) {
                    (self.room, self.is_invited) = (None, false);
                }
                self.status = Some(failure.explain());
                self.connection.take()?.close(context);
            }
            Heard::Message(_) => {}
        }
        None
    }

    pub fn view(&self, context: &Context) -> EntranceView {
        let create = race::CREATE.with("rules", words::ruleset(context.playfield.session.ruleset));
        let renaming = self.may_be_renaming.then(|| {
            (race::RENAMING.with("name", in_sentence(&self.known_name)), self.is_renaming)
        });
        EntranceView { create, is_invited: self.is_invited, renaming, status: self.status.clone() }
    }
}

fn known_name(context: &mut Context) -> String {
    context.player.refresh();
    let player = context.player.get();
    player.racer_name.clone().or(player.name.clone()).unwrap_or_default()
}
