//! Keeps a document in storage that may be blocked, full, damaged or shared with another tab.
//! Whatever happens there, the copy in memory stays usable.

use serde::{Deserialize, Serialize};

/// Text under keys, as the browser's `localStorage` holds it.
pub trait Storage {
    fn get(&self, key: &str) -> Result<Option<String>, Trouble>;
    fn set(&self, key: &str, text: &str) -> Result<(), Trouble>;
}

/// What the player has to be told about their storage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Trouble {
    Blocked,
    Full,
    /// The text made no sense. It has been kept aside.
    Damaged,
    /// A newer release wrote it. It is left alone, and nothing is saved.
    TooNew,
}

impl Trouble {
    /// The key of its message in the language files.
    pub fn message_key(self) -> &'static str {
        match self {
            Trouble::Blocked => "game.storage_blocked",
            Trouble::Full => "game.storage_full",
            Trouble::Damaged => "game.storage_damaged",
            Trouble::TooNew => "game.storage_too_new",
        }
    }
}

pub trait Document: Default {
    const KEY: &'static str;

    /// Fails with [`Trouble::Damaged`] or [`Trouble::TooNew`].
    fn parse(text: &str) -> Result<Self, Trouble>;

    fn to_text(&self) -> String;

    /// Takes in a copy that was stored later, losing no record of either.
    fn merge(&mut self, stored: Self);
}

/// The part that every document starts with, read first so that a newer one is never misread.
#[derive(Deserialize)]
pub struct Versioned {
    pub version: u32,
}

impl Versioned {
    pub fn check(&self, newest: u32) -> Result<(), Trouble> {
        if self.version > newest { Err(Trouble::TooNew) } else { Ok(()) }
    }
}

pub struct Stored<D> {
    storage: Box<dyn Storage>,
    value: D,
    /// What storage held when last seen, to notice another tab's writes.
    last_seen: Option<String>,
    last_told: Option<Trouble>,
    untold: Option<Trouble>,
}

impl<D: Document> Stored<D> {
    pub fn open(storage: Box<dyn Storage>) -> Self {
        let mut stored =
            Stored { storage, value: D::default(), last_seen: None, last_told: None, untold: None };
        stored.refresh();
        stored
    }

    pub fn get(&self) -> &D {
        &self.value
    }

    /// Takes in what other tabs have stored.
    pub fn refresh(&mut self) {
        let result = self.read();
        self.note(result);
    }

    /// Changes the document on top of what other tabs have stored, and saves it.
    pub fn update(&mut self, change: impl FnOnce(&mut D)) {
        let read = self.read();
        change(&mut self.value);
        let result = read.and_then(|()| self.write());
        self.note(result);
    }

    /// Trouble that the player has not yet heard of.
    pub fn take_trouble(&mut self) -> Option<Trouble> {
        self.untold.take()
    }

    fn read(&mut self) -> Result<(), Trouble> {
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
            Err(Trouble::Damaged) => {
                self.keep_aside(&text)?;
                self.note(Err(Trouble::Damaged));
                self.write()
            }
            Err(trouble) => Err(trouble),
        }
    }

    /// Uses the first free key of `KEY.damaged`, `KEY.damaged.damaged` and so on.
    fn keep_aside(&self, text: &str) -> Result<(), Trouble> {
        let mut key = String::from(D::KEY);
        loop {
            key.push_str(".damaged");
            if self.storage.get(&key)?.is_none_or(|kept| kept == text) {
                return self.storage.set(&key, text);
            }
        }
    }

    fn write(&mut self) -> Result<(), Trouble> {
        let text = self.value.to_text();
        self.storage.set(D::KEY, &text)?;
        self.last_seen = Some(text);
        Ok(())
    }

    fn note(&mut self, result: Result<(), Trouble>) {
        if result.is_err() && result.err() != self.last_told {
            self.last_told = result.err();
            self.untold = result.err();
        }
    }
}
