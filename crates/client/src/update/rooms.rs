//! The one socket belongs to the entrance until there is a seat, and then to the visit.

use crate::activity::Activity;
use crate::client::Client;
use crate::context::Context;
use crate::dialog::{Dialog, Entrance};
use crate::room::{Connection, Heard, SeatRequest, Visit};

impl Client {
    pub(super) fn join(&mut self, wish: SeatRequest) {
        if self.visit().is_some() {
            self.show_title();
        }
        if let Some(Dialog::Entrance(entrance)) = &mut self.dialog {
            entrance.connect(wish, &mut self.context);
        }
    }

    /// Lets the connection `listen`, if there is one, and passes on what it has heard.
    pub(super) fn hear_from_room(
        &mut self,
        listen: impl FnOnce(&mut Connection, &mut Context) -> Option<Heard>,
    ) {
        let context = &mut self.context;
        if let Activity::Room(visit) = &mut self.activity {
            let (heard, room) = (listen(&mut visit.connection, context), visit.seat.room);
            if let Err(failure) = visit.hear(heard, context) {
                self.show_title();
                self.open(|context| {
                    Dialog::Entrance(Entrance::after_losing(room, &failure, context))
                });
            }
        } else if let Some(Dialog::Entrance(entrance)) = &mut self.dialog {
            let heard =
                entrance.connection.as_mut().and_then(|connection| listen(connection, context));
            if let Some((connection, seat)) = entrance.hear(heard, context) {
                self.close_dialog();
                self.begin(Activity::Room(Visit::new(connection, seat).into()));
            }
        }
    }
}
