//! Joins the game to the page, and runs the frame loop.

use crate::{embedder, preferences::Preferences, query::Query, screens::Screens, stage::Stage};
use std::cell::RefCell;
use wasm_bindgen::prelude::*;
use web_sys::{Event, ResizeObserver};
use wingbeat_game::messages::{Cue, Millis, Notice};
use wingbeat_game::scene::Animator;
use wingbeat_game::{Game, Launch};
use wingbeat_web_kit::{bus, page, storage::LocalStorage, words};

const CRASH_BUZZ_MILLIS: u32 = 60;
/// Seeds of 40 bits keep links short, and still don't repeat.
const SEEDS: f64 = (1u64 << 40) as f64;

struct App {
    game: Game,
    animator: Animator,
    stage: Stage,
    screens: Screens,
    preferences: Preferences,
    on_frame: Closure<dyn Fn(Millis)>,
    frame_requested: bool,
}

thread_local! {
    static APP: RefCell<Option<App>> = const { RefCell::new(None) };
}

pub fn start() {
    let query = Query::read();
    let game = Game::new(Launch {
        storage: Box::new(LocalStorage),
        random_seed: Box::new(|| (js_sys::Math::random() * SEEDS) as u64),
        ruleset: query.ruleset,
        seed: query.seed,
        now: page::now(),
    });
    APP.set(Some(App {
        game,
        animator: Animator::default(),
        stage: Stage::new(),
        screens: Screens::new(),
        preferences: Preferences::new(query.language, || with_app(&mut App::apply_preferences)),
        on_frame: Closure::new(|now| with_app(&mut |app| app.frame(now))),
        frame_requested: false,
    }));
    with_game(|_| {});
    if let Some(complaint) = query.complaint {
        page::toast(&words::text(complaint));
    }

    bus::on_command(|command| with_game(|game| game.obey(command, page::now())));
    page::listen(&page::window(), "storage", |_: Event| with_game(Game::reload_save));
    page::listen(&page::window(), "resize", |_: Event| redraw());
    let on_resize = Closure::<dyn Fn()>::new(redraw).into_js_value();
    let observer = ResizeObserver::new(on_resize.unchecked_ref()).unwrap_throw();
    observer.observe(&page::element("field-area"));
}

/// Acts on the game, then shows what came of it.
pub fn with_game(act: impl FnOnce(&mut Game)) {
    let mut act = Some(act);
    with_app(&mut |app| {
        act.take().unwrap_throw()(&mut app.game);
        app.pass_on_notices();
        app.screens.show(&app.game);
        app.request_frame();
    });
}

/// Lays the stage out afresh, for a new size or a canvas that has lost its picture.
pub fn redraw() {
    with_app(&mut |app| {
        app.stage.invalidate();
        app.request_frame();
    });
}

/// Does nothing once a panic has left the app borrowed: the loader has shown its message.
fn with_app(act: &mut dyn FnMut(&mut App)) {
    APP.with(|app| {
        if let Ok(Some(app)) = app.try_borrow_mut().as_deref_mut() {
            act(app);
        }
    });
}

impl App {
    fn frame(&mut self, now: Millis) {
        self.frame_requested = false;
        self.game.advance(now);
        self.pass_on_notices();
        let scene = self.animator.scene(&self.game);
        self.stage.draw(&scene, &self.game);
        self.screens.show(&self.game);
        self.screens.show_board_score(scene.board_score);
        if self.game.is_moving() {
            self.request_frame();
        }
    }

    fn request_frame(&mut self) {
        if !std::mem::replace(&mut self.frame_requested, true) {
            let callback = self.on_frame.as_ref().unchecked_ref();
            page::window().request_animation_frame(callback).unwrap_throw();
        }
    }

    fn pass_on_notices(&mut self) {
        while let Some(notice) = self.game.next_notice() {
            self.animator.notice(&notice, &self.game);
            match &notice {
                Notice::Settings(_) => self.apply_preferences(),
                Notice::Storage(trouble) => page::toast(&words::text(trouble.message_key())),
                Notice::Flapped { tick: 0 } => embedder::post_start(&self.game),
                Notice::Ended(run) => embedder::post_over(run, &self.game),
                Notice::Cue(Cue::Hit) if self.game.settings().vibration => buzz(),
                _ => {}
            }
            bus::notify(&notice);
        }
    }

    fn apply_preferences(&mut self) {
        let reduced_motion = self.preferences.apply(self.game.settings());
        self.game.set_reduced_motion(reduced_motion);
    }
}

fn buzz() {
    if page::can("vibrate") {
        page::window().navigator().vibrate_with_duration(CRASH_BUZZ_MILLIS);
    }
}
