//! The file that carries a player's records to another browser.

use super::history::{self, Book, History, SavedRun};
use super::journey::{Journey, MOST_DAYS};
use super::player::{self, Player};
use serde::{Deserialize, Serialize};
use std::ops::Range;
use wingbeat_game::Species;
use wingbeat_journey::LevelId;
use wingbeat_shell::json;
use wingbeat_shell::per_ruleset::PerRuleset;
use wingbeat_shell::storage::{StorageError, read_document};
use wingbeat_shell::text::Key;
use wingbeat_shell::time::{DAY, Date, day_of};
use wingbeat_shell::words;
use wingbeat_sim::{Replay, Ruleset};

const FORMAT: &str = "wingbeat-backup";
const VERSION: u32 = 4;

/// Well above the largest history.
pub const MAX_BACKUP_BYTES: usize = 4_000_000;
/// No real file comes near these. They bound the work of checking one, and what it can add.
const MOST_RUNS_IN_A_BOOK: usize = 20;
const MOST_DEVICES: usize = 500;
const MOST_LEVELS_OF_THEMES: usize = 5000;
/// A run every two seconds for six years.
const MOST_RUNS_ON_A_DEVICE: u64 = 100_000_000;
/// A run of hours can be too long for a replay code, and then has nothing to show for its score.
const MARATHON_SCORES: Range<u32> = 2_000..10_000_000;
/// The year 2200. A device's clock can be wrong, but can't be set that far.
const LAST_DATE: Date = 84_006 * DAY;

/// The player's records, and their way to the leaderboards.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Backup {
    format: String,
    version: u32,
    /// As in the save.
    pub best: PerRuleset<u32>,
    /// All of it.
    pub history: History,
    /// With the secret.
    pub player: Player,
    /// What the player flies as. Versions 1 and 2 lack it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bird: Option<Species>,
}

/// Why a file was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BackupError {
    /// It is over one of the limits.
    TooLarge,
    /// It is some other file.
    NotABackup,
    /// A newer release wrote it.
    TooNew,
    /// It is cut off, or makes no sense.
    Damaged,
    /// It has a score, a total or a date that no play could have led to.
    Impossible,
}

impl BackupError {
    pub(crate) fn message(self) -> Key {
        match self {
            BackupError::TooLarge => words::history::FILE_TOO_LARGE,
            BackupError::NotABackup => words::history::FILE_UNKNOWN,
            BackupError::TooNew => words::history::FILE_TOO_NEW,
            BackupError::Damaged => words::history::FILE_DAMAGED,
            BackupError::Impossible => words::history::FILE_IMPOSSIBLE,
        }
    }
}

impl Backup {
    /// A backup of these.
    pub fn new(mut best: PerRuleset<u32>, history: History, player: Player) -> Backup {
        for &ruleset in Ruleset::ALL {
            best[ruleset] = best[ruleset].max(proven_best(&history.books[ruleset]));
        }
        Backup { format: FORMAT.into(), version: VERSION, best, history, player, bird: None }
    }

    /// The file.
    pub fn to_text(&self) -> String {
        json::write(self)
    }

    /// Checks all of it, so that a bad file is refused before anything has changed.
    pub fn parse(text: &str) -> Result<Backup, BackupError> {
        if text.len() > MAX_BACKUP_BYTES {
            return Err(BackupError::TooLarge);
        }
        let text = text.trim_start_matches('\u{feff}');
        let backup: Backup = read_document(text, VERSION).map_err(|trouble| match trouble {
            _ if !text.contains(FORMAT) => BackupError::NotABackup,
            StorageError::TooNew => BackupError::TooNew,
            _ => BackupError::Damaged,
        })?;
        if backup.format != FORMAT {
            return Err(BackupError::NotABackup);
        }
        if backup.history.version > history::VERSION || backup.player.version > player::VERSION {
            return Err(BackupError::TooNew);
        }
        if backup.player.is_damaged() {
            return Err(BackupError::Damaged);
        }
        for &ruleset in Ruleset::ALL {
            check(&backup.history.books[ruleset], ruleset)?;
        }
        check_journey(&backup.history.journey)?;
        match backup.history.days.iter().max() {
            Some(&day) if day > day_of(LAST_DATE) => Err(BackupError::Impossible),
            _ => Ok(backup),
        }
    }

    /// The highest score in a ruleset that a run in the file bears out.
    pub fn proven_best(&self, ruleset: Ruleset) -> u32 {
        proven_best(&self.history.books[ruleset])
    }
}

fn proven_best(book: &Book) -> u32 {
    book.saved_runs().map(|run| run.score).max().unwrap_or(0)
}

fn check(book: &Book, ruleset: Ruleset) -> Result<(), BackupError> {
    if book.best.len() > MOST_RUNS_IN_A_BOOK || book.tallies.len() > MOST_DEVICES {
        return Err(BackupError::TooLarge);
    }
    let best = proven_best(book);
    let could_be_flown = |score| score <= best || MARATHON_SCORES.contains(&score);
    let totals_add_up = book.tallies.values().all(|tally| {
        let medals = tally.medals.into_iter().fold(0, u64::saturating_add);
        tally.runs <= MOST_RUNS_ON_A_DEVICE
            && medals <= tally.runs
            && tally.pipes <= tally.runs * u64::from(best) + u64::from(MARATHON_SCORES.end)
    });
    let is_possible = totals_add_up
        && book.recent.iter().all(|run| run.at <= LAST_DATE && could_be_flown(run.score))
        && book.daily.iter().all(|daily| daily.day <= day_of(LAST_DATE))
        && book.saved_runs().all(|run| run.at <= LAST_DATE && is_true(run, ruleset));
    if is_possible { Ok(()) } else { Err(BackupError::Impossible) }
}

fn check_journey(journey: &Journey) -> Result<(), BackupError> {
    let Journey { levels, own, unmatched, daily, pipes } = journey;
    if pipes.len() > MOST_DEVICES
        || own.len() + unmatched.len() > MOST_LEVELS_OF_THEMES
        || daily.len() > MOST_DAYS
    {
        return Err(BackupError::TooLarge);
    }
    let is_possible = levels.len() <= LevelId::COUNT
        && journey.records().chain(daily.values()).all(|level| level.is_possible())
        && pipes.values().all(|&pipes| pipes <= MOST_RUNS_ON_A_DEVICE);
    if is_possible { Ok(()) } else { Err(BackupError::Impossible) }
}

fn is_true(run: &SavedRun, ruleset: Ruleset) -> bool {
    Replay::from_code(&run.code).is_ok_and(|replay| {
        let is_in_ruleset = replay.level.physics() == ruleset && replay.level.seed().is_some();
        is_in_ruleset && !replay.practice && replay.fly().score() == run.score
    })
}
