//! How the page's parts send events, without knowing the app that takes them.

use crate::dom::controls::Controls;
use std::cell::Cell;
use wingbeat_studio::{Action, Event};

pub const CONTROLS: Controls<Action> = Controls(|action| send(Event::Act(action)));

thread_local! {
    static RECEIVER: Cell<fn(Event)> = const { Cell::new(drop) };
}

pub fn connect(receiver: fn(Event)) {
    RECEIVER.set(receiver);
}

pub fn send(event: Event) {
    RECEIVER.get()(event);
}
