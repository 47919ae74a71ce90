//! A client on real sockets, for the server's tests, its benchmark and the command's tests.
#![allow(dead_code, reason = "each of them uses a different part")]

use futures_util::{SinkExt, StreamExt};
use http_body_util::{BodyExt, Full};
use hyper::body::Bytes;
use hyper::client::conn::http1::{self, SendRequest};
use hyper::{Request, Response};
use hyper_util::rt::TokioIo;
use serde::{Serialize, de::DeserializeOwned};
use std::net::SocketAddr;
use std::sync::OnceLock;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::{Message, protocol::WebSocketConfig};
use tokio_tungstenite::{WebSocketStream, client_async_with_config};
use wingbeat_protocol::*;
use wingbeat_sim::{Replay, Ruleset};

/// Once this is set, every connection of the process is made with it.
pub static TLS: OnceLock<TlsConnector> = OnceLock::new();

pub trait Stream: AsyncRead + AsyncWrite + Send + Unpin {}
impl<T: AsyncRead + AsyncWrite + Send + Unpin> Stream for T {}

async fn connect(address: SocketAddr) -> std::io::Result<Box<dyn Stream>> {
    let stream = TcpStream::connect(address).await?;
    stream.set_nodelay(true)?;
    Ok(match TLS.get() {
        Some(tls) => Box::new(tls.connect("localhost".try_into().unwrap(), stream).await?),
        None => Box::new(stream),
    })
}

pub fn secret(number: usize) -> String {
    format!("{number:032}")
}

/// A player with one connection, which is reopened if the server has closed it.
pub struct Client {
    pub address: SocketAddr,
    pub secret: Option<String>,
    pub forwarded_for: Option<String>,
    /// Further headers for every request.
    pub headers: Vec<(&'static str, String)>,
    connection: Option<SendRequest<Full<Bytes>>>,
}

impl Client {
    pub fn new(address: SocketAddr, number: usize) -> Self {
        Client {
            address,
            secret: Some(secret(number)),
            forwarded_for: None,
            headers: Vec::new(),
            connection: None,
        }
    }

    /// The holder of a key: the host, or a kiosk.
    pub fn with_key(address: SocketAddr, key: &str) -> Self {
        Client { secret: Some(key.into()), ..Client::new(address, 0) }
    }

    /// `None` if the connection fails.
    pub async fn send(
        &mut self,
        method: &str,
        path: &str,
        body: Vec<u8>,
    ) -> Option<Response<Bytes>> {
        let mut connection = match self.connection.take().filter(|open| !open.is_closed()) {
            Some(open) => open,
            None => {
                let stream = connect(self.address).await.ok()?;
                let (connection, driver) = http1::handshake(TokioIo::new(stream)).await.ok()?;
                tokio::spawn(driver);
                connection
            }
        };
        let mut request = Request::builder().method(method).uri(path).header("host", "wingbeat");
        if let Some(secret) = &self.secret {
            request = request.header(SECRET_HEADER, secret);
        }
        if let Some(address) = &self.forwarded_for {
            request = request.header("x-forwarded-for", address);
        }
        for (name, value) in &self.headers {
            request = request.header(*name, value);
        }
        connection.ready().await.ok()?;
        let response = connection.send_request(request.body(body.into()).unwrap()).await.ok()?;
        let (head, body) = response.into_parts();
        let body = body.collect().await.ok()?.to_bytes();
        self.connection = Some(connection);
        Some(Response::from_parts(head, body))
    }

    /// A failed connection is [`Reason::Unknown`], which the server never gives.
    pub async fn call<T: DeserializeOwned>(
        &mut self,
        method: &str,
        path: &str,
        body: Option<impl Serialize>,
    ) -> Result<T, Reason> {
        let body = body.map_or(Vec::new(), |body| serde_json::to_vec(&body).unwrap());
        let response = self.send(method, path, body).await.ok_or(Reason::Unknown)?;
        match response.status().as_u16() {
            200 => Ok(serde_json::from_slice(response.body()).unwrap()),
            204 => Ok(serde_json::from_str("null").unwrap()),
            _ => Err(serde_json::from_slice::<Refusal>(response.body()).unwrap().reason),
        }
    }

    pub async fn get<T: DeserializeOwned>(&mut self, path: &str) -> Result<T, Reason> {
        self.call("GET", path, None::<()>).await
    }

    pub async fn set_name(&mut self, name: &str) -> Result<Player, Reason> {
        self.call("PUT", "/api/player", Some(NameChange { name: name.into() })).await
    }

