//! One race of a room, as the server has told it.

use crate::names::{label, tint_of};
use crate::text::Key;
use crate::words::race;
use wingbeat_game::{Contest, Flock, Ghost, Species};
use wingbeat_protocol::{Bird, ClientMessage, Finish, Format, Race, Standing};
use wingbeat_sim::Ruleset;

pub struct LiveRace {
    pub record: Race,
    pub contest: Contest,
    /// Whether the player has been told that flaps are being refused.
    pub warned: bool,
}

impl LiveRace {
    /// A server that was killed as a race began may give its number to the next.
    pub fn is_of(&self, race: &Race) -> bool {
        (self.record.number, self.record.seed) == (race.number, race.seed)
    }

    /// `ruleset` is the room's, which holds unless a host has chosen the format.
    pub fn new(record: Race, ruleset: Ruleset) -> LiveRace {
        let format = record.format.unwrap_or(Format::LastFlying(ruleset));
        let contest = Contest { level: format.level(record.seed), last_tick: format.last_tick() };
        LiveRace { record, contest, warned: false }
    }

    pub fn is_timed(&self) -> bool {
        self.contest.last_tick.is_some()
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

    /// All the birds but the player's own, if they have one.
    pub fn flock(&self, you: Option<u32>) -> Flock {
        let others = self.record.birds.iter().filter(|bird| Some(bird.id) != you);
        let ghosts =
            others.map(|bird| live_ghost(bird.id, &bird.name, bird.look, bird.flaps.clone()));
        Flock::racing(&self.contest, ghosts)
    }

    /// What the server missed of the player's `flaps` and crash while the line was down.
    pub fn unheard(&self, you: u32, flaps: &[u32], has_crashed: bool) -> Vec<ClientMessage> {
        let Some(bird) = self.flying().find(|bird| bird.id == you) else { return Vec::new() };
        let race = self.record.number;
        let missed = flaps.iter().filter(|&tick| Some(tick) > bird.flaps.last());
        let flaps = missed.map(|&tick| ClientMessage::Flap { race, tick });
        flaps.chain(has_crashed.then_some(ClientMessage::Crashed { race })).collect()
    }

    fn bird_mut(&mut self, id: u32) -> Option<&mut Bird> {
        self.record.birds.iter_mut().find(|bird| bird.id == id)
    }
}

pub fn live_ghost(id: u32, name: &str, look: u8, flaps: Vec<u32>) -> Ghost {
    let species = Species::from_number(look);
    Ghost { label: Some(label(name)), tint: tint_of(id), species, flaps, racer: Some(id) }
}

/// How a round is won.
pub fn aim(format: Option<Format>) -> Key {
    match format {
        Some(Format::Timed { .. }) => race::HINT_TIMED,
        Some(Format::Level(_) | Format::Generated(_)) => race::HINT_LEVEL,
        _ => race::HINT,
    }
}

/// The tick at which a race ended.
pub fn end_of(standings: &[Standing]) -> u32 {
    standings.iter().map(|standing| standing.finish.ticks).max().unwrap_or(0)
}
