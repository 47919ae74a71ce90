//! What every feature may use: the base, the player's records, and the way out to the browser.

use crate::api::{Call, Request};
use crate::effect::{Effect, Timer};
use crate::journey_levels::JourneyLevels;
use crate::links;
use crate::playfield::{Launch, Playfield, PlayfieldEffect, PlayfieldHandover};
use crate::records::{History, Player};
use crate::storage::{Storage, Stored};
use crate::text::Text;
use std::rc::Rc;
use wingbeat_game::Species;
use wingbeat_sound::Sound;

/// What the page gives the whole client, beside a [`Launch`].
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
    /// Whether the device can buzz.
    pub can_vibrate: bool,
    /// Whether this is an iPhone's or iPad's browser, whose installed copies start with no saves.
    pub installs_empty: bool,
    /// Whether the theme has a bird of its own, which is then the only one.
    pub has_own_bird: bool,
    /// Whether the theme offers no ruleset but its own.
    pub has_one_ruleset: bool,
    /// The theme's Journey.
    pub levels: JourneyLevels,
    /// The theme's volume for each sound, in the order of [`Sound::ALL`].
    pub volumes: [f32; Sound::ALL.len()],
    /// `sessionStorage`, which lasts through a reload and is not shared with other tabs.
    pub session_storage: Box<dyn Storage>,
    /// Gives 128 bits that nobody can guess.
    pub unguessable: Box<dyn FnMut() -> u128>,
}

pub struct Context {
    pub playfield: Playfield,
    pub environment: Environment,
    pub storage: Rc<dyn Storage>,
    pub history: Stored<History>,
    pub player: Stored<Player>,
    /// What shared links start with.
    pub link_base: String,
    calls_made: u32,
    effects: Vec<Effect>,
}

impl Context {
    pub fn new(
        launch: Launch,
        environment: Environment,
        handover: Option<PlayfieldHandover>,
    ) -> Context {
        let storage = launch.storage.clone();
        let link_base = environment
            .public_address
            .clone()
            .unwrap_or_else(|| links::split(&launch.address).0.into());
        Context {
            playfield: Playfield::new(launch, handover),
            environment,
            history: Stored::open(&storage),
            player: Stored::open(&storage),
            storage,
            link_base,
            calls_made: 0,
            effects: Vec::new(),
        }
    }

    pub fn cause(&mut self, effect: Effect) {
        self.effects.push(effect);
    }

    pub fn wake(&mut self, timer: Timer, after_millis: u32) {
        self.cause(Effect::Wake(timer, after_millis));
    }

    /// Replaces what the base says of a new screen.
    pub fn announce(&mut self, text: impl Into<Text>) {
        self.cause(Effect::Playfield(PlayfieldEffect::Announce(text.into())));
    }

    /// Returns the call's number.
    pub fn call(&mut self, request: Request) -> u32 {
        let secret = self.secret();
        self.call_as(secret, request)
    }

    /// The same for a kiosk or a host, which have secrets of their own.
    pub fn call_as(&mut self, secret: String, request: Request) -> u32 {
        self.calls_made += 1;
        self.cause(Effect::Call(Call { number: self.calls_made, secret, request }));
        self.calls_made
    }

    /// Who the player is to the server. Another tab, or an import, may change it at any time.
    pub fn secret(&mut self) -> String {
        self.player.refresh();
        self.player.get().secret.clone().unwrap_or_else(|| {
            let secret = self.new_secret();
            self.player.update(|player| player.secret = Some(secret.clone()));
            secret
        })
    }

    pub fn new_secret(&mut self) -> String {
        let bits = (self.environment.unguessable)();
        format!("{:016x}{:016x}", (bits >> 64) as u64, bits as u64)
    }

    /// What the player flies as.
    pub fn species(&self) -> Species {
        if self.environment.has_own_bird { Species::Bird } else { self.playfield.settings().bird }
    }

    pub fn name(&self) -> Option<&str> {
        self.player.get().name.as_deref()
    }

    /// The base's effects come first, so that a feature has the last word on the focus.
    pub fn take_effects(&mut self) -> Vec<Effect> {
        let playfield = self.playfield.output.effects.drain(..).map(Effect::Playfield);
        playfield.chain(self.effects.drain(..)).collect()
    }
}
