//! What the host's page can ask of the database.

use super::error::QueryError;
use super::export::{self, Export};
use super::moderation::{self, PlayerFilter, PlayerSummary};
use super::ranks::{self, BoardId};
use super::{Store, changes, event_boards, events, settings};
use jiff::tz::TimeZone;
use rusqlite::Connection;
use wingbeat_protocol::{
    Event, KioskKey, Overview, PlayerChange, PlayerLine, Reason, Refusal, Screening, Separator,
};

const PLAYERS_LISTED: usize = 100;
const CHANGES_LISTED: usize = 100;

impl Store {
    pub async fn host_key(&self) -> Result<String, Refusal> {
        self.readers.read(|db| Ok(settings::host_key(db)?)).await
    }

    pub async fn replace_host_key(&self, now: u64) -> Result<String, Refusal> {
        let write = move |db: &_| {
            changes::replace_host_key(db, now)?;
            Ok(settings::host_key(db)?)
        };
        self.writer.write(write).await
    }

    pub async fn overview(&self, now: u64) -> Result<Overview, Refusal> {
        let backups = self.backups.clone();
        let read = move |db: &_| {
            Ok(Overview {
                now,
                events: events::summaries(db)?,
                screening: settings::screening(db)?,
                changes: changes::list(db, CHANGES_LISTED)?,
                last_backup: backups.latest(),
            })
        };
        self.readers.read(read).await
    }

    /// Returns the host's key, which the change may have been about.
    pub async fn set_undone(&self, change: i64, is_undone: bool) -> Result<String, Refusal> {
        let write = move |db: &_| {
            changes::set_undone(db, change, is_undone)?;
            Ok(settings::host_key(db)?)
        };
        self.writer.write(write).await
    }

    pub async fn set_screening(&self, screening: Screening, now: u64) -> Result<(), Refusal> {
        self.writer.write(move |db| Ok(changes::set_screening(db, &screening, now)?)).await
    }

    /// Adds the event, or with an `id` changes that one. If `exact`, it refuses to make a board
    /// that may lack runs.
    pub async fn save_event(
        &self,
        id: Option<u32>,
        event: Event,
        exact: bool,
        now: u64,
    ) -> Result<Event, Refusal> {
        let write = move |db: &_| {
            let old = id.map(|id| events::numbered(db, id)).transpose()?;
            if exact && event_boards::may_miss_runs(db, old.as_ref(), &event)? {
                let message = "The server no longer has every run of those hours.";
                return Err(Reason::EventRunsMissing.because(message).into());
            }
            match id {
                Some(id) => changes::edit_event(db, Event { id, ..event }, now),
                None => events::save(db, None, event),
            }
        };
        self.writer.write(write).await
    }

    pub async fn delete_event(&self, id: u32, now: u64) -> Result<(), Refusal> {
        self.writer.write(move |db| Ok(changes::delete_event(db, id, now)?)).await
    }

    pub async fn open_kiosk(&self, event: u32) -> Result<KioskKey, Refusal> {
        self.writer.write(move |db| events::open_kiosk(db, event)).await
    }

    pub async fn close_kiosk(&self, id: u32, now: u64) -> Result<(), Refusal> {
        self.writer.write(move |db| Ok(changes::close_kiosk(db, id, now)?)).await
    }

    /// The players last seen, or the best of an `event` and then those who are banned from it.
    pub async fn players(
        &self,
        name: String,
        event: Option<u32>,
        banned_only: bool,
    ) -> Result<Vec<PlayerLine>, Refusal> {
        let filter = PlayerFilter { name, banned_only, limit: PLAYERS_LISTED };
        let read = move |db: &_| {
            let mut found = moderation::find(db, &filter, event)?;
            if event.is_some() && !banned_only {
                let banned = PlayerFilter { banned_only: true, ..filter };
                found.extend(moderation::find(db, &banned, event)?);
            }
            Ok(found.into_iter().map(|player| line(db, player, event)).collect::<Result<_, _>>()?)
        };
        self.readers.read(read).await
    }

    /// With no `change`, the player is removed.
    pub async fn moderate(
        &self,
        id: i64,
        change: Option<PlayerChange>,
        now: u64,
    ) -> Result<(), Refusal> {
        let write = move |db: &_| -> Result<(), QueryError> {
            moderation::summary(db, id)?
                .ok_or(Reason::NotFound.because("There is no such player."))?;
            Ok(match change {
                Some(PlayerChange::Name(name)) => changes::rename_player(db, id, &name, now),
                Some(PlayerChange::Banned(true)) => changes::ban(db, id, now),
                Some(PlayerChange::Banned(false)) => changes::unban(db, id),
                None => changes::remove_player(db, id, now),
            }?)
        };
        self.writer.write(write).await
    }

    pub async fn export(
        &self,
        event: Option<u32>,
        time_zone: TimeZone,
        address: Option<String>,
        separator: Separator,
    ) -> Result<String, Refusal> {
        let read = move |db: &_| {
            let event = event.map(|id| events::numbered(db, id)).transpose()?;
            let address = address.map_or_else(|| settings::address(db), Ok)?;
            Ok(export::to_csv(db, Export { event, time_zone, address, separator })?)
        };
        self.readers.read(read).await
    }
}

fn line(
    db: &Connection,
    player: PlayerSummary,
    event: Option<u32>,
) -> rusqlite::Result<PlayerLine> {
    let PlayerSummary { id, name, raced_as, claim, banned, best } = player;
    let (rank, score) = match event {
        None => (None, best.into_iter().flatten().max()),
        Some(event) => {
            let board = BoardId::of_event(event);
            match ranks::place_of(db, board, id as i64)? {
                Some(place) => (Some(ranks::rank(db, board, place)?), Some(place.score())),
                None => (None, event_boards::best_score(db, event, id as i64)?),
            }
        }
    };
    Ok(PlayerLine { id, name, raced_as, claim, banned, rank, score })
}
