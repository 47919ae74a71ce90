//! What several of a host's screens say.

use wingbeat_protocol::{Event, Reason};
use wingbeat_shell::api::Failure;
use wingbeat_shell::text::Text;
use wingbeat_shell::words::{host, host_board};

/// On the event's own clocks. `now` is the server's time.
pub fn timing(event: &Event, now: u64) -> Text {
    let (key, time) = match now {
        _ if now < event.starts => (host_board::STARTS, &event.plan.start),
        _ if now < event.ends => (host_board::ENDS, &event.plan.end),
        _ => (host_board::ENDED, &event.plan.end),
    };
    key.with("time", time.replace('T', " "))
}

pub fn explain(failure: &Failure) -> Text {
    Text::from(match failure.reason() {
        Some(Reason::BadHostKey | Reason::BadSecret) => host::BAD_KEY,
        Some(Reason::EventName) => host::BAD_NAME,
        Some(Reason::EventNameTaken) => host::NAME_TAKEN,
        Some(Reason::EventTimes) => host::BAD_TIMES,
        Some(Reason::EventPrize) => host::BAD_PRIZE,
        Some(Reason::EventLink) => host::BAD_LINK,
        Some(Reason::EventRuleset) => host::RULESET_FIXED,
        Some(Reason::UndoBlocked) => host::UNDO_BLOCKED,
        Some(Reason::TooMany) => host::TOO_MANY,
        _ => return failure.explain(),
    })
}
