//! The rooms of this browser that have ended, which the server keeps for a week.

use wingbeat_protocol::{EndedRoom, RoomCode, Separator};
use wingbeat_shell::api::{Call, Reply, Request};
use wingbeat_shell::effect::Effect;
use wingbeat_shell::outcome::{Outcome, toast};

pub struct EndedRooms {
    /// The one that made them.
    key: String,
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
    pub fn new(key: String) -> EndedRooms {
        EndedRooms { key, rooms: Vec::new(), waiting: Vec::new() }
    }

    pub fn refresh(&mut self) -> Option<Call> {
        self.waiting.retain(|(_, question)| *question != Question::List);
        self.ask(Question::List, "GET", "rooms".into())
    }

    pub fn export(&mut self, id: u64, separator: Separator) -> Option<Call> {
        let code = self.rooms.iter().find(|room| room.id == id)?.code;
        let query = if separator == Separator::Semicolon { "?separator=semicolon" } else { "" };
        self.ask(Question::Results(code), "GET", format!("rooms/{id}/results{query}"))
    }

    pub fn reopen(&mut self, id: u64) -> Option<Call> {
        self.ask(Question::Reopen, "POST", format!("rooms/{id}/reopen"))
    }

    /// Leads to the code of a room that is open again.
    pub fn receive(&mut self, call: u32, reply: &Reply) -> Outcome<RoomCode> {
        let asked = self.waiting.extract_if(.., |(number, _)| *number == call).next();
        match (asked.map(|(_, question)| question), reply) {
            (None, _) => Outcome::none(),
            (Some(Question::List), _) => {
                reply.read().into_iter().for_each(|rooms| self.rooms = rooms);
                Outcome::none()
            }
            (Some(Question::Results(code)), Reply::Success(csv)) => {
                Outcome::of(save_results(code, csv))
            }
            _ => match reply.read::<RoomCode>() {
                Ok(code) => Outcome::leading_to(code),
                Err(failure) => Outcome::of(toast(failure.explain())),
            },
        }
    }

    /// A second click while the first awaits its reply asks nothing.
    fn ask(&mut self, question: Question, method: &'static str, route: String) -> Option<Call> {
        if self.waiting.iter().any(|(_, asked)| *asked == question) {
            return None;
        }
        let call = Call::new(&self.key, Request::Other { method, route, body: None });
        self.waiting.push((call.number, question));
        Some(call)
    }
}

pub fn save_results(code: RoomCode, csv: &str) -> Effect {
    Effect::save_csv(format!("room-{code}.csv"), csv)
}
