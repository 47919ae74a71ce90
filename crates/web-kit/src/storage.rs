//! The browser's `localStorage`, where even asking for it can throw.

use crate::page;
use wingbeat_game::storage::{Storage, Trouble};

pub struct LocalStorage;

fn open() -> Result<web_sys::Storage, Trouble> {
    page::window().local_storage().ok().flatten().ok_or(Trouble::Blocked)
}

impl Storage for LocalStorage {
    fn get(&self, key: &str) -> Result<Option<String>, Trouble> {
        open()?.get_item(key).or(Err(Trouble::Blocked))
    }

    fn set(&self, key: &str, text: &str) -> Result<(), Trouble> {
        open()?.set_item(key, text).or(Err(Trouble::Full))
    }
}
