//! How the page's parts send events, without knowing the app that takes them.

use crate::dom::controls::{Carrier, Controls};
use std::cell::Cell;
use wingbeat_studio::{Action, Event};

pub const CONTROLS: Controls<Event> = Controls(send);

thread_local! {
    static RECEIVER: Cell<fn(Event)> = const { Cell::new(drop) };
}

impl Carrier for Event {
    type Action = Action;

    fn carrying(action: Action) -> Event {
        Event::Act(action)
    }
}

pub fn connect(receiver: fn(Event)) {
    RECEIVER.set(receiver);
}

pub fn send(event: Event) {
    RECEIVER.get()(event);
}
