//! What a host can do to the database, whether or not the server is running.

use super::backups::{self, Backups};
use super::error::{QueryError, StoreError};
use super::export::{self, Export};
use super::moderation::{self, PlayerFilter, PlayerSummary};
use super::{changes, events, file, settings};
use crate::{Clock, owner};
use jiff::tz::TimeZone;
use rusqlite::{Connection, TransactionBehavior};
use std::path::{Path, PathBuf};
use wingbeat_protocol::{Change, Separator};

/// A host's own connection to a server's database.
pub struct Admin {
    db: Connection,
    path: PathBuf,
}

impl Admin {
    /// Opens the database in the folder `data`. It never creates one.
    pub fn open(data: &Path) -> Result<Admin, StoreError> {
        let path = file::path_in(data);
        if let Ok(false) = path.try_exists() {
            return Err(StoreError::Missing(path));
        }
        Ok(Admin { db: file::open(&path, file::Inspect::Header)?, path })
    }

    /// Those last seen come first.
    pub fn players(&self, filter: &PlayerFilter) -> Result<Vec<PlayerSummary>, StoreError> {
        self.ask(|db| moderation::find(db, filter, None))
    }

    /// Takes away a player's name and runs. Unless banned, they can pick a name again.
    pub fn remove(&mut self, id: u64) -> Result<PlayerSummary, StoreError> {
        self.change(id, |db, id| changes::remove_player(db, id, now()))
    }

    /// The same, but it deletes them at once and can't be undone.
    pub fn remove_for_good(&mut self, id: u64) -> Result<PlayerSummary, StoreError> {
        self.change(id, moderation::remove_for_good)
    }

    /// Hides a player's runs, puts them out of any room, and refuses their secret from now on.
    pub fn ban(&mut self, id: u64) -> Result<PlayerSummary, StoreError> {
        self.change(id, |db, id| changes::ban(db, id, now()))
    }

    /// Lifts a ban, and puts the player's runs back in their places.
    pub fn unban(&mut self, id: u64) -> Result<PlayerSummary, StoreError> {
        self.change(id, changes::unban)
    }

    /// What can be undone, the latest first.
    pub fn changes(&self) -> Result<Vec<Change>, StoreError> {
        self.ask(|db| changes::list(db, usize::MAX))
    }

    /// Undoes a change, or with `is_undone` false makes an edit again.
    pub fn set_undone(&mut self, change: u64, is_undone: bool) -> Result<Change, StoreError> {
        self.write(|db| changes::set_undone(db, change as i64, is_undone))
    }

    /// Where the game is, with its last slash.
    pub fn address(&self) -> Result<String, StoreError> {
        self.ask(settings::address)
    }

    /// A path below that, which opens the game as its owner. It works once, and for two minutes.
    pub fn way_in_for_owner(&self) -> Result<String, StoreError> {
        Ok(format!("api/invitations/{}", owner::code(&self.ask(settings::host_key)?, now())))
    }

    /// The address of the host's page, with its key.
    pub fn host_link(&self) -> Result<String, StoreError> {
        self.ask(settings::host_link)
    }

    /// From now on the last key opens nothing.
    pub fn replace_host_key(&mut self) -> Result<(), StoreError> {
        self.write(|db| Ok(changes::replace_host_key(db, now())?))
    }

    /// The board of the event with this name as CSV, or else the all-time boards.
    pub fn export(&self, event: Option<&str>, separator: Separator) -> Result<String, StoreError> {
        let find = |name: &str| match self.ask(|db| events::named(db, name))? {
            Some(event) => Ok(event),
            None => {
                let known = self.ask(events::all)?.into_iter().map(|event| event.plan.name);
                Err(StoreError::NoSuchEvent { name: name.into(), known: known.collect() })
            }
        };
        let (event, address) = (event.map(find).transpose()?, self.ask(settings::address)?);
        let export = Export { event, time_zone: TimeZone::system(), address, separator };
        self.ask(|db| export::to_csv(db, export))
    }

    /// Writes the database as it is at one moment to a new file, which appears whole or not at all.
    pub fn back_up(&self, to: &Path) -> Result<(), StoreError> {
        backups::copy(&self.path, to)
    }

    /// Puts `backup` in the place of the database in `data`, which no server may be using. Returns
    /// where the replaced one is kept, if there was one.
    pub fn restore(data: &Path, backup: &Path) -> Result<Option<PathBuf>, StoreError> {
        let _lock = file::lock_folder(data).map_err(|error| match error {
            StoreError::InUse(data) => StoreError::StillRunning(data),
            other => other,
        })?;
        let backups = Backups::of(&file::path_in(data));
        let backup = backups.find(backup)?;
        let source = backups::open_to_read(&backup)?;
        file::refuse_unless_whole(&source, &backup)?;
        backups.restore(source, now())
    }

    fn ask<T>(
        &self,
        query: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T, StoreError> {
        let answer = self.db.unchecked_transaction().and_then(|snapshot| query(&snapshot));
        answer.map_err(|cause| StoreError::database(&self.path, cause))
    }

    /// Returns the player as they were before.
    fn change(
        &mut self,
        id: u64,
        change: impl FnOnce(&Connection, i64) -> rusqlite::Result<()>,
    ) -> Result<PlayerSummary, StoreError> {
        let before = self.write(|db| {
            let before = moderation::summary(db, id as i64)?;
            if before.is_some() {
                change(db, id as i64)?;
            }
            Ok(before)
        })?;
        before.ok_or(StoreError::NoSuchPlayer(id))
    }

    fn write<T>(
        &mut self,
        change: impl FnOnce(&Connection) -> Result<T, QueryError>,
    ) -> Result<T, StoreError> {
        let apply = || {
            let db = self.db.transaction_with_behavior(TransactionBehavior::Immediate)?;
            let answer = change(&db)?;
            db.commit()?;
            Ok(answer)
        };
        apply().map_err(|error| match error {
            QueryError::Refused(refusal) => StoreError::Refused(refusal),
            QueryError::Failed(cause) => StoreError::database(&self.path, cause),
        })
    }
}

fn now() -> u64 {
    Clock::system().wall()
}
