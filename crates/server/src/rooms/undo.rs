//! What is kept of a host's steps, so that a slip can be taken back.

use serde::{Deserialize, Serialize};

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
