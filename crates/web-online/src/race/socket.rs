//! A room's WebSocket. Once dropped, it is closed and tells the room nothing more.

use super::with_room;
use wasm_bindgen::prelude::*;
use web_sys::{Event, MessageEvent, Url, WebSocket};
use wingbeat_game::online::Room;
use wingbeat_game::records::to_json;
use wingbeat_protocol::ClientMessage;
use wingbeat_web_kit::page;

pub struct Socket(WebSocket);

thread_local! {
    static ON_EVENT: Closure<dyn Fn(Event)> = Closure::new(pass_on);
}

impl Socket {
    /// There is none where the browser forbids it, and the room then gives up waiting.
    pub fn open() -> Option<Socket> {
        let address = Url::new_with_base("api/race", &page::address()).ok()?;
        address.set_protocol(&address.protocol().replace("http", "ws"));
        let socket = Socket(WebSocket::new(&address.href()).ok()?);
        ON_EVENT.with(|on_event| socket.set_handler(Some(on_event.as_ref().unchecked_ref())));
        Some(socket)
    }

    /// If it fails, the socket is about to say that it has closed.
    pub fn send(&self, message: &ClientMessage) {
        let _ = self.0.send_with_str(&to_json(message));
    }

    fn set_handler(&self, handler: Option<&js_sys::Function>) {
        self.0.set_onopen(handler);
        self.0.set_onmessage(handler);
        self.0.set_onclose(handler);
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        self.set_handler(None);
        let _ = self.0.close();
    }
}

fn pass_on(event: Event) {
    match event.type_().as_str() {
        "open" => with_room(Room::socket_opened),
        "close" => with_room(Room::socket_closed),
        _ => {
            let text = event.unchecked_into::<MessageEvent>().data().as_string();
            // A newer server may have more to say.
            if let Ok(message) = serde_json::from_str(&text.unwrap_or_default()) {
                with_room(|room, now| room.hear(message, now));
            }
        }
    }
}
