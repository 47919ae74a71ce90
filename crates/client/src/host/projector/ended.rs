//! The rooms of this browser that have ended, which the server keeps for a week.

use crate::api::{Failure, Reply, Request};
use crate::context::Context;
use crate::effect::Effect;
use crate::host::Purpose;
use wingbeat_protocol::{EndedRoom, RoomCode, Separator};

#[derive(Default)]
pub struct EndedRooms {
    /// The latest first.
    pub rooms: Vec<EndedRoom>,
    /// Each call that awaits its reply, by its number.
    waiting: Vec<(u32, Question)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Question {
    List,
    Results(RoomCode),
    Reopen,
}

impl EndedRooms {
    pub fn refresh(&mut self, key: String, context: &mut Context) {
        self.waiting.retain(|(_, question)| *question != Question::List);
        self.ask(Question::List, "GET", "rooms".into(), key, context);
    }

    pub fn export(&mut self, id: u64, separator: Separator, key: String, context: &mut Context) {
        let Some(room) = self.rooms.iter().find(|room| room.id == id) else { return };
        let query = if separator == Separator::Semicolon { "?separator=semicolon" } else { "" };
        let route = format!("rooms/{id}/results{query}");
        self.ask(Question::Results(room.code), "GET", route, key, context);
    }

    pub fn reopen(&mut self, id: u64, key: String, context: &mut Context) {
        self.ask(Question::Reopen, "POST", format!("rooms/{id}/reopen"), key, context);
    }

    /// Returns the code of a room that is open again.
    pub fn receive(&mut self, call: u32, reply: &Reply, context: &mut Context) -> Option<RoomCode> {
        let (_, question) = self.waiting.extract_if(.., |(number, _)| *number == call).next()?;
        let failure: Failure = match (question, reply) {
            (Question::List, _) => {
                reply.read().into_iter().for_each(|rooms| self.rooms = rooms);
                return None;
            }
            (Question::Results(code), Reply::Success(csv)) => {
                save_results(code, csv, context);
                return None;
            }
            _ => match reply.read() {
                Ok(code) => return Some(code),
                Err(failure) => failure,
            },
        };
        context.playfield.toast(failure.explain());
        None
    }

    /// A second click while the first awaits its reply asks nothing.
    fn ask(
        &mut self,
        question: Question,
        method: &'static str,
        route: String,
        key: String,
        context: &mut Context,
    ) {
        if self.waiting.iter().all(|(_, asked)| *asked != question) {
            let request = Request::Host { purpose: Purpose::Change, method, route, body: None };
            self.waiting.push((context.call_as(key, request), question));
        }
    }
}

/// A browser drops the byte order mark from a reply's text, and Excel needs it.
pub fn save_results(code: RoomCode, csv: &str, context: &mut Context) {
    let csv = format!("\u{FEFF}{}", csv.trim_start_matches('\u{FEFF}'));
    context.cause(Effect::SaveFile(format!("room-{code}.csv"), csv));
}
