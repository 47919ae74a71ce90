//! The stored player. Another tab, or an import, may change it at any time.

use std::cell::RefCell;
use wasm_bindgen::prelude::*;
use wingbeat_game::records::Player;
use wingbeat_game::storage::Stored;
use wingbeat_web_kit::{page, storage};

const SECRET_BYTES: usize = 16;

thread_local! {
    static PLAYER: RefCell<Stored<Player>> = RefCell::new(storage::open());
}

pub fn read() -> Player {
    PLAYER.with_borrow_mut(|player| {
        player.refresh();
        player.get().clone()
    })
}

pub fn update(change: impl FnOnce(&mut Player)) {
    PLAYER.with_borrow_mut(|player| {
        player.update(change);
        storage::report(player);
    });
}

pub fn secret() -> String {
    read().secret.unwrap_or_else(|| {
        let secret = random_secret();
        update(|player| player.secret = Some(secret.clone()));
        secret
    })
}

/// `getRandomValues` is the one part of `crypto` that plain HTTP has.
pub fn random_secret() -> String {
    let mut bytes = [0; SECRET_BYTES];
    let crypto = page::window().crypto().unwrap_throw();
    crypto.get_random_values_with_u8_array(&mut bytes).unwrap_throw();
    format!("{:032x}", u128::from_le_bytes(bytes))
}
