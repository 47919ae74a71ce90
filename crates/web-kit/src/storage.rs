//! The browser's `localStorage`, where even asking for it can throw.

use crate::{page, words};
use wingbeat_game::storage::{Document, Storage, Stored, Trouble};

pub struct LocalStorage;

pub fn open<D: Document>() -> Stored<D> {
    Stored::open(Box::new(LocalStorage))
}

/// Tells the player of any new trouble. The game itself has said that storage is blocked.
pub fn report<D: Document>(stored: &mut Stored<D>) {
    if let Some(trouble) = stored.take_trouble().filter(|trouble| *trouble != Trouble::Blocked) {
        page::toast(&words::text(trouble.message_key()));
    }
}

fn local() -> Result<web_sys::Storage, Trouble> {
    page::window().local_storage().ok().flatten().ok_or(Trouble::Blocked)
}

impl Storage for LocalStorage {
    fn get(&self, key: &str) -> Result<Option<String>, Trouble> {
        local()?.get_item(key).or(Err(Trouble::Blocked))
    }

    fn set(&self, key: &str, text: &str) -> Result<(), Trouble> {
        local()?.set_item(key, text).or(Err(Trouble::Full))
    }
}
