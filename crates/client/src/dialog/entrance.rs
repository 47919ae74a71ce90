//! The way into a room, by a code or a `#room=` link. It lasts until the server gives a seat.

use crate::context::Context;
use crate::seat;
use wingbeat_protocol::{BadRoomCode, Join, Reason, RoomChoice, RoomCode};
use wingbeat_shell::api::Failure;
use wingbeat_shell::effect::Effect;
use wingbeat_shell::effect::ElementId::{RaceCode, RaceCreate, RaceJoin, RaceName};
use wingbeat_shell::links;
use wingbeat_shell::names::in_sentence;
use wingbeat_shell::outcome::Outcome;
use wingbeat_shell::race::{Connection, Heard, Seat};
use wingbeat_shell::text::Text;
use wingbeat_shell::words::{self, race, refusal};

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
    pub fn open(context: &Context) -> Outcome<Entrance> {
        let entrance = Entrance::new(context);
        let first = if entrance.known_name.is_empty() { RaceName } else { RaceCreate };
        let filled = fill(&entrance.known_name, None);
        Outcome::leading_to(entrance).and(filled).and(Effect::Focus(first))
    }

    /// Only a tab that sits in the room goes straight in, as after a reload. Anyone else may have
    /// been handed the device, and is asked for their name.
    pub fn by_link(
        room: Result<RoomCode, BadRoomCode>,
        is_seated: bool,
        context: &Context,
    ) -> Outcome<Entrance> {
        let Ok(room) = room else {
            let status = Some(race::BAD_LINK.into());
            return Entrance::open(context).map(|entrance| Entrance { status, ..entrance });
        };
        let mut entrance =
            Entrance { room: Some(room), is_invited: true, ..Entrance::new(context) };
        let seated_as = seat::name_in(room, context).filter(|_| !is_seated);
        let filled = fill(seated_as.as_ref().unwrap_or(&entrance.known_name), Some(room));
        entrance.status = is_seated.then(|| race::WOULD_LEAVE.into());
        let first_step = match seated_as {
            Some(name) => {
                let join = seat::request(RoomChoice::Code(room), name, None, context);
                entrance.connect(join, context)
            }
            None => Effect::Select(RaceName).into(),
        };
        Outcome::leading_to(entrance).and(filled).and(first_step)
    }

    /// For someone who has lost their seat in `room`.
    pub fn after_losing(room: RoomCode, failure: &Failure, context: &Context) -> Outcome<Entrance> {
        let entrance = Entrance { status: Some(failure.explain()), ..Entrance::new(context) };
        let filled = fill(&entrance.known_name, Some(room));
        Outcome::leading_to(entrance).and(filled).and(Effect::Focus(RaceJoin))
    }

    fn new(context: &Context) -> Entrance {
        let player = context.player.get();
        Entrance {
            room: None,
            is_invited: false,
            status: None,
            known_name: player.racer_name.clone().or(player.name.clone()).unwrap_or_default(),
            may_be_renaming: false,
            is_renaming: false,
            connection: None,
        }
    }

    /// Leads to the seat that `action` asks for, if the form is filled in well enough.
    pub fn act(&mut self, action: EntranceAction, context: &Context) -> Outcome<Join> {
        let new = Ok(RoomChoice::New(context.playfield.session.ruleset));
        let (room, name) = match action {
            EntranceAction::Typed { name, code } => {
                let is_other = |name: &str| !name.eq_ignore_ascii_case(&self.known_name);
                let filled = [&name, &code, &self.known_name].map(|it| !it.trim().is_empty());
                self.may_be_renaming = filled == [true; 3] && is_other(name.trim());
                return Outcome::none();
            }
            EntranceAction::Renaming(is_renaming) => {
                self.is_renaming = is_renaming;
                return Outcome::none();
            }
            EntranceAction::Create { name } => (new, name),
            EntranceAction::Either { name, code } if code.trim().is_empty() => (new, name),
            EntranceAction::Join { name, code } | EntranceAction::Either { name, code } => {
                (links::typed_room(&code).map(RoomChoice::Code), name)
            }
        };
        let (complaint, field) = match room {
            Err(BadRoomCode) => (race::BAD_CODE, RaceCode),
            Ok(_) if name.trim().is_empty() => (refusal::NAME_EMPTY, RaceName),
            Ok(room) => {
                let is_renaming = self.may_be_renaming && self.is_renaming;
                let former_name = is_renaming.then(|| self.known_name.clone());
                return Outcome::leading_to(seat::request(room, name, former_name, context));
            }
        };
        self.status = Some(complaint.into());
        Outcome::of(Effect::Focus(field))
    }

    /// Asking again for what is already being asked for changes nothing.
    pub fn connect(&mut self, join: Join, context: &Context) -> Outcome {
        let asked = self.connection.as_ref().map(|it| (it.join.room, &it.join.name));
        if asked == Some((join.room, &join.name)) {
            return Outcome::none();
        }
        self.room = if let RoomChoice::Code(code) = join.room { Some(code) } else { None };
        let (connection, opening) = Connection::open(join, context.playfield.now.page);
        (self.connection, self.status) = (Some(connection), Some(race::JOINING.into()));
        opening
    }

    /// Leads to the seat and its connection, once there is one.
    pub fn hear(&mut self, heard: Heard) -> Outcome<(Connection, Seat)> {
        use Reason::{NoSuchRoom, RoomClosed, RoomFull, RoomIdle};
        match heard {
            Heard::Seated(seat) => {
                return Outcome::leading_to(self.connection.take().zip(Some(seat)));
            }
            Heard::Dropped(failure) => {
                self.status = Some(race::RETRYING.with("reason", failure.explain()))
            }
            Heard::TurnedAway(failure) => {
                if matches!(failure.reason(), Some(NoSuchRoom | RoomIdle | RoomFull | RoomClosed)) {
                    (self.room, self.is_invited) = (None, false);
                }
                self.status = Some(failure.explain());
                return Outcome::of(self.connection.take().map(|connection| connection.close()));
            }
            Heard::Message(_) => {}
        }
        Outcome::none()
    }

    pub fn view(&self, context: &Context) -> EntranceView {
        let create = race::CREATE.with("rules", words::ruleset(context.playfield.session.ruleset));
        let renaming = self.may_be_renaming.then(|| {
            (race::RENAMING.with("name", in_sentence(&self.known_name)), self.is_renaming)
        });
        EntranceView { create, is_invited: self.is_invited, renaming, status: self.status.clone() }
    }
}

fn fill(name: &str, room: Option<RoomCode>) -> Outcome {
    let code = room.map(links::spaced).unwrap_or_default();
    Outcome::of(Effect::Fill(RaceName, name.into())).and(Effect::Fill(RaceCode, code))
}
