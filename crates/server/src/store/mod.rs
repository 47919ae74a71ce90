//! The database. All state is in SQLite and none is cached, so a host's command in another process
//! takes effect at once.

mod admin;
mod backups;
mod boards;
mod changes;
mod error;
mod event_boards;
mod events;
mod expiry;
mod export;
mod file;
mod health;
mod hosting;
mod moderation;
mod players;
mod ranks;
mod readers;
mod rooms;
mod runs;
mod settings;
mod verdicts;
mod writer;

pub use admin::Admin;
pub use error::StoreError;
pub use file::wait_for_turn_to_start;
pub use moderation::{PlayerFilter, PlayerSummary};
pub use players::banned;
pub use ranks::BoardId;
pub use rooms::RoomRow;
pub use verdicts::Verdict;

use crate::referee::CheckedRun;
use crate::screening;
use crate::secret::SecretHash;
use crate::tickets::TicketKey;
use backups::Backups;
use health::Health;
use readers::Readers;
use std::{fs::File, path::Path, sync::Arc};
use wingbeat_protocol::{
    Board, EventInView, Flock, Player, Reason, Receipt, Refusal, Run, Screening,
};
use wingbeat_sim::Ruleset;
use writer::Writer;

/// All that requests can ask of the database. A read sees one snapshot and never waits for a write.
/// A write answers once it is on disk.
pub struct Store {
    pub backups: Backups,
    readers: Readers,
    writer: Writer,
    health: Arc<Health>,
    /// The last field, so that the database is closed before the next server may open it.
    _lock: File,
}

impl Store {
    /// `address` is noted for the links that a host's commands print.
    pub fn open(
        data: &Path,
        max_bytes: u64,
        address: Option<&str>,
    ) -> Result<(Store, TicketKey), StoreError> {
        let lock = file::lock_folder(data)?;
        let path = file::path_in(data);
        let db = file::open(&path, file::Inspect::EveryPage)?;
        let health = Arc::new(Health::default());
        let prepare = || {
            let page_size: u64 = db.pragma_query_value(None, "page_size", |row| row.get(0))?;
            db.pragma_update(None, "max_page_count", max_bytes / page_size)?;
            // On a full disk the boards can still be read.
            _ = address.map(|address| settings::set_address(&db, address));
            let key: Vec<u8> = db.query_row("SELECT key FROM ticket_key", [], |row| row.get(0))?;
            Ok((Readers::open(&path, health.clone())?, TicketKey::new(&key)))
        };
        let (readers, key) = prepare().map_err(|cause| StoreError::database(&path, cause))?;
        let (backups, writer) = (Backups::of(&path), Writer::start(db, health.clone()));
        Ok((Store { backups, readers, writer, health, _lock: lock }, key))
    }

    pub async fn player(&self, secret: SecretHash) -> Result<Player, Refusal> {
        self.readers.read(move |db| players::named(db, secret)).await
    }

    /// For what needs no disk, so a failure to read it keeps nobody out.
    pub async fn refuse_if_banned(&self, secret: SecretHash) -> Result<(), Refusal> {
        match self.readers.read(move |db| players::admit(db, secret)).await {
            Err(refusal) if refusal.reason == Reason::Banned => Err(refusal),
            _ => Ok(()),
        }
    }

    /// Refuses a banned player and a rude name. Returns the name to race under, which is the host's
    /// if they have replaced this one. Races go on when the disk can't be read.
    pub async fn admit_racer(&self, secret: SecretHash, name: String) -> Result<String, Refusal> {
        let own = name.clone();
        match self.readers.read(move |db| players::admit_racer(db, secret, own)).await {
            Err(refusal) if refusal.reason.is_temporary() => {
                screening::check(&name, &Screening::default()).map(|()| name)
            }
            answer => answer,
        }
    }

    /// Nobody waits for this: at worst the host can't look the racer up.
    pub fn note_racer(&self, secret: SecretHash, name: String, now: u64) {
        _ = self.writer.enqueue(move |db| Ok(players::note_racer(db, secret, name, now)?));
    }

    /// What hosts have done to players since this was last asked.
    pub async fn take_verdicts(&self) -> Result<Vec<(SecretHash, Verdict)>, Refusal> {
        match self.readers.read(|db| Ok(verdicts::has_verdicts(db)?)).await? {
            true => self.writer.write(|db| Ok(verdicts::take_verdicts(db)?)).await,
            false => Ok(Vec::new()),
        }
    }

    pub async fn set_name(
        &self,
        secret: SecretHash,
        name: String,
        now: u64,
    ) -> Result<Player, Refusal> {
        let name = self.screened(secret, name).await?;
        self.writer.write(move |db| players::set_name(db, secret, name, now)).await
    }

    pub async fn delete_player(&self, secret: SecretHash) -> Result<(), Refusal> {
        self.writer.write(move |db| players::delete_own(db, secret)).await
    }

    /// Puts a run on its boards, unless it copies another player's.
    pub async fn submit(
        &self,
        secret: SecretHash,
        mut run: CheckedRun,
    ) -> Result<Receipt, Refusal> {
        if run.day.is_some() {
            let unless_copied =
                move |db: &_| runs::refuse_near_copy(db, secret, &run).map(|()| run);
            run = self.readers.read(unless_copied).await?;
        }
        self.writer.write(move |db| runs::submit(db, secret, &run, None)).await
    }

    /// Makes a kiosk's `visitor` a player with this run. If they are one already, their name stays.
    pub async fn submit_for_visitor(
        &self,
        kiosk: SecretHash,
        visitor: SecretHash,
        name: String,
        run: CheckedRun,
    ) -> Result<Receipt, Refusal> {
        let name = self.screened(visitor, name).await?;
        let write = move |db: &_| {
            if players::admit(db, visitor)?.is_none() {
                players::set_name(db, visitor, name, run.began_by)?;
            }
            runs::submit(db, visitor, &run, events::kiosk_with(db, kiosk)?)
        };
        self.writer.write(write).await
    }

    pub async fn event_in_view(
        &self,
        caller: Option<SecretHash>,
        wanted: Option<String>,
        now: u64,
    ) -> Result<EventInView, Refusal> {
        self.readers.read(move |db| events::in_view(db, caller, wanted.as_deref(), now)).await
    }

    pub async fn run(&self, number: i64) -> Result<Run, Refusal> {
        self.readers.read(move |db| runs::fetch(db, number)).await
    }

    pub async fn board(&self, id: BoardId, caller: Option<SecretHash>) -> Result<Board, Refusal> {
        self.readers.read(move |db| boards::board(db, id, caller)).await
    }

    pub async fn board_page(
        &self,
        id: BoardId,
        after: u32,
        caller: Option<SecretHash>,
    ) -> Result<Board, Refusal> {
        self.readers.read(move |db| boards::page(db, id, after, caller)).await
    }

    pub async fn flock(&self, id: BoardId, caller: Option<SecretHash>) -> Result<Flock, Refusal> {
        self.readers.read(move |db| boards::flock(db, id, caller)).await
    }

    /// Fails if a board can't be read now, or any request has met damage.
    pub async fn check_health(&self) -> Result<(), Refusal> {
        self.health.refuse_if_damaged()?;
        self.board(BoardId::new(Ruleset::default(), None), None).await.map(drop)
    }

    /// False from a failed write until the next one that succeeds.
    pub fn is_writable(&self) -> bool {
        self.health.is_writable()
    }

    async fn screened(&self, secret: SecretHash, name: String) -> Result<String, Refusal> {
        self.readers.read(move |db| players::screen_name(db, secret, &name).map(|()| name)).await
    }
}
