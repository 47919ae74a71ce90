//! Takes back a host's slip.

use super::room::Room;
use super::seat::Exclusion;
use serde::{Deserialize, Serialize};
use std::mem;
use wingbeat_protocol::{Standing, Undoable};

/// Something that a host has done, with what it replaced.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Undo {
    Removal {
        id: u32,
    },
    Rename {
        id: u32,
        chosen: Option<String>,
    },
    Rounds {
        length: u8,
    },
    NewSeries {
        standings: Option<Vec<Standing>>,
    },
    EndRound {
        standings: Option<Vec<Standing>>,
    },
    /// Undoing [`Undo::EndRound`] drops a round's points, so that too can be undone.
    DroppedRound {
        standings: Vec<Standing>,
    },
}

impl Undo {
    pub fn standings(&mut self) -> Option<&mut Vec<Standing>> {
        match self {
            Undo::NewSeries { standings } | Undo::EndRound { standings } => standings.as_mut(),
            Undo::DroppedRound { standings } => Some(standings),
            _ => None,
        }
    }

    pub fn kind(&self) -> Undoable {
        match self {
            Undo::Removal { .. } => Undoable::Removal,
            Undo::Rename { .. } => Undoable::Rename,
            Undo::Rounds { .. } => Undoable::Rounds,
            Undo::NewSeries { .. } => Undoable::NewSeries,
            Undo::EndRound { .. } => Undoable::EndRound,
            Undo::DroppedRound { .. } => Undoable::DroppedRound,
        }
    }
}

impl Room {
    pub(super) fn undo(&mut self) {
        let Some(host) = &mut self.host else { return };
        match host.undo.pop() {
            None => {}
            Some(Undo::Removal { id }) => self.let_back(id, Exclusion::ByRoomHost),
            Some(Undo::Rename { id, chosen }) => _ = self.seats.choose_name(id, chosen),
            Some(Undo::Rounds { length }) => host.scorebook.current.length = length,
            Some(Undo::NewSeries { standings }) => {
                host.scorebook.return_to_last_series();
                self.standings = standings;
            }
            Some(Undo::EndRound { standings }) => {
                host.scorebook.drop_last_round();
                let dropped = mem::replace(&mut self.standings, standings);
                host.undo.extend(dropped.map(|standings| Undo::DroppedRound { standings }));
            }
            Some(Undo::DroppedRound { standings }) => {
                host.scorebook.add_round(&standings);
                host.undo.push(Undo::EndRound { standings: self.standings.replace(standings) });
            }
        }
        // The choice of rounds shows the length of any series that can still change.
        if let Some(host) = self.host.as_mut().filter(|it| !it.scorebook.current.is_decided()) {
            host.rounds = host.scorebook.current.length;
        }
    }
}