    pub async fn delete(&mut self) -> Result<(), Reason> {
        self.call("DELETE", "/api/player", None::<()>).await
    }

    pub async fn ticket(&mut self, ruleset: Ruleset, day: Option<u32>) -> Result<Ticket, Reason> {
        let request = TicketRequest { ruleset, day, count: None };
        let mut reply: Tickets = self.call("POST", "/api/tickets", Some(request)).await?;
        Ok(reply.tickets.remove(0))
    }

    pub async fn submit(&mut self, ticket: &Ticket, run: &Replay) -> Result<Receipt, Reason> {
        let submission =
            Submission { ticket: ticket.token.clone(), replay: run.to_code(), age: None };
        self.call("POST", "/api/runs", Some(submission)).await
    }

    /// The classic board.
    pub async fn board(&mut self, day: Option<u32>) -> Board {
        let query = day.map_or(String::new(), |day| format!("?day={day}"));
        self.get(&format!("/api/boards/classic{query}")).await.unwrap()
    }
}

pub struct Socket(pub WebSocketStream<Box<dyn Stream>>);

impl Socket {
    pub async fn open(address: SocketAddr) -> Self {
        Socket::open_from(address, None).await
    }

    pub async fn open_from(address: SocketAddr, forwarded_for: Option<&str>) -> Self {
        let mut request = "ws://wingbeat/api/race".into_client_request().unwrap();
        if let Some(client) = forwarded_for {
            request.headers_mut().insert("x-forwarded-for", client.parse().unwrap());
        }
        let stream = connect(address).await.unwrap();
        let config = WebSocketConfig::default().read_buffer_size(2048);
        let opened = client_async_with_config(request, stream, Some(config)).await;
        Socket(opened.unwrap().0)
    }

    /// Asks for a seat as player `number`, with the name `R<number>`.
    pub async fn join(address: SocketAddr, room: RoomChoice, number: usize) -> Self {
        let mut socket = Socket::open(address).await;
        socket.ask_for_seat(room, number).await;
        socket
    }

    pub async fn ask_for_seat(&mut self, room: RoomChoice, number: usize) {
        let (name, seat_key, secret) = (format!("R{number}"), secret(number), Some(secret(number)));
        let join = Join { room, name, former_name: None, seat_key, secret, look: 0 };
        self.send(ClientMessage::Join(join)).await;
    }

    /// Arrives as a big screen, with the secret of `number` as its key.
    pub async fn attend(
        address: SocketAddr,
        room: RoomChoice,
        number: usize,
    ) -> (Self, RoomCode, bool) {
        let mut socket = Socket::open(address).await;
        socket.send(ClientMessage::Attend(Attend { room, key: secret(number) })).await;
        match socket.receive().await {
            Some(ServerMessage::Attending { room, is_host, .. }) => (socket, room, is_host),
            other => panic!("expected to attend, not {other:?}"),
        }
    }

    pub async fn send(&mut self, message: ClientMessage) {
        self.0.send(Message::text(serde_json::to_string(&message).unwrap())).await.unwrap();
    }

    /// `None` once the socket has closed.
    pub async fn receive(&mut self) -> Option<ServerMessage> {
        loop {
            if let Message::Text(text) = self.0.next().await?.ok()? {
                return Some(serde_json::from_str(&text).unwrap());
            }
        }
    }

    /// Skips to the message that `pick` wants. A refusal on the way is a failure.
    pub async fn wait_for<T>(&mut self, mut pick: impl FnMut(ServerMessage) -> Option<T>) -> T {
        loop {
            let message = self.receive().await.expect("the socket closed");
            assert!(!matches!(message, ServerMessage::Refused(_)), "{message:?}");
            if let Some(picked) = pick(message) {
                return picked;
            }
        }
    }

    /// The room, the racer's id and the server's time.
    pub async fn welcome(&mut self) -> (RoomCode, u32, u64) {
        match self.receive().await {
            Some(ServerMessage::Welcome { room, you, now, .. }) => (room, you, now),
            other => panic!("expected a welcome, not {other:?}"),
        }
    }

    pub async fn race(&mut self) -> Race {
        self.wait_for(|message| match message {
            ServerMessage::Race(race) => Some(race),
            _ => None,
        })
        .await
    }

    pub async fn refusal(&mut self) -> Reason {
        loop {
            if let ServerMessage::Refused(refusal) = self.receive().await.expect("no refusal came")
            {
                return refusal.reason;
            }
        }
    }
}
