//! All that a kiosk needs to go on after a reload, with or without its server.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use wingbeat_protocol::{EndTime, EventInView, claim_code};
use wingbeat_shell::storage::{Document, StorageError, from_json, to_json};
use wingbeat_shell::time::Date;
use wingbeat_shell::wallet::Wallet;

const VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
pub struct KioskSave {
    version: u32,
    /// Its secret is the kiosk's key: the host's, or else one of its own making.
    pub wallet: Wallet,
    /// What the server last said of its event.
    #[serde(alias = "news")]
    pub event_info: Option<EventInView>,
    pub clock: Option<ServerClock>,
    pub visitor: Option<Visitor>,
    /// Oldest first. A run leaves only when the server has taken it, or never will.
    pub unsent: Vec<UnsentRun>,
}

/// What the kiosk knows of the server's time, since its own date may be wrong or be changed.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct ServerClock {
    /// A time that has surely come.
    pub reached: u64,
    /// How far the device's date was ahead when the server last answered.
    pub device_lead: i64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Visitor {
    /// Makes them a player of their own.
    pub secret: String,
    /// The tries that have taken off.
    pub tries: u8,
    pub best: Option<KioskRun>,
    /// When they were last known to be there.
    pub seen: Date,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct KioskRun {
    pub score: u32,
    /// The key that its ticket went to.
    pub kiosk: String,
    pub ticket: String,
    pub replay: String,
    /// On the device's clock, and on the server's.
    pub ended: Date,
    pub ended_on_server: Option<EndTime>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct UnsentRun {
    pub visitor: String,
    pub name: String,
    pub run: KioskRun,
}

impl Visitor {
    pub fn best_score(&self) -> u32 {
        self.best.as_ref().map_or(0, |run| run.score)
    }

    /// It needs no server, so a visitor has it even in an outage.
    pub fn claim_code(&self) -> String {
        claim_code(&Sha256::digest(&self.secret).into())
    }
}

impl Default for KioskSave {
    fn default() -> Self {
        KioskSave {
            version: VERSION,
            wallet: Wallet::default(),
            event_info: None,
            clock: None,
            visitor: None,
            unsent: Vec::new(),
        }
    }
}

impl Document for KioskSave {
    const KEY: &'static str = "wingbeat.kiosk";

    fn parse(text: &str) -> Result<Self, StorageError> {
        Ok(KioskSave { version: VERSION, ..from_json(text, VERSION)? })
    }

    fn to_text(&self) -> String {
        to_json(self)
    }
}
