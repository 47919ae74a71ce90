//! Opens the database file and brings its format up to date.

use super::{backups::Backups, error::StoreError, settings};
use crate::{Clock, private};
use rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE;
use rusqlite::{Connection, MAIN_DB, OpenFlags, TransactionBehavior};
use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Step `n` turns format `n` into format `n + 1`. A released step never changes.
const MIGRATIONS: &[&str] =
    &[include_str!("v1.sql"), include_str!("v2.sql"), include_str!("v3.sql")];

const APPLICATION_ID: i32 = i32::from_be_bytes(*b"wing");

/// How long the server and a host's command wait for each other's writes.
const LOCK_WAIT: Duration = Duration::from_secs(10);

/// How much of a file is checked before it is accepted.
#[derive(Clone, Copy, PartialEq)]
pub enum Inspect {
    /// Quick at any size, for a host's command.
    Header,
    /// Finds damage, in a time that grows with the file.
    EveryPage,
}

pub fn path_in(data: &Path) -> PathBuf {
    data.join("wingbeat.db")
}

/// Keeps other servers out of the folder for as long as the file is open. The system lets go of the
/// lock when the process ends, however it ends.
pub fn lock_folder(data: &Path) -> Result<File, StoreError> {
    let path = data.join("wingbeat.lock");
    let file = create_lock(data, &path)?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(StoreError::InUse(data.into())),
        Err(TryLockError::Error(cause)) => Err(StoreError::Unwritable { path, cause }),
    }
}

/// Waits until no other server is starting on the folder `data`. The next one waits in turn, for as
/// long as the file is open. So of two that start at once, one gets both the port and the database.
pub fn wait_for_turn_to_start(data: &Path) -> Result<File, StoreError> {
    let path = data.join("starting.lock");
    let file = create_lock(data, &path)?;
    file.lock().map_err(|cause| StoreError::Unwritable { path, cause })?;
    Ok(file)
}

fn create_lock(data: &Path, path: &Path) -> Result<File, StoreError> {
    private::create_folder(data)
        .map_err(|cause| StoreError::Unwritable { path: data.into(), cause })?;
    File::create(path).map_err(|cause| StoreError::Unwritable { path: path.into(), cause })
}

/// A connection for writing. A file that it refuses is left as it was.
pub fn open(path: &Path, inspect: Inspect) -> Result<Connection, StoreError> {
    let failed = |cause| StoreError::database(path, cause);
    let has_log = path.with_extension("db-wal").exists();
    // It holds keys. SQLite gives its side files the same permissions.
    _ = private::create_file(path);
    let mut db = connect(path, OpenFlags::SQLITE_OPEN_CREATE).map_err(failed)?;
    // Closing a refused file would otherwise copy into it the log that a killed server left.
    db.set_db_config(SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, has_log).map_err(failed)?;
    if db.is_readonly(MAIN_DB).map_err(failed)? {
        return Err(StoreError::ReadOnly(path.into()));
    }
    if inspect == Inspect::EveryPage {
        refuse_damage(&db, path)?;
    }
    migrate(&mut db, path)?;
    for ending in ["db", "db-wal", "db-shm"] {
        _ = private::shut_others_out(&path.with_extension(ending));
    }
    db.set_db_config(SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false).map_err(failed)?;
    // FULL syncs the log at each commit, and on macOS only `fullfsync` makes that reach the disk.
    // `secure_delete` blanks what a player deletes.
    db.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;
         PRAGMA secure_delete = ON; PRAGMA cache_size = -16000; PRAGMA temp_store = MEMORY;
         PRAGMA journal_size_limit = 64000000; PRAGMA fullfsync = ON;",
    )
    .map_err(failed)?;
    Ok(db)
}

/// A further connection to a database that [`open`] has accepted.
pub fn open_reader(path: &Path) -> rusqlite::Result<Connection> {
    let db = connect(path, OpenFlags::empty())?;
    db.pragma_update(None, "query_only", true)?;
    Ok(db)
}

fn connect(path: &Path, flags: OpenFlags) -> rusqlite::Result<Connection> {
    let flags = flags | OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let db = Connection::open_with_flags(path, flags)?;
    db.busy_timeout(LOCK_WAIT)?;
    db.set_prepared_statement_cache_capacity(48);
    Ok(db)
}

fn refuse_damage(db: &Connection, path: &Path) -> Result<(), StoreError> {
    let finding: String = db
        .query_row("PRAGMA quick_check(1)", [], |row| row.get(0))
        .map_err(|cause| StoreError::database(path, cause))?;
    // The line above a finding only names the schema.
    match finding.lines().last().unwrap_or_default() {
        "ok" => Ok(()),
        finding => Err(StoreError::Damaged { path: path.into(), finding: finding.into() }),
    }
}

/// For a backup, which must not be empty either.
pub fn refuse_unless_whole(db: &Connection, path: &Path) -> Result<(), StoreError> {
    refuse_damage(db, path)?;
    match version_of(db, path)? {
        0 => Err(StoreError::Foreign(path.into())),
        _ => Ok(()),
    }
}

/// That of an empty file is 0.
fn version_of(db: &Connection, path: &Path) -> Result<usize, StoreError> {
    let (application, version, tables): (i32, usize, u32) = db
        .query_row(
            "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
             FROM pragma_application_id, pragma_user_version",
            [],
            |row| row.try_into(),
        )
        .map_err(|cause| StoreError::database(path, cause))?;
    if application != APPLICATION_ID && tables > 0 {
        return Err(StoreError::Foreign(path.into()));
    }
    if version > MIGRATIONS.len() {
        return Err(StoreError::TooNew { path: path.into(), version });
    }
    Ok(version)
}

fn migrate(db: &mut Connection, path: &Path) -> Result<(), StoreError> {
    let failed = |cause| StoreError::database(path, cause);
    let db = db.transaction_with_behavior(TransactionBehavior::Immediate).map_err(failed)?;
    let version = version_of(&db, path)?;
    let steps = &MIGRATIONS[version..];
    if steps.is_empty() {
        return Ok(());
    }
    if version > 0 {
        Backups::of(path).before_upgrade(Clock::system().wall())?;
    }
    let upgrade = || {
        steps.iter().try_for_each(|step| db.execute_batch(step))?;
        if version == 0 {
            let key = [(); 4].map(|()| crate::random::number().to_le_bytes());
            db.execute("INSERT INTO ticket_key VALUES (?)", [key.as_flattened()])?;
        }
        if version < 2 {
            settings::create(&db)?;
        }
        if (1..3).contains(&version) {
            settings::note_missing_runs(&db, Clock::system().wall())?;
        }
        db.pragma_update(None, "application_id", APPLICATION_ID)?;
        db.pragma_update(None, "user_version", MIGRATIONS.len())?;
        db.commit()
    };
    upgrade().map_err(failed)
}
