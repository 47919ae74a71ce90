//! What can go wrong with the database.

use rusqlite::ErrorCode;
use std::{collections::BTreeSet, io, path::PathBuf};
use wingbeat_protocol::Refusal;

/// Why the database can't be opened, or a host's command can't be done.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages explain them")]
pub enum StoreError {
    #[error("can't write to {}: {cause}", path.display())]
    Unwritable { path: PathBuf, cause: io::Error },
    #[error("can't use the database {}: {cause}", path.display())]
    Database { path: PathBuf, cause: String },
    #[error("the database {} is damaged: restore a backup with `wingbeat admin restore` ({finding})", path.display())]
    Damaged { path: PathBuf, finding: String },
    #[error("the database {} is read-only: check its owner and its disk", .0.display())]
    ReadOnly(PathBuf),
    #[error(
        "the database {} is from a newer Wingbeat (format {version}): update to use it",
        path.display()
    )]
    TooNew { path: PathBuf, version: usize },
    #[error("{} is not a Wingbeat database", .0.display())]
    Foreign(PathBuf),
    #[error("there is no database at {}: give the data folder that the server uses", .0.display())]
    Missing(PathBuf),
    #[error(
        "another Wingbeat server is using the data folder {}: \
         stop it, or give this one a folder of its own with --data",
        .0.display()
    )]
    InUse(PathBuf),
    #[error("a Wingbeat server is using the data folder {}: stop it first", .0.display())]
    StillRunning(PathBuf),
    #[error("{}", .0.message)]
    Refused(Refusal),
    #[error("there is no player {0}")]
    NoSuchPlayer(u64),
    #[error("there is no event {name:?}; the events are {known:?}")]
    NoSuchEvent { name: String, known: Vec<String> },
    #[error("there is no backup {}; the automatic ones are {known:?}", file.display())]
    NoSuchBackup { file: PathBuf, known: BTreeSet<String> },
    #[error("{} already exists: give the backup a new name", .0.display())]
    BackupExists(PathBuf),
}

impl StoreError {
    pub(super) fn database(path: impl Into<PathBuf>, cause: rusqlite::Error) -> Self {
        let (path, code, cause) = (path.into(), cause.sqlite_error_code(), cause.to_string());
        match code {
            Some(ErrorCode::DatabaseCorrupt) => StoreError::Damaged { path, finding: cause },
            // This is all that SQLite says when there is no room for its side files.
            Some(ErrorCode::SystemIoFailure) => {
                let cause = format!("{cause} (is the disk full, or the size of files limited?)");
                StoreError::Database { path, cause }
            }
            _ => StoreError::Database { path, cause },
        }
    }
}

/// How a query for a request ends, short of its answer.
pub enum QueryError {
    /// A query refuses before it writes, so the rest of its batch can still commit.
    Refused(Refusal),
    Failed(rusqlite::Error),
}

impl From<Refusal> for QueryError {
    fn from(refusal: Refusal) -> Self {
        QueryError::Refused(refusal)
    }
}

impl From<rusqlite::Error> for QueryError {
    fn from(error: rusqlite::Error) -> Self {
        QueryError::Failed(error)
    }
}
