//! Requests to the server, and a race's socket.

use crate::browser;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::{AbortSignal, Headers, MessageEvent, RequestInit, Response, Url, WebSocket};
use wingbeat_protocol::SECRET_HEADER;
use wingbeat_shell::api::{Call, Reply};
use wingbeat_shell::event::Event;
use wingbeat_shell::race::SocketEvent;

const PATIENCE_MILLIS: u32 = 20_000;

/// `root` leads from the page to the game's folder.
pub fn call(root: &'static str, call: Call, send: fn(Event)) {
    spawn_local(async move {
        let reply = fetch(root, &call).await.unwrap_or(Reply::Lost);
        send(Event::Replied(call, reply));
    });
}

async fn fetch(root: &str, call: &Call) -> Result<Reply, JsValue> {
    let (method, address, body) = call.request.to_http();
    let (request, headers) = (RequestInit::new(), Headers::new()?);
    headers.set(SECRET_HEADER, &call.secret)?;
    if let Some(json) = body {
        headers.set("content-type", "application/json")?;
        request.set_body(&json.into());
    }
    request.set_method(method);
    request.set_headers(&headers);
    request.set_signal(Some(&AbortSignal::timeout_with_u32(PATIENCE_MILLIS)));
    let sent = browser::window().fetch_with_str_and_init(&[root, &address].concat(), &request);
    let response: Response = sent.await?.unchecked_into();
    let text = response.text()?.await?.as_string().unwrap_or_default();
    Ok(if response.ok() { Reply::Success(text) } else { Reply::Error(text) })
}

pub struct Socket {
    open: Option<WebSocket>,
    on_event: Closure<dyn Fn(MessageEvent)>,
}

impl Socket {
    pub fn new(send: fn(Event)) -> Socket {
        let on_event = Closure::new(move |event: MessageEvent| {
            send(Event::Socket(match event.type_().as_str() {
                "open" => SocketEvent::Opened,
                "close" => SocketEvent::Closed,
                _ => SocketEvent::Received(event.data().as_string().unwrap_or_default()),
            }));
        });
        Socket { open: None, on_event }
    }

    /// Where the browser forbids it nothing comes, and the room gives up waiting.
    pub fn connect(&mut self) {
        self.hang_up();
        self.open = Url::new_with_base("api/race", &browser::address()).ok().and_then(|address| {
            address.set_protocol(&address.protocol().replace("http", "ws"));
            WebSocket::new(&address.href()).ok()
        });
        self.open
            .iter()
            .for_each(|socket| set_handler(socket, Some(self.on_event.as_ref().unchecked_ref())));
    }

    /// If it fails, the socket is about to say that it has closed.
    pub fn send(&self, text: &str) {
        self.open.iter().for_each(|socket| drop(socket.send_with_str(text)));
    }

    pub fn hang_up(&mut self) {
        if let Some(socket) = self.open.take() {
            set_handler(&socket, None);
            let _ = socket.close();
        }
    }
}

fn set_handler(socket: &WebSocket, handler: Option<&js_sys::Function>) {
    socket.set_onopen(handler);
    socket.set_onmessage(handler);
    socket.set_onclose(handler);
}
