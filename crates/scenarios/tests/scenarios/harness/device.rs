//! What a player's tabs share: storage, the date, and the way to the server.

use super::server::Server;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;
use wingbeat_client::records::History;
use wingbeat_shell::site_storage::SiteStorage;
use wingbeat_shell::storage::{Document, Storage, StorageError};

pub const DAY: u64 = 86_400_000;
pub const TODAY: u32 = 20_800;
pub const NOON: u64 = TODAY as u64 * DAY + DAY / 2;

/// Clones share their contents.
#[derive(Clone, Default)]
pub struct Memory {
    pub items: Rc<RefCell<BTreeMap<String, String>>>,
    pub trouble: Rc<Cell<Option<StorageError>>>,
}

impl Memory {
    pub fn text(&self, key: &str) -> Option<String> {
        self.items.borrow().get(key).cloned()
    }
}

impl Storage for Memory {
    fn get(&self, key: &str) -> Result<Option<String>, StorageError> {
        match self.trouble.get() {
            Some(StorageError::Blocked) => Err(StorageError::Blocked),
            _ => Ok(self.text(key)),
        }
    }

    fn set(&self, key: &str, text: &str) -> Result<(), StorageError> {
        self.trouble.get().map_or(Ok(()), Err)?;
        self.items.borrow_mut().insert(key.into(), text.into());
        Ok(())
    }
}

/// Clones are the same device.
#[derive(Clone, Default)]
pub struct Device {
    pub storage: Memory,
    /// There is none behind a static host.
    pub server: Option<Rc<RefCell<Server>>>,
    /// Milliseconds since [`NOON`].
    pub elapsed: Rc<Cell<f64>>,
    /// How far the device's clock is ahead of the truth.
    pub clock_error: Rc<Cell<u64>>,
    /// The theme's id and the server's folder, for a site that shares its host with others.
    pub site: Option<(&'static str, &'static str)>,
    pub has_share_sheet: bool,
    pub has_own_bird: bool,
    pub has_own_landscape: bool,
    pub has_one_ruleset: bool,
    pub theme_levels: Vec<(String, String)>,
    pub theme_ruleset: wingbeat_sim::Ruleset,
    /// The last random number.
    pub random: Rc<Cell<u64>>,
}

impl Device {
    pub fn online() -> Device {
        Device { server: Some(Rc::default()), ..Device::default() }
    }

    /// Another player's, with the same server and time.
    pub fn another(&self) -> Device {
        Device { storage: Memory::default(), clock_error: Rc::default(), ..self.clone() }
    }

    pub fn holding(key: &str, text: &str) -> Device {
        let device = Device::default();
        device.storage.set(key, text).unwrap();
        device
    }

    pub fn site_storage(&self) -> Rc<dyn Storage> {
        let storage = self.storage.clone();
        let Some((game, folder)) = self.site else { return Rc::new(storage) };
        let server = self.server.as_ref().map(|_| folder.into());
        Rc::new(SiteStorage { storage, game: game.into(), server })
    }

    pub fn server(&self) -> std::cell::RefMut<'_, Server> {
        let server = self.server.as_ref().unwrap().borrow_mut();
        server.set_clock(self.true_date());
        server
    }

    pub fn true_date(&self) -> u64 {
        NOON + self.elapsed.get() as u64
    }

    pub fn wait(&self, millis: u64) {
        self.elapsed.set(self.elapsed.get() + millis as f64);
    }

    pub fn history(&self) -> History {
        self.storage
            .text(History::KEY)
            .map(|text| History::parse(&text).unwrap())
            .unwrap_or_default()
    }
}
