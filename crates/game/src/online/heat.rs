//! One race of a room, as this client knows it.

use super::{short_name, tint_of};
use crate::messages::Ghost;
use wingbeat_protocol::{Bird, ClientMessage, Finish, Race};

pub struct Heat {
    /// What the server has said of it.
    pub record: Race,
    /// Whether the game has been given its course.
    pub lined_up: bool,
    /// The player's own flight, unless they only watch.
    pub flight: Option<Flight>,
    /// Whether the player has been told that flaps are being refused.
    pub warned: bool,
}

#[derive(Default)]
pub struct Flight {
    pub flaps: Vec<u32>,
    pub over: bool,
}

impl Heat {
    pub fn new(record: Race) -> Heat {
        Heat { record, lined_up: false, flight: None, warned: false }
    }

    pub fn bird(&self, id: u32) -> Option<&Bird> {
        self.record.birds.iter().find(|bird| bird.id == id)
    }

    /// The birds that the server has not ruled out.
    pub fn flying(&self) -> impl Iterator<Item = &Bird> {
        self.record.birds.iter().filter(|bird| bird.finish.is_none())
    }

    pub fn add_flap(&mut self, id: u32, tick: u32) {
        if let Some(bird) = self.bird_mut(id) {
            bird.flaps.push(tick);
        }
    }

    pub fn finish(&mut self, id: u32, finish: Finish) {
        if let Some(bird) = self.bird_mut(id) {
            bird.finish = Some(finish);
        }
    }

    pub fn ghosts(&self, you: u32) -> Vec<Ghost> {
        let others = self.record.birds.iter().filter(|bird| bird.id != you);
        others.map(|bird| live_ghost(bird.id, &bird.name, bird.flaps.clone())).collect()
    }

    /// What the server missed of the player's flight while the connection was down.
    pub fn unheard(&self, you: u32) -> Vec<ClientMessage> {
        let (Some(flight), Some(bird)) = (&self.flight, self.flying().find(|bird| bird.id == you))
        else {
            return Vec::new();
        };
        let race = self.record.number;
        let missed = flight.flaps.iter().filter(|&tick| Some(tick) > bird.flaps.last());
        let flaps = missed.map(|&tick| ClientMessage::Flap { race, tick });
        flaps.chain(flight.over.then_some(ClientMessage::Crashed { race })).collect()
    }

    fn bird_mut(&mut self, id: u32) -> Option<&mut Bird> {
        self.record.birds.iter_mut().find(|bird| bird.id == id)
    }
}

pub fn live_ghost(id: u32, name: &str, flaps: Vec<u32>) -> Ghost {
    Ghost { id, name: short_name(name), tint: tint_of(id), flaps, live: true }
}
