//! What the page tells an app of the site and the device. None of it changes.

use crate::links;
use crate::storage::Storage;
use wingbeat_sound::Sound;

pub struct Environment {
    /// The game's name in its theme.
    pub title: String,
    /// Where shared links lead, if the host has named another address than the page's own.
    pub public_address: Option<String>,
    /// Whether the page comes from our server, and may talk to it.
    pub is_online: bool,
    /// Whether the browser's history marks the current entry as the game's own, as after a reload.
    pub is_entry_marked: bool,
    /// Whether the player has already pressed something, which lets sound start.
    pub has_been_active: bool,
    /// Whether there is a share sheet.
    pub can_share: bool,
    /// Whether it takes pictures.
    pub can_share_files: bool,
    pub can_vibrate: bool,
    /// Whether this is an iPhone's or iPad's browser, whose installed copies start with no saves.
    pub installs_empty: bool,
    /// Whether the theme has a bird of its own, which is then the only one.
    pub has_own_bird: bool,
    /// Whether the theme has a landscape of its own, which an endless run then never leaves.
    pub has_own_landscape: bool,
    /// Whether the theme offers no ruleset but its own.
    pub has_one_ruleset: bool,
    /// The theme's own Journey: each level's name, and the code of a run that finishes it.
    pub theme_levels: Vec<(String, String)>,
    /// The theme's volume for each sound, in the order of [`Sound::ALL`].
    pub volumes: [f32; Sound::ALL.len()],
    /// It lasts through a reload, and is not shared with other tabs.
    pub session_storage: Box<dyn Storage>,
    /// Gives 128 bits that nobody can guess.
    pub unguessable: Box<dyn Fn() -> u128>,
}

impl Environment {
    pub fn new_secret(&self) -> String {
        let bits = (self.unguessable)();
        format!("{:016x}{:016x}", (bits >> 64) as u64, bits as u64)
    }

    /// What shared links start with, on the page at `address`.
    pub fn link_base(&self, address: &str) -> String {
        self.public_address.clone().unwrap_or_else(|| links::split(address).0.into())
    }
}
