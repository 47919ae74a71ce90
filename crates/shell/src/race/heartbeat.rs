//! Keeps a room's socket alive: when to ping, when to give it up, and when to open another.

use crate::api::retry_delay;
use wingbeat_game::Millis;

/// A connection can die without closing. This long without an answer, it counts as dead.
const PATIENCE: Millis = 8000.0;
/// The player is warned of it after this long.
const DOUBT: Millis = 2500.0;
/// The first pings follow each other at once, to set the clock before a race can start.
const QUICK_PINGS: u32 = 4;
const PING_INTERVAL: Millis = 2000.0;
const LONGEST_RETRY_DELAY: u32 = 4000;

pub struct Heartbeat {
    state: State,
    failures: u32,
}

#[derive(Clone, Copy)]
enum State {
    /// Waiting for the socket to open, and then for the welcome.
    Joining {
        since: Millis,
    },
    Up {
        pings: u32,
        last_ping: Millis,
        answered: bool,
    },
    Down {
        until: Millis,
    },
}

pub enum Due {
    Connect,
    Ping,
    GiveUp,
}

impl Heartbeat {
    pub fn new(now: Millis) -> Heartbeat {
        Heartbeat { state: State::Joining { since: now }, failures: 0 }
    }

    pub fn is_up(&self) -> bool {
        matches!(self.state, State::Up { .. })
    }

    /// Whether it is up, and no answer is overdue.
    pub fn is_sound(&self, now: Millis) -> bool {
        matches!(self.state, State::Up { last_ping, answered, .. } if answered || now - last_ping < DOUBT)
    }

    pub fn welcomed(&mut self, now: Millis) {
        *self = Heartbeat {
            state: State::Up { pings: 0, last_ping: now, answered: true },
            failures: 0,
        };
    }

    /// Returns when the ping was sent. No more than one is ever under way.
    pub fn ponged(&mut self) -> Option<Millis> {
        let State::Up { last_ping, answered: answered @ false, .. } = &mut self.state else {
            return None;
        };
        *answered = true;
        Some(*last_ping)
    }

    pub fn dropped(&mut self, now: Millis) {
        self.failures += 1;
        let delay = retry_delay(self.failures, LONGEST_RETRY_DELAY);
        self.state = State::Down { until: now + Millis::from(delay) };
    }

    /// What is due. The caller must do it.
    pub fn due(&mut self, now: Millis) -> Option<Due> {
        match self.state {
            State::Joining { since } | State::Up { last_ping: since, answered: false, .. } => {
                (now - since > PATIENCE).then_some(Due::GiveUp)
            }
            State::Up { pings, last_ping, .. }
                if pings < QUICK_PINGS || now - last_ping >= PING_INTERVAL =>
            {
                self.state = State::Up { pings: pings + 1, last_ping: now, answered: false };
                Some(Due::Ping)
            }
            State::Down { until } if now >= until => {
                self.state = State::Joining { since: now };
                Some(Due::Connect)
            }
            _ => None,
        }
    }
}
