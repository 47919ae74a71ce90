//! What every feature may read. Only `update/` changes it.

use crate::journey_levels::JourneyLevels;
use crate::records::{History, LevelRecord, Player};
use std::rc::Rc;
use wingbeat_game::{Ghost, Label, Species};
use wingbeat_journey::KnownLevel;
use wingbeat_shell::api::{Call, Request};
use wingbeat_shell::environment::Environment;
use wingbeat_shell::playfield::{Launch, Playfield, PlayfieldHandover};
use wingbeat_shell::storage::{Storage, Stored};
use wingbeat_shell::words::daily;
use wingbeat_sim::{Level, Replay};

pub struct Context {
    pub playfield: Playfield,
    pub environment: Environment,
    pub levels: JourneyLevels,
    pub storage: Rc<dyn Storage>,
    pub history: Stored<History>,
    pub player: Stored<Player>,
    /// What shared links start with.
    pub link_base: String,
}

impl Context {
    pub fn new(
        launch: Launch,
        mut environment: Environment,
        handover: Option<PlayfieldHandover>,
    ) -> Context {
        let mut context = Context {
            levels: JourneyLevels::new(std::mem::take(&mut environment.theme_levels)),
            link_base: environment.link_base(&launch.address),
            history: Stored::open(&launch.storage),
            player: Stored::open(&launch.storage),
            storage: launch.storage.clone(),
            playfield: Playfield::new(launch, handover),
            environment,
        };
        context.refresh_player();
        context
    }

    /// Takes in what other tabs have stored.
    pub fn refresh(&mut self) {
        self.playfield.uncounted.refresh();
        self.history.refresh();
        self.refresh_player();
    }

    /// Another tab, or an import, may make the player someone else at any time.
    pub fn refresh_player(&mut self) {
        self.player.refresh();
        if self.environment.is_online && self.player.get().secret.is_none() {
            self.player.update(|player| player.secret = Some(self.environment.new_secret()));
        }
    }

    /// Who the player is to the server. With no server, it is empty.
    pub fn secret(&self) -> &str {
        self.player.get().secret.as_deref().unwrap_or_default()
    }

    pub fn call(&self, request: Request) -> Call {
        Call::new(self.secret(), request)
    }

    /// What the player flies as.
    pub fn species(&self) -> Species {
        if self.environment.has_own_bird { Species::Bird } else { self.playfield.settings().bird }
    }

    pub fn record(&self, id: KnownLevel) -> &LevelRecord {
        self.history.get().journey.level(self.levels.key(id))
    }

    /// The player's, on a level with a finish line.
    pub fn best_run(&self, level: &Level) -> Option<Replay> {
        self.record(self.levels.id_of(level)?).best_run(level)
    }

    /// The player's best run, to fly beside them.
    pub fn own_ghost(&self, best: Replay) -> Ghost {
        let label = Some(Label::Word(daily::GHOST.name()));
        Ghost { label, tint: 0, species: self.species(), flaps: best.flaps, racer: None }
    }

    pub fn name(&self) -> Option<&str> {
        self.player.get().name.as_deref()
    }
}
