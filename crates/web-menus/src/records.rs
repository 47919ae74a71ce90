//! The stored history, and its way into and out of a backup file.

use std::cell::RefCell;
use wingbeat_game::messages::{Command, Notice};
use wingbeat_game::records::{Backup, History, Player};
use wingbeat_game::save::Save;
use wingbeat_game::storage::Stored;
use wingbeat_sim::Ruleset;
use wingbeat_web_kit::{bus, page, storage};

thread_local! {
    static HISTORY: RefCell<Stored<History>> = RefCell::new(storage::open());
}

pub fn start() {
    bus::on_notice(|notice| {
        if let Notice::Ended(outcome) | Notice::MissedRun(outcome) = notice {
            update(|history| history.record(&outcome, page::date()));
        }
    });
    bus::command(&Command::SendMissedRuns);
}

/// With whatever other tabs have added.
pub fn read<T>(look: impl FnOnce(&History) -> T) -> T {
    HISTORY.with_borrow_mut(|history| {
        history.refresh();
        storage::report(history);
        look(history.get())
    })
}

fn update(change: impl FnOnce(&mut History)) {
    HISTORY.with_borrow_mut(|history| {
        history.update(change);
        storage::report(history);
    });
}

pub fn export() -> Backup {
    let history = read(History::clone);
    let mut save = storage::open::<Save>().get().clone();
    // With storage blocked, the history in memory is all that there is.
    for ruleset in Ruleset::ALL {
        save.raise_best(ruleset, history.books[ruleset].best.first().map_or(0, |run| run.score));
    }
    Backup::new(save.best, history, storage::open::<Player>().get().clone())
}

/// Returns whether its leaderboard name came along too.
pub fn import(backup: Backup) -> bool {
    for ruleset in Ruleset::ALL {
        bus::command(&Command::MergeBest { ruleset, score: backup.best[ruleset] });
    }
    update(|history| history.import(backup.history));
    let mut adopted = false;
    storage::open::<Player>().update(|player| adopted = player.adopt(backup.player));
    adopted
}
