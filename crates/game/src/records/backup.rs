//! The file that carries a player's records to another browser.

use super::{History, Player, SavedRun, history, parse_versioned, player, to_json};
use crate::save::PerRuleset;
use crate::storage::Trouble;
use serde::{Deserialize, Serialize};
use wingbeat_sim::{Replay, Ruleset};

const FORMAT: &str = "wingbeat-backup";
const VERSION: u32 = 1;

/// Well above the largest history.
pub const MAX_BACKUP_BYTES: usize = 4_000_000;
/// No real file comes near these. They bound the work of checking one, and what it can add.
const MOST_RUNS_IN_A_BOOK: usize = 20;
const MOST_DEVICES: usize = 500;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Backup {
    format: String,
    version: u32,
    pub best: PerRuleset<u32>,
    pub history: History,
    pub player: Player,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BackupError {
    TooLarge,
    NotABackup,
    TooNew,
    /// Cut off, edited, or with a run that doesn't score what it says.
    Damaged,
}

impl BackupError {
    /// The key of its message in the language files.
    pub fn message_key(self) -> &'static str {
        match self {
            BackupError::TooLarge => "history.file_too_large",
            BackupError::NotABackup => "history.file_unknown",
            BackupError::TooNew => "history.file_too_new",
            BackupError::Damaged => "history.file_damaged",
        }
    }
}

impl Backup {
    pub fn new(best: PerRuleset<u32>, history: History, player: Player) -> Backup {
        Backup { format: FORMAT.into(), version: VERSION, best, history, player }
    }

    pub fn to_text(&self) -> String {
        to_json(self)
    }

    /// Checks all of it, so that a bad file is refused before anything has changed.
    pub fn parse(text: &str) -> Result<Backup, BackupError> {
        if text.len() > MAX_BACKUP_BYTES {
            return Err(BackupError::TooLarge);
        }
        let backup: Backup = parse_versioned(text, VERSION).map_err(|trouble| match trouble {
            _ if !text.contains(FORMAT) => BackupError::NotABackup,
            Trouble::TooNew => BackupError::TooNew,
            _ => BackupError::Damaged,
        })?;
        if backup.format != FORMAT {
            return Err(BackupError::NotABackup);
        }
        if backup.history.version > history::VERSION || backup.player.version > player::VERSION {
            return Err(BackupError::TooNew);
        }
        for ruleset in Ruleset::ALL {
            let book = &backup.history.books[ruleset];
            if book.best.len() > MOST_RUNS_IN_A_BOOK || book.tallies.len() > MOST_DEVICES {
                return Err(BackupError::TooLarge);
            }
            let mut runs = book.best.iter().chain(book.daily.iter().map(|daily| &daily.run));
            if !runs.all(|run| is_true(run, ruleset)) {
                return Err(BackupError::Damaged);
            }
        }
        Ok(backup)
    }
}

fn is_true(run: &SavedRun, ruleset: Ruleset) -> bool {
    Replay::from_code(&run.code).is_ok_and(|replay| {
        replay.ruleset == ruleset && !replay.practice && replay.fly().score() == run.score
    })
}
