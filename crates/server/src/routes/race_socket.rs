//! One racer's WebSocket: it checks what comes in, answers pings, and writes what the room sends.

use crate::rooms::{Guest, Inbox, OUTBOX, RoomEvent, SocketLink, encode, no_such_room};
use crate::{addresses::Address, app::App, names, secret::SecretHash};
use axum::extract::ws::{Message, Utf8Bytes, WebSocket};
use futures_util::{SinkExt, StreamExt};
use governor::{DefaultDirectRateLimiter, Quota as Rate, RateLimiter};
use std::{num::NonZeroU32, pin::pin, sync::Arc, time::Duration};
use tokio::sync::mpsc;
use tokio::time::{MissedTickBehavior, interval, timeout};
use wingbeat_protocol::{Attend, ClientMessage, Join, Reason, Refusal, ServerMessage};

pub const MAX_MESSAGE_BYTES: usize = 2048;

/// Twice what the fastest fingers manage, and a burst for all that a stall has held up.
const MESSAGE_RATE: Rate =
    Rate::per_second(NonZeroU32::new(40).unwrap()).allow_burst(NonZeroU32::new(200).unwrap());

const JOIN_TIME: Duration = Duration::from_secs(10);
const WRITE_TIME: Duration = Duration::from_secs(5);
const FAREWELL_TIME: Duration = Duration::from_secs(1);

/// Browsers answer a WebSocket ping by themselves, even in a hidden tab.
const PING_AFTER_SILENCE_MS: u64 = 10_000;
const DEAD_AFTER_SILENCE_MS: u64 = 30_000;
const SILENCE_CHECK: Duration = Duration::from_secs(2);

/// Why a socket is closing.
enum CloseCause {
    Gone,
    Refused(Refusal),
}

impl From<Refusal> for CloseCause {
    fn from(refusal: Refusal) -> Self {
        CloseCause::Refused(refusal)
    }
}

/// The server's end of one racer's connection.
struct RaceSocket {
    socket: WebSocket,
    rate: DefaultDirectRateLimiter,
    last_heard: u64,
    app: Arc<App>,
}

/// Refusals are messages, since a page can't read the HTTP status of a failed upgrade.
pub async fn attend(socket: WebSocket, address: Address, app: Arc<App>) {
    let rate = RateLimiter::direct(MESSAGE_RATE);
    let mut racer = RaceSocket { socket, rate, last_heard: app.clock.steady(), app };
    let end = racer.take_part(address).await;

    let refusal = if let Err(CloseCause::Refused(refusal)) = end { Some(refusal) } else { None };
    if let Some(Refusal { reason, .. }) = refusal {
        tracing::debug!(address = %address.0, ?reason, "racer refused");
    }
    close(racer.socket, refusal).await;
}

pub async fn close(mut socket: WebSocket, refusal: Option<Refusal>) {
    let farewell = async {
        if let Some(refusal) = refusal {
            socket.send(Message::Text(encode(&ServerMessage::Refused(refusal)))).await?;
        }
        socket.close().await?;
        // Hanging up on unread data would reset the connection, and could lose the refusal.
        while let Some(Ok(_)) = socket.next().await {}
        Ok::<_, axum::Error>(())
    };
    _ = timeout(FAREWELL_TIME, farewell).await;
}

impl RaceSocket {
    async fn take_part(&mut self, address: Address) -> Result<(), CloseCause> {
        self.app.addresses.allow_arrival(address)?;
        let _slot = self.app.racers.take(Some(address))?;
        let stopping = self.app.stopping.clone();
        let session = pin!(async {
            let first = timeout(JOIN_TIME, self.receive())
                .await
                .map_err(|_| Reason::TimedOut.because("No `join` came."))??;
            let (outbox, from_room) = mpsc::channel(OUTBOX);
            let socket = crate::random::number();
            let room = self.enter(first, address, SocketLink { socket, outbox }).await?;
            self.relay(socket, room, from_room).await
        });
        match stopping.run_until_cancelled(session).await {
            // The room may hear of the stop first, and hang up before the session does.
            Some(end) if !stopping.is_cancelled() => end,
            _ => Err(Reason::ShuttingDown.because("The server is stopping.").into()),
        }
    }

