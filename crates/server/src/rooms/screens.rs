//! The big screens in a room with a host. They hear all that racers hear.

use super::link::SocketLink;
use axum::extract::ws::Utf8Bytes;
use wingbeat_protocol::Reason;

/// How many screens the host may have, and how many others may watch.
pub const MOST_SCREENS: usize = 8;

#[derive(Default)]
pub struct Screens(Vec<Screen>);

struct Screen {
    link: SocketLink,
    is_host: bool,
}

impl Screens {
    /// Says whether there was room.
    pub fn add(&mut self, link: SocketLink, is_host: bool) -> bool {
        let has_room = self.0.iter().filter(|it| it.is_host == is_host).count() < MOST_SCREENS;
        match has_room {
            true => self.0.push(Screen { link, is_host }),
            false => link.refuse(Reason::Busy.because("The room has its limit of screens.")),
        }
        has_room
    }

    pub fn is_host(&self, socket: u64) -> bool {
        self.0.iter().any(|screen| screen.is_host && screen.link.socket == socket)
    }

    pub fn has_host(&self) -> bool {
        self.0.iter().any(|screen| screen.is_host)
    }

    pub fn call_the_roll(&mut self) {
        self.0.retain(|screen| !screen.link.outbox.is_closed());
    }

    pub fn send_to_hosts(&mut self, text: &Utf8Bytes) {
        self.0.retain(|screen| !screen.is_host || screen.link.send(text));
    }

    /// To one socket, or to all.
    pub fn send(&mut self, to: Option<u64>, text: &Utf8Bytes) {
        self.0.retain(|Screen { link, .. }| {
            to.is_some_and(|to| to != link.socket) || link.send(text)
        });
    }
}
