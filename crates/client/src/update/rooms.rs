//! The one socket belongs to the entrance until there is a seat, and then to the visit.

use crate::activity::{Activity, Visit};
use crate::client::Client;
use crate::dialog::{Dialog, Entrance};
use crate::seat;
use wingbeat_protocol::Join;
use wingbeat_shell::outcome::Outcome;
use wingbeat_shell::race::{Connection, Heard, Seat};

impl Client {
    pub(super) fn visit(&self) -> Option<&Visit> {
        if let Activity::Room(visit) = &self.activity { Some(visit) } else { None }
    }

    pub(super) fn join(&mut self, join: Join) {
        if self.visit().is_some() {
            self.show_title();
        }
        if let Some(Dialog::Entrance(entrance)) = &mut self.dialog {
            self.pending.push(entrance.connect(join, &self.context));
        }
    }

    /// Lets the connection `listen`, if there is one, and passes on what it has heard.
    pub(super) fn hear_from_room(
        &mut self,
        listen: impl FnOnce(&mut Connection) -> Outcome<Heard>,
    ) {
        if let Activity::Room(visit) = &mut self.activity {
            match self.pending.absorb(listen(&mut visit.connection)) {
                Some(Heard::TurnedAway(failure)) => {
                    let room = visit.seat.room;
                    self.show_title();
                    self.open(
                        Entrance::after_losing(room, &failure, &self.context).map(Dialog::Entrance),
                    );
                }
                heard => {
                    let outcome = visit.hear(heard, &mut self.context.playfield);
                    self.take_earnings(outcome);
                    // A race can't be paused, so its countdown takes the screen.
                    if self.status().is_under_way() {
                        self.close_dialog();
                    }
                }
            }
        } else if let Some(Dialog::Entrance(entrance)) = &mut self.dialog
            && let Some(connection) = &mut entrance.connection
            && let Some(heard) = self.pending.absorb(listen(connection))
            && let Some((connection, seat)) = self.pending.absorb(entrance.hear(heard))
        {
            self.sit_down(connection, seat);
        }
    }

    fn sit_down(&mut self, connection: Connection, seat: Seat) {
        let name = connection.join.name.trim();
        self.context.player.update(|player| player.racer_name = Some(name.into()));
        seat::remember(Some((seat.room, name)), &self.context);
        self.close_dialog();
        self.begin(Activity::Room(Visit::new(connection, seat).into()));
    }
}
