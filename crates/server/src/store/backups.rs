//! Whole copies of the database in `backups/`, and the way back from one.

use super::error::StoreError;
use crate::clock::DAY;
use crate::private;
use jiff::{Timestamp, civil::DateTime, tz::TimeZone};
use rusqlite::{Connection, OpenFlags};
use std::path::{self, Path, PathBuf};
use std::time::Instant;
use std::{fs, io, thread};
use tempfile::NamedTempFile;

/// A backup's name is its kind and its time in UTC.
const DAILY: &str = "daily-";
const BEFORE_UPGRADE: &str = "before-upgrade-";
const REPLACED: &str = "replaced-";
const TIME_AND_ENDING: &str = "%Y-%m-%d-%H%M%S.db";
/// A file has this name until it is whole.
const DRAFT: &str = ".unfinished-";

const DAILY_KEPT: usize = 7;
const BEFORE_UPGRADE_KEPT_FOR: u64 = 30 * DAY;

/// A copy rests after this many of SQLite's steps, which is some megabytes.
const STEPS_BETWEEN_RESTS: i32 = 100_000;
const REST_TO_WORK: u32 = 4;

/// Those of one database.
#[derive(Clone)]
pub struct Backups {
    database: PathBuf,
    folder: PathBuf,
}

impl Backups {
    pub fn of(database: &Path) -> Backups {
        Backups { database: database.into(), folder: database.with_file_name("backups") }
    }

    /// The time of the latest daily one.
    pub fn latest(&self) -> Option<u64> {
        self.list(DAILY).pop().map(|(time, _)| time)
    }

    /// Makes today's unless it is there. Only then are old ones deleted.
    pub fn keep_up(&self, now: u64) -> Result<(), StoreError> {
        // A kill leaves its draft behind.
        self.files(DRAFT).for_each(|(_, path)| _ = fs::remove_file(path));
        if self.list(DAILY).iter().all(|(time, _)| time / DAY != now / DAY) {
            copy(&self.database, &self.new_path(DAILY, now)?)?;
        }
        // Those dated ahead by a wrong clock must not crowd out the true ones.
        let daily = self.list(DAILY).into_iter().filter(|(time, _)| *time <= now);
        let upgrades = self.list(BEFORE_UPGRADE).into_iter();
        let expired = upgrades.filter(|(time, _)| time + BEFORE_UPGRADE_KEPT_FOR < now);
        for (_, path) in daily.rev().skip(DAILY_KEPT).chain(expired) {
            fs::remove_file(&path).map_err(unwritable(&path))?;
        }
        Ok(())
    }

    pub fn before_upgrade(&self, now: u64) -> Result<(), StoreError> {
        copy(&self.database, &self.new_path(BEFORE_UPGRADE, now)?)
    }

    /// `file` itself, or else the one of that name here.
    pub fn find(&self, file: &Path) -> Result<PathBuf, StoreError> {
        [file.into(), self.folder.join(file)].into_iter().find(|it| it.exists()).ok_or_else(|| {
            let names = self.files("").map(|(name, _)| name).filter(|it| it.ends_with(".db"));
            StoreError::NoSuchBackup { file: file.into(), known: names.collect() }
        })
    }

    /// Puts `backup` in the database's place. Returns where the old one is kept, if there was one.
    pub fn restore(&self, backup: Connection, now: u64) -> Result<Option<PathBuf>, StoreError> {
        let draft = draft_of(backup, &self.database).map_err(unwritable(&self.database))?;
        // It may be damaged, so it is kept byte for byte, with the log of a server that was killed.
        let kept = self.database.exists().then(|| self.new_path(REPLACED, now)).transpose()?;
        let replace = || {
            let [log, index] = ["db-wal", "db-shm"].map(|it| self.database.with_extension(it));
            if let Some(kept) = &kept {
                let mut old = draft_beside(kept)?;
                io::copy(&mut fs::File::open(&self.database)?, &mut old)?;
                old.as_file().sync_all()?;
                old.persist_noclobber(kept)?;
                if log.exists() {
                    fs::rename(&log, kept.with_extension("db-wal"))?;
                }
            }
            [log, index].iter().filter(|it| it.exists()).try_for_each(fs::remove_file)?;
            Ok(draft.persist(&self.database)?)
        };
        replace().map_err(unwritable(&self.database))?;
        Ok(kept)
    }

    fn new_path(&self, kind: &str, now: u64) -> Result<PathBuf, StoreError> {
        private::create_folder(&self.folder).map_err(unwritable(&self.folder))?;
        let path_at = |second: u64| {
            let time = Timestamp::from_second(second as i64).unwrap_or_default();
            self.folder.join(format!("{kind}{}", time.strftime(TIME_AND_ENDING)))
        };
        Ok((now / 1000..).map(path_at).find(|path| !path.exists()).expect("it has no end"))
    }

    /// With their times, the oldest first.
    fn list(&self, kind: &str) -> Vec<(u64, PathBuf)> {
        let mut all = Vec::from_iter(self.files(kind).filter_map(|(rest, path)| {
            let time = DateTime::strptime(TIME_AND_ENDING, rest).ok()?;
            Some((TimeZone::UTC.to_timestamp(time).ok()?.as_millisecond() as u64, path))
        }));
        all.sort();
        all
    }

    /// Those whose names begin so, each with the rest of its name.
    fn files(&self, start: &str) -> impl Iterator<Item = (String, PathBuf)> {
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        entries.filter_map(move |it| {
            Some((it.file_name().to_str()?.strip_prefix(start)?.into(), it.path()))
        })
    }
}

/// Writes the database as it is at one moment to a new file, which appears whole or not at all.
pub fn copy(database: &Path, to: &Path) -> Result<(), StoreError> {
    if to.exists() {
        return Err(StoreError::BackupExists(to.into()));
    }
    let draft = draft_of(open_to_read(database)?, to);
    draft.and_then(|it| Ok(it.persist_noclobber(to)?)).map(drop).map_err(unwritable(to))
}

pub fn open_to_read(path: &Path) -> Result<Connection, StoreError> {
    Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)
        .map_err(|cause| StoreError::database(path, cause))
}

fn draft_of(mut db: Connection, place: &Path) -> io::Result<NamedTempFile> {
    let draft = draft_beside(place)?;
    let name = draft.path().to_str().ok_or(io::ErrorKind::InvalidFilename)?;
    // In one go, it would take a core from the races, and its one large sync would hold up scores.
    let (file, mut rested) = (draft.as_file().try_clone()?, Instant::now());
    let rest = move || {
        let has_failed = file.sync_data().is_err();
        thread::sleep(rested.elapsed() * REST_TO_WORK);
        rested = Instant::now();
        has_failed
    };
    db.progress_handler(STEPS_BETWEEN_RESTS, Some(rest)).map_err(io::Error::other)?;
    db.execute("VACUUM INTO ?", [name]).map_err(io::Error::other)?;
    draft.as_file().sync_all()?;
    Ok(draft)
}

/// Only its owner can read it.
fn draft_beside(place: &Path) -> io::Result<NamedTempFile> {
    let place = path::absolute(place)?;
    NamedTempFile::with_prefix_in(DRAFT, place.parent().unwrap_or(&place))
}

fn unwritable(path: &Path) -> impl FnOnce(io::Error) -> StoreError {
    |cause| StoreError::Unwritable { path: path.into(), cause }
}
