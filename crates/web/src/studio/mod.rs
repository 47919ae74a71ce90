//! Joins the [`Studio`] to `studio/`.

mod course;
mod files;
mod panels;
mod preview;
mod sender;
mod sound_player;
mod strip;
mod widgets;
mod workshop;

use crate::browser::{self, config, listen, window};
use crate::dom::{self, Page, Part};
use crate::runner::{self, Frontend};
use crate::{address, device, id, sharing, sheets};
use preview::Preview;
use sender::{CONTROLS, send};
use sound_player::SoundPlayer;
use wasm_bindgen::prelude::*;
use web_sys::{HtmlInputElement, KeyboardEvent, Url};
use wingbeat_draft::Job;
use wingbeat_shell::words::{menu, studio};
use wingbeat_studio::input::Shortcut;
use wingbeat_studio::{Action, Effect, Event, Panel, Studio, Tab, View};
use workshop::Workshop;

struct StudioFrontend {
    page: Page,
    preview: Preview,
    workshop: Workshop,
    sound_player: SoundPlayer,
}

/// Starts the studio.
pub fn start() {
    // On itch.io, a folder's own address answers 403.
    let above = || Url::new_with_base("../index.html", &browser::address()).unwrap_throw().href();
    let game_address = config("publicAddress").as_string().unwrap_or_else(above);
    let launch = device::launch();
    let (address, language) = (launch.address.clone(), launch.languages[launch.language()].clone());
    let studio = Studio::new(launch, device::environment().session_storage, game_address);
    dom::playfield::install();
    listen_to_frame();
    files::listen();
    panels::listen();
    course::listen();
    strip::listen();
    let frontend = StudioFrontend {
        preview: Preview::open(&language),
        page: Page::new(),
        workshop: Workshop::stopping_with_page(),
        sound_player: SoundPlayer::default(),
    };
    runner::run(|| (studio, frontend));
    sender::connect(|event| runner::send::<StudioFrontend>(event, None));
    send(Event::Addressed(address));
}

fn listen_to_frame() {
    CONTROLS.on_choice(id::TABS, |place| Action::Open(Tab::ALL[place]));
    CONTROLS.on_click(id::UNDO, || Action::Undo);
    CONTROLS.on_click(id::REDO, || Action::Redo);
    CONTROLS.on_click(id::ENLARGE, || Action::Enlarge);
    CONTROLS.on_click(id::SHRINK, || Action::Shrink);
    CONTROLS.on_click(id::NOTICE_CLOSE, || Action::Dismiss);
    CONTROLS.on(&browser::root(), "change", Box::new(|| Action::Release));
    for (name, action) in [("pointerdown", Action::Release), ("pointercancel", Action::Abandon)] {
        listen(&browser::root(), name, move |event: web_sys::Event| {
            if browser::closest(&event, "[type=range]").is_some() {
                CONTROLS.act(action.clone());
            }
        });
    }
    for name in ["pointerdown", "keydown"] {
        listen(&window(), name, |_: web_sys::Event| id::TOAST.element().set_text_content(None));
    }
    // A phone discards a hidden tab without a `pagehide`.
    for name in ["visibilitychange", "pagehide"] {
        listen(&window(), name, |_: web_sys::Event| send(Event::Hidden));
    }
    listen(&window(), "storage", |_: web_sys::Event| send(Event::StorageChanged));
    listen(&window(), "popstate", |_: web_sys::Event| send(Event::Addressed(browser::address())));
    listen(&window(), "keydown", |key: KeyboardEvent| {
        // Chrome's autofill sends one that has no key.
        if !browser::get(&key, "key").is_string() {
            return;
        }
        let shortcut = Shortcut {
            key: &key.key(),
            code: &key.code(),
            has_control: key.ctrl_key() || key.meta_key(),
            has_shift: key.shift_key(),
            has_alt: key.alt_key(),
        };
        if let Some(action) = shortcut.action() {
            key.prevent_default();
            CONTROLS.act(action);
        }
    });
}

fn show(page: &mut Page, view: &View) {
    page.speak(view.language);
    page.choose(id::TABS, view.tab as usize);
    if page.put(Some(id::STUDIO), Part::Attribute("data-tab"), Some(view.tab.name())) {
        id::PANELS.element().set_scroll_top(0);
    }
    page.flag(id::STUDIO, "data-enlarged", view.is_enlarged);
    page.flag(id::STUDIO, "data-busy", view.is_busy);
    page.flag(id::UNDO, "disabled", !view.can_undo);
    page.flag(id::REDO, "disabled", !view.can_redo);

    let notice = view.notice.as_ref();
    page.visible(id::NOTICE, notice.is_some());
    page.say(id::NOTICE_TEXT, notice.map(|notice| &notice.text));
    page.text(id::NOTICE_DETAIL, notice.map_or("", |notice| &notice.detail));
    let way_out =
        if notice.is_some_and(|it| it.offers_retry) { studio::RETRY } else { menu::CLOSE };
    page.say(id::NOTICE_CLOSE, Some(&way_out.into()));

    let course = if let Panel::Course(course) = &view.panel { Some(course) } else { None };
    let scenery = course.map(|it| &*it.course.blueprint.scenery);

    if page.put(None, Part::Attribute("data-scenery"), scenery) {
        scenery.into_iter().for_each(|name| sheets::load(name, || {}));
    }
    match &view.panel {
        Panel::Art(view) => panels::show_art(page, view),
        Panel::Look(view) => panels::show_look(page, view),
        Panel::Game(view) => panels::show_game(page, view),
        Panel::Sounds(view) => panels::show_sounds(page, view),
        Panel::Course(view) => course::show(page, view),
        Panel::Download(view) => panels::show_download(page, view),
    }
}

impl Frontend for StudioFrontend {
    type App = Studio;

    fn show(&mut self, view: &View) {
        show(&mut self.page, view);
    }

    fn carry_out(&mut self, effect: Effect, _: Option<&web_sys::Event>) {
        match effect {
            Effect::Work(request) => {
                if matches!(request.job, Job::Hear(..)) {
                    self.sound_player.wake();
                }
                self.workshop.give(request);
            }
            Effect::KeepPreviewTheme => self.preview.keep_theme(self.workshop.outputs()),
            Effect::UpdatePreview => self.preview.update(),
            Effect::Cue(cue) => self.preview.cue(cue),
            Effect::FocusPreview => self.preview.focus(),
            Effect::Play => self.sound_player.play(&self.workshop.first_output()),
            Effect::StopSound => self.sound_player.stop(),
            Effect::SaveOutput(name) => files::save_zip(&name, &self.workshop.first_output()),
            Effect::SaveText(name, text) => sharing::save_file(&name, &text),
            Effect::Copy(text) => {
                sharing::copy(&text, |has_worked| send(Event::Copied(has_worked)))
            }
            Effect::SelectLink => id::COURSE_LINK.cast::<HtmlInputElement>().select(),
            Effect::Toast(text) => dom::playfield::toast(&self.page, &[text]),
            Effect::PushAddress => address::push(&browser::address()),
            Effect::GoBack => address::go_back(),
            Effect::ReplaceFragment(fragment) => address::replace(&format!("#{fragment}"), false),
        }
    }
}
