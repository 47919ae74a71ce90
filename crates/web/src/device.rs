//! What a model is told of the browser at its start, and the storage that it is lent.

use crate::browser::{self, can, config, get, window};
use crate::{address, audio};
use js_sys::{Array, Object};
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::{MediaQueryList, Url, Window};
use wingbeat_shell::environment::Environment;
use wingbeat_shell::playfield::{Launch, System};
use wingbeat_shell::site_storage::SiteStorage;
use wingbeat_shell::storage::{Storage, StorageError};
use wingbeat_sound::Sound;

pub const REDUCED_MOTION: &str = "(prefers-reduced-motion: reduce)";
pub const HIGH_CONTRAST: &str = "(prefers-contrast: more), (forced-colors: active)";
const SEEDS: f64 = (1u64 << 40) as f64;

pub fn launch() -> Launch {
    Launch {
        storage: Rc::new(site_storage(Window::local_storage)),
        random: Box::new(|| (js_sys::Math::random() * SEEDS) as u64),
        address: browser::address(),
        languages: languages(),
        ruleset: config("ruleset")
            .as_string()
            .and_then(|name| name.parse().ok())
            .unwrap_or_default(),
        system: system(),
        now: browser::now(),
    }
}

pub fn environment() -> Environment {
    let navigator = window().navigator();
    let activation = navigator.user_activation();
    Environment {
        title: browser::document().title(),
        public_address: config("publicAddress").as_string(),
        // A sandboxed frame has no origin, and the API answers only its own.
        is_online: config("online").is_truthy() && window().origin() != "null",
        is_entry_marked: address::is_marked(),
        has_been_active: activation.has_been_active(),
        can_share: can("share"),
        can_share_files: crate::sharing::can_share_files(),
        can_vibrate: can("vibrate"),
        installs_empty: get(&navigator, "standalone").as_bool() == Some(false),
        has_own_bird: config("hasOwnBird").is_truthy(),
        has_own_landscape: config("hasOwnLandscape").is_truthy(),
        has_one_ruleset: config("hasOneRuleset").is_truthy(),
        theme_levels: theme_levels(),
        volumes: Sound::ALL.map(audio::volume),
        session_storage: Box::new(site_storage(Window::session_storage)),
        unguessable: Box::new(unguessable),
    }
}

/// A theme's levels, each as its name and a code.
fn theme_levels() -> Vec<(String, String)> {
    let levels = config("levels").dyn_into::<Array>().unwrap_or_default();
    Vec::from_iter(levels.iter().filter_map(|level| {
        let [name, code] = browser::strings(level.unchecked_ref()).try_into().ok()?;
        Some((name, code))
    }))
}

/// The tags of the languages that the site was built with.
pub fn languages() -> Vec<String> {
    browser::strings(&Object::keys(config("words").unchecked_ref::<Object>()))
}

pub fn system() -> System {
    System {
        reduced_motion: media(REDUCED_MOTION).matches(),
        high_contrast: media(HIGH_CONTRAST).matches(),
        languages: browser::strings(&window().navigator().languages()),
    }
}

pub fn media(query: &str) -> MediaQueryList {
    window().match_media(query).ok().flatten().unwrap_throw()
}

/// `getRandomValues` is the one part of `crypto` that plain HTTP has.
fn unguessable() -> u128 {
    let mut bytes = [0; 16];
    window().crypto().unwrap_throw().get_random_values_with_u8_array(&mut bytes).unwrap_throw();
    u128::from_le_bytes(bytes)
}

fn site_storage(open: OpenStorage) -> SiteStorage<WebStorage> {
    let root = browser::root();
    let game = browser::select_all(&root, "[name=wingbeat-game]").next();
    // The host's page lies one folder below the game.
    let is_below = root.matches("[data-screen=page]").unwrap_throw();
    let folder = || Url::new_with_base(if is_below { ".." } else { "." }, &browser::address());
    SiteStorage {
        storage: WebStorage(open),
        game: game.and_then(|meta| meta.get_attribute("content")).unwrap_or_default(),
        server: config("online").is_truthy().then(|| folder().unwrap_throw().pathname()),
    }
}

type OpenStorage = fn(&Window) -> Result<Option<web_sys::Storage>, JsValue>;

/// Even asking for a storage can throw, so it is asked for each time.
struct WebStorage(OpenStorage);

impl WebStorage {
    fn open(&self) -> Result<web_sys::Storage, StorageError> {
        self.0(&window()).ok().flatten().ok_or(StorageError::Blocked)
    }
}

impl Storage for WebStorage {
    fn get(&self, key: &str) -> Result<Option<String>, StorageError> {
        self.open()?.get_item(key).or(Err(StorageError::Blocked))
    }

    fn set(&self, key: &str, text: &str) -> Result<(), StorageError> {
        self.open()?.set_item(key, text).or(Err(StorageError::Full))
    }
}
