//! Keeps a document in storage that may be blocked, full, damaged or shared with another tab.
//! Whatever happens there, the copy in memory stays usable.

use crate::json;
use crate::text::Key;
use crate::words::game;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// Text under keys, as the browser's `localStorage` holds it. The model calls it directly, and not
/// through effects, so that no other event can come between reading a document and writing it back.
pub trait Storage {
    /// Fails with [`StorageError::Blocked`].
    fn get(&self, key: &str) -> Result<Option<String>, StorageError>;
    /// Fails with [`StorageError::Blocked`] or [`StorageError::Full`].
    fn set(&self, key: &str, text: &str) -> Result<(), StorageError>;
}

/// What the player has to be told about their storage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum StorageError {
    /// The browser forbids it.
    Blocked,
    /// There is no room.
    Full,
    /// The text made no sense. It has been kept aside.
    Damaged,
    /// A newer release wrote it. It is left alone, and nothing is saved.
    TooNew,
}

impl StorageError {
    pub fn message(self) -> Key {
        match self {
            StorageError::Blocked => game::STORAGE_BLOCKED,
            StorageError::Full => game::STORAGE_FULL,
            StorageError::Damaged => game::STORAGE_DAMAGED,
            StorageError::TooNew => game::STORAGE_TOO_NEW,
        }
    }
}

/// A versioned JSON text under one key.
pub trait Document: Default {
    /// Where it is stored.
    const KEY: &'static str;

    /// Fails with [`StorageError::Damaged`] or [`StorageError::TooNew`].
    fn parse(text: &str) -> Result<Self, StorageError>;

    /// What is stored.
    fn to_text(&self) -> String;

    /// Takes in a copy that was stored later. Every change is made on top of the stored copy, so
    /// by default that one simply holds.
    fn merge(&mut self, stored: Self) {
        *self = stored;
    }
}

/// The part that every document starts with, read first so that a newer one is never misread.
#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

impl Versioned {
    fn check(&self, newest: u32) -> Result<(), StorageError> {
        if self.version > newest { Err(StorageError::TooNew) } else { Ok(()) }
    }
}

/// Reads a JSON document whose `version` is at most `newest`.
pub fn read_document<T: DeserializeOwned>(text: &str, newest: u32) -> Result<T, StorageError> {
    json::read::<Versioned>(text).ok_or(StorageError::Damaged)?.check(newest)?;
    json::read(text).ok_or(StorageError::Damaged)
}

/// The same for what the first download reads: see [`json::read_plain`].
pub fn read_plain_document<T: DeserializeOwned>(
    text: &str,
    newest: u32,
) -> Result<T, StorageError> {
    json::read_plain::<Versioned>(text).ok_or(StorageError::Damaged)?.check(newest)?;
    json::read_plain(text).ok_or(StorageError::Damaged)
}

/// The same for the documents of hosts and makers, which may hold any type. No player's module
/// may call this or [`to_json`]: see [`json`].
pub fn from_json<T: DeserializeOwned>(text: &str, newest: u32) -> Result<T, StorageError> {
    serde_json::from_str::<Versioned>(text).or(Err(StorageError::Damaged))?.check(newest)?;
    serde_json::from_str(text).or(Err(StorageError::Damaged))
}

/// Writes one of those.
pub fn to_json(document: &impl Serialize) -> String {
    let Ok(text) = serde_json::to_string(document) else { panic!("every key is a string") };
    text
}

/// A document, with the storage that it is kept in.
pub struct Stored<D> {
    storage: Rc<dyn Storage>,
    value: D,
    /// What storage held when last seen, to notice another tab's writes.
    last_seen: Option<String>,
    /// Whether the last write failed.
    is_unsaved: bool,
    /// What went wrong since this was last asked for.
    trouble: Option<StorageError>,
}

impl<D: Document> Stored<D> {
    /// Starts from the default if nothing is stored.
    pub fn open(storage: &Rc<dyn Storage>) -> Self {
        let (storage, value) = (storage.clone(), D::default());
        let mut stored =
            Stored { storage, value, last_seen: None, is_unsaved: false, trouble: None };
        stored.refresh();
        stored
    }

    /// The copy in memory.
    pub fn get(&self) -> &D {
        &self.value
    }

    /// Takes in what other tabs have stored.
    pub fn refresh(&mut self) {
        self.trouble = self.read().err().or(self.trouble);
    }

    /// Changes the document on top of what other tabs have stored, and saves it. Only the saving
    /// can fail.
    pub fn try_update(&mut self, change: impl FnOnce(&mut D)) -> Result<(), StorageError> {
        let read = self.read();
        change(&mut self.value);
        self.write_after(read)
    }

    /// The same, where it is enough that the player will be told of any trouble.
    pub fn update(&mut self, change: impl FnOnce(&mut D)) {
        let _ = self.try_update(change);
    }

    /// The copy in memory, if storage has failed to take it.
    pub fn unsaved_text(&self) -> Option<String> {
        self.is_unsaved.then(|| self.value.to_text())
    }

    /// Takes in a copy that another model could not save.
    pub fn adopt(&mut self, text: &str) {
        if let Ok(copy) = D::parse(text) {
            self.value.merge(copy);
        }
    }

    /// What has gone wrong since this was last called.
    pub fn take_error(&mut self) -> Option<StorageError> {
        self.trouble.take()
    }

    fn read(&mut self) -> Result<(), StorageError> {
        let text = self.storage.get(D::KEY)?;
        let Some(text) = text.filter(|text| Some(text) != self.last_seen.as_ref()) else {
            return Ok(());
        };
        match D::parse(&text) {
            Ok(stored) => {
                self.value.merge(stored);
                self.last_seen = Some(text);
                Ok(())
            }
            Err(StorageError::Damaged) => {
                let kept = keep_aside(&*self.storage, D::KEY, &text);
                self.trouble = Some(StorageError::Damaged);
                self.write_after(kept)
            }
            Err(trouble) => Err(trouble),
        }
    }

    fn write_after(&mut self, earlier: Result<(), StorageError>) -> Result<(), StorageError> {
        let text = self.value.to_text();
        let result = earlier.and_then(|()| self.storage.set(D::KEY, &text));
        self.is_unsaved = result.is_err();
        match result {
            Ok(()) => self.last_seen = Some(text),
            Err(trouble) => self.trouble = Some(trouble),
        }
        result
    }
}

/// Uses the first free key of `KEY.damaged`, `KEY.damaged.damaged` and so on.
fn keep_aside(storage: &dyn Storage, key: &str, text: &str) -> Result<(), StorageError> {
    let mut key = String::from(key);
    loop {
        key.push_str(".damaged");
        if storage.get(&key)?.is_none_or(|kept| kept == text) {
            return storage.set(&key, text);
        }
    }
}
