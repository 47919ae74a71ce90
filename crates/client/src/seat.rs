//! Asks a room for a seat, and remembers it for this tab. A reload then returns to it, and another
//! tab gets its own. Without `sessionStorage`, a reload asks for the name again.

use crate::context::Context;
use wingbeat_protocol::{Join, RoomChoice, RoomCode};
use wingbeat_shell::json;

const KEY: &str = "wingbeat.seat.v1";
const SEAT: &str = "wingbeat.seated.v1";

/// `former_name` is set if the player says that they are the racer who had it.
pub fn request(
    room: RoomChoice,
    name: String,
    former_name: Option<String>,
    context: &Context,
) -> Join {
    let storage = &context.environment.session_storage;
    let known = storage.get(KEY).ok().flatten();
    let seat_key = known.unwrap_or_else(|| context.environment.new_secret());
    let _ = storage.set(KEY, &seat_key);
    let (secret, look) = (Some(context.secret().into()), context.species() as u8);
    Join { room, name, former_name, seat_key, secret, look }
}

/// The room, and the name that was typed for it. `None` says that the player has left.
pub fn remember(seat: Option<(RoomCode, &str)>, context: &Context) {
    let _ = context.environment.session_storage.set(SEAT, &json::write(&seat));
}

/// The name under which this tab sits in `room`, if it does.
pub fn name_in(room: RoomCode, context: &Context) -> Option<String> {
    let text = context.environment.session_storage.get(SEAT).ok()??;
    let (code, name): (RoomCode, String) = json::read(&text)?;
    (code == room).then_some(name)
}
