//! The database. All state is in SQLite and none is cached, so a host's command in another process
//! takes effect at once.

mod admin;
pub mod boards;
mod error;
mod file;
pub mod players;
mod ranks;
pub mod runs;
mod writer;

pub use admin::{Admin, PlayerFilter, PlayerSummary};
pub use error::StoreError;
pub use ranks::BoardId;

use crate::tickets::TicketKey;
use error::{Stop, storage_failed};
use parking_lot::Mutex;
use rusqlite::Connection;
use std::{fs, path::Path, sync::Arc};
use tokio::sync::Semaphore;
use wingbeat_protocol::Refusal;
use writer::Writer;

const READERS: usize = 4;

pub struct Store {
    idle_readers: Arc<Mutex<Vec<Connection>>>,
    /// One for each idle reader.
    reader_permits: Arc<Semaphore>,
    writer: Writer,
}

impl Store {
    pub fn open(data: &Path, max_bytes: u64) -> Result<(Store, TicketKey), StoreError> {
        fs::create_dir_all(data)
            .map_err(|cause| StoreError::Unwritable { path: data.into(), cause })?;
        let path = file::path_in(data);
        let db = file::open(&path)?;
        let prepare = || {
            let page_size: u64 = db.pragma_query_value(None, "page_size", |row| row.get(0))?;
            db.pragma_update(None, "max_page_count", max_bytes / page_size)?;
            let key: Vec<u8> = db.query_row("SELECT key FROM ticket_key", [], |row| row.get(0))?;
            let readers: Result<_, _> = (0..READERS).map(|_| file::open_reader(&path)).collect();
            Ok((readers?, TicketKey::new(&key)))
        };
        let (readers, key) = prepare().map_err(|cause| StoreError::database(&path, cause))?;
        let store = Store {
            idle_readers: Arc::new(Mutex::new(readers)),
            reader_permits: Arc::new(Semaphore::new(READERS)),
            writer: Writer::start(db),
        };
        Ok((store, key))
    }

    /// Runs `query` on one snapshot of the database. It never waits for a write.
    pub async fn read<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Connection) -> Result<T, Stop> + Send + 'static,
    ) -> Result<T, Refusal> {
        let permit = self.reader_permits.clone().acquire_owned().await.expect("never closed");
        let idle = self.idle_readers.clone();
        let answer = tokio::task::spawn_blocking(move || {
            let mut db = idle.lock().pop().expect("each permit has a reader");
            let answer = db.transaction().map_err(Stop::from).and_then(|db| query(&db));
            idle.lock().push(db);
            drop(permit);
            answer
        });
        answer.await.expect("queries don't panic").map_err(|stop| match stop {
            Stop::Refused(refusal) => refusal,
            Stop::Failed(error) => {
                tracing::error!(%error, "can't read the database");
                storage_failed(&error)
            }
        })
    }

    /// Runs `change`, and answers once it is on disk.
    pub async fn write<T: Send + 'static>(
        &self,
        change: impl FnOnce(&Connection) -> Result<T, Stop> + Send + 'static,
    ) -> Result<T, Refusal> {
        self.writer.write(change).await
    }

    /// False from a failed write until the next one that succeeds.
    pub fn is_writable(&self) -> bool {
        self.writer.is_working()
    }
}
