//! What a tab remembers of its seat, so that a reload returns to it and another tab gets its own.
//! Without `sessionStorage`, a reload asks for the name again.

use crate::context::Context;
use crate::storage::to_json;
use wingbeat_protocol::RoomCode;

const KEY: &str = "wingbeat.seat.v1";
const SEAT: &str = "wingbeat.seated.v1";

pub fn key(context: &mut Context) -> String {
    let known = context.environment.session_storage.get(KEY).ok().flatten();
    let key = known.unwrap_or_else(|| context.new_secret());
    let _ = context.environment.session_storage.set(KEY, &key);
    key
}

/// The room, and the name that was typed for it. `None` says that the player has left.
pub fn remember(seat: Option<(RoomCode, &str)>, context: &Context) {
    let _ = context.environment.session_storage.set(SEAT, &to_json(&seat));
}

/// The name under which this tab sits in `room`, if it does.
pub fn name_in(room: RoomCode, context: &Context) -> Option<String> {
    let text = context.environment.session_storage.get(SEAT).ok()??;
    let (code, name): (RoomCode, String) = serde_json::from_str(&text).ok()?;
    (code == room).then_some(name)
}