    async fn enter(
        &mut self,
        first: ClientMessage,
        address: Address,
        link: SocketLink,
    ) -> Result<Inbox, Refusal> {
        let App { rooms, store, clock, .. } = &*self.app;
        let (room, arrival) = match first {
            ClientMessage::Join(Join { room, name, former_name, seat_key, secret, look }) => {
                let (typed, key) = (names::tidy(&name)?, SecretHash::of(&seat_key)?);
                let player = secret.as_deref().map_or(Ok(key), SecretHash::of)?;
                let name = store.admit_racer(player, typed.clone()).await?;
                // If the server's host has renamed them, their seat still knows the typed name.
                let former_name = if name == typed { former_name } else { Some(typed) };
                let room = rooms.enter(room, None, address)?;
                store.note_racer(player, name.clone(), clock.wall());
                let guest = Guest { key, player, name, former_name, look };
                (room, RoomEvent::Join { guest, link })
            }
            ClientMessage::Attend(Attend { room, key }) => {
                let key = SecretHash::of(&key)?;
                (rooms.enter(room, Some(key), address)?, RoomEvent::Attend { key, link })
            }
            _ => return Err(Reason::Malformed.because("The first message must be `join`.")),
        };
        room.send(arrival).await.map_err(|_| no_such_room())?;
        Ok(room)
    }

    async fn relay(
        &mut self,
        socket: u64,
        room: Inbox,
        mut from_room: mpsc::Receiver<Utf8Bytes>,
    ) -> Result<(), CloseCause> {
        let mut silence_check = interval(SILENCE_CHECK);
        silence_check.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let mut texts = Vec::new();
        loop {
            tokio::select! {
                message = self.receive() => match message? {
                    ClientMessage::Ping { sent } => {
                        let pong = ServerMessage::Pong { sent, now: self.app.clock.steady() };
                        self.send([Message::Text(encode(&pong))]).await?;
                    }
                    // If the room has ended, `from_room` is about to say so.
                    message => _ = room.send(RoomEvent::Message { socket, message }).await,
                },
                count = from_room.recv_many(&mut texts, OUTBOX) => match count {
                    0 => return Ok(()),
                    _ => self.send(texts.drain(..).map(Message::Text)).await?,
                },
                _ = silence_check.tick() => self.check_silence().await?,
            }
        }
    }

    async fn check_silence(&mut self) -> Result<(), CloseCause> {
        match self.app.clock.steady() - self.last_heard {
            ..PING_AFTER_SILENCE_MS => Ok(()),
            DEAD_AFTER_SILENCE_MS.. => {
                Err(Reason::TimedOut.because("The connection went silent.").into())
            }
            _ => self.send([Message::Ping(Default::default())]).await,
        }
    }

    /// Loses nothing if it is cancelled.
    async fn receive(&mut self) -> Result<ClientMessage, CloseCause> {
        loop {
            let frame = self.socket.next().await.ok_or(CloseCause::Gone)?.map_err(read_failure)?;
            self.last_heard = self.app.clock.steady();
            self.rate.check().map_err(|_| Reason::RateLimited.because("Too many messages."))?;
            let problem = match frame {
                Message::Ping(_) | Message::Pong(_) => continue,
                Message::Close(_) => return Err(CloseCause::Gone),
                Message::Binary(_) => "it is not text".into(),
                Message::Text(text) => match serde_json::from_str(&text) {
                    Ok(message) => return Ok(message),
                    Err(error) => error.to_string(),
                },
            };
            let message = format!("The message is wrong: {problem}.");
            return Err(Reason::Malformed.because(message).into());
        }
    }

    async fn send(
        &mut self,
        messages: impl IntoIterator<Item = Message>,
    ) -> Result<(), CloseCause> {
        let write = async {
            for message in messages {
                self.socket.feed(message).await?;
            }
            self.socket.flush().await
        };
        timeout(WRITE_TIME, write).await.ok().and_then(Result::ok).ok_or(CloseCause::Gone)
    }
}

fn read_failure(error: axum::Error) -> CloseCause {
    match error.into_inner().downcast_ref() {
        Some(tungstenite::Error::Capacity(_)) => {
            let message = format!("A message has at most {MAX_MESSAGE_BYTES} bytes.");
            Reason::TooLarge.because(message).into()
        }
        _ => CloseCause::Gone,
    }
}
