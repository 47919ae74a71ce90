//! What a room's host has chosen.

use super::series::Scorebook;
use super::undo::Undo;
use crate::secret::SecretHash;
use serde::{Deserialize, Serialize};
use wingbeat_protocol::{Format, Hosting, MAX_ROUNDS, ROUND_SECONDS, Reason, Refusal};
use wingbeat_sim::{DIFFICULTIES, Ruleset};

const USUAL_ROUNDS: u8 = 3;

/// In all of a room's series. This bounds what is stored, and no round is ever dropped for it.
pub const MOST_ROUNDS_IN_A_ROOM: usize = 300;

/// Of the screens that have watched, and of the steps that can be undone.
const MOST_REMEMBERED: usize = 100;

#[derive(Serialize, Deserialize)]
pub struct Host {
    pub key: SecretHash,
    pub format: Format,
    /// The length of each series that is not yet decided.
    pub rounds: u8,
    pub is_locked: bool,
    /// A lock doesn't keep these from reconnecting.
    watchers: Vec<SecretHash>,
    pub scorebook: Scorebook,
    /// What the host has done since the last round began, the latest last.
    pub undo: Vec<Undo>,
}

impl Host {
    pub fn new(key: SecretHash, ruleset: Ruleset) -> Host {
        Host {
            key,
            format: Format::Timed { ruleset, seconds: 30 },
            rounds: USUAL_ROUNDS,
            is_locked: false,
            watchers: Vec::new(),
            scorebook: Scorebook::new(USUAL_ROUNDS),
            undo: Vec::new(),
        }
    }

    /// Says whether the screen is the host's.
    pub fn admit_screen(&mut self, key: SecretHash) -> Result<bool, Refusal> {
        if key != self.key && !self.watchers.contains(&key) {
            if self.is_locked {
                return Err(locked());
            }
            remember(&mut self.watchers, key);
        }
        Ok(key == self.key)
    }

    pub fn allow_undo(&mut self, undo: Undo) {
        remember(&mut self.undo, undo);
    }

    pub fn set_format(&mut self, format: Format) -> Result<(), Refusal> {
        if matches!(format, Format::Timed { seconds, .. } if !ROUND_SECONDS.contains(&seconds)) {
            let (least, most) = ROUND_SECONDS.into_inner();
            return Err(Reason::Malformed.because(format!("A round lasts {least} to {most} s.")));
        }
        if matches!(format, Format::Generated(difficulty) if !DIFFICULTIES.contains(&difficulty)) {
            return Err(Reason::Malformed.because("A level's difficulty is from 1 to 7."));
        }
        self.format = format;
        Ok(())
    }

    /// The rounds that have been flown, and one that is `under_way`, keep their place in the series.
    pub fn fewest_rounds(&self, under_way: bool) -> u8 {
        let series = &self.scorebook.current;
        if series.is_decided() { 1 } else { (series.flown() + u8::from(under_way)).max(1) }
    }

    /// A series that has been decided stays so, and the choice is for the next.
    pub fn set_rounds(&mut self, rounds: u8, under_way: bool) -> Result<(), Refusal> {
        if !(1..=MAX_ROUNDS).contains(&rounds) {
            let message = format!("A series has 1 to {MAX_ROUNDS} rounds.");
            return Err(Reason::Malformed.because(message));
        }
        self.rounds = rounds.max(self.fewest_rounds(under_way));
        let series = &mut self.scorebook.current;
        if !series.is_decided() {
            let length = std::mem::replace(&mut series.length, self.rounds);
            if series.is_decided() {
                self.allow_undo(Undo::Rounds { length });
            }
        }
        Ok(())
    }

    /// After the last round of a series comes the first of the next.
    pub fn begin_round(&mut self) -> Result<Format, Refusal> {
        if self.scorebook.rounds_flown() >= MOST_ROUNDS_IN_A_ROOM {
            let message = format!("A room flies {MOST_ROUNDS_IN_A_ROOM} rounds. Open another.");
            return Err(Reason::TooMany.because(message));
        }
        if self.scorebook.current.is_decided() {
            self.scorebook.begin_series(self.rounds);
        }
        self.undo.clear();
        Ok(self.format)
    }

    pub fn hosting(&self, aliases: bool) -> Hosting {
        let series = &self.scorebook.current;
        Hosting {
            format: self.format,
            rounds: series.length,
            flown: series.flown(),
            locked: self.is_locked,
            aliases,
            totals: self.scorebook.totals(),
        }
    }
}

pub fn removed() -> Refusal {
    Reason::Removed.because("The host has removed you from this room.")
}

pub fn locked() -> Refusal {
    Reason::RoomLocked.because("The host has locked this room.")
}

fn remember<T>(list: &mut Vec<T>, item: T) {
    if list.len() == MOST_REMEMBERED {
        list.remove(0);
    }
    list.push(item);
}
