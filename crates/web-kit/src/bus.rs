//! Carries commands and notices between modules. Each module has its own memory, so a message
//! crosses as bytes in a DOM event. All modules come from one build: the bytes need no version.

use crate::page;
use js_sys::Uint8Array;
use serde::{Serialize, de::DeserializeOwned};
use wasm_bindgen::prelude::*;
use web_sys::{CustomEvent, CustomEventInit};
use wingbeat_game::messages::{Command, Notice};

const COMMAND_EVENT: &str = "wingbeat-command";
const NOTICE_EVENT: &str = "wingbeat-notice";

pub fn command(command: &Command) {
    send(COMMAND_EVENT, command);
}

pub fn notify(notice: &Notice) {
    send(NOTICE_EVENT, notice);
}

pub fn on_command(handler: impl FnMut(Command) + 'static) {
    receive(COMMAND_EVENT, handler);
}

pub fn on_notice(handler: impl FnMut(Notice) + 'static) {
    receive(NOTICE_EVENT, handler);
}

fn send(name: &str, message: &impl Serialize) {
    let bytes = postcard::to_allocvec(message).ok().unwrap_throw();
    let init = CustomEventInit::new();
    init.set_detail(&Uint8Array::from(bytes.as_slice()));
    let event = CustomEvent::new_with_event_init_dict(name, &init).unwrap_throw();
    // Delivered once the sender has returned, so that an answer never finds it mid-change.
    let deliver = Closure::once_into_js(move || drop(page::document().dispatch_event(&event)));
    page::window().queue_microtask(deliver.unchecked_ref());
}

fn receive<T: DeserializeOwned>(name: &str, mut handler: impl FnMut(T) + 'static) {
    page::listen(&page::document(), name, move |event: CustomEvent| {
        let bytes = event.detail().unchecked_into::<Uint8Array>().to_vec();
        handler(postcard::from_bytes(&bytes).ok().unwrap_throw());
    });
}
