//! The controls for watching a replay.

use crate::{challenge, share};
use std::cell::{Cell, RefCell};
use wasm_bindgen::prelude::*;
use web_sys::{Event, HtmlInputElement, HtmlSelectElement, KeyboardEvent};
use wingbeat_game::messages::{Command, Mode, Notice, Outcome, Plan, ViewerControl};
use wingbeat_game::motion::pixels;
use wingbeat_game::records::calendar;
use wingbeat_sim::{LinkKind, Replay, Rules, TICKS_PER_FRAME};
use wingbeat_web_kit::{bus, markup, page, words};

/// "Watch that again" starts this long before the crash.
const LEAD_IN_MILLIS: u64 = 2500;
const FRAME: i32 = TICKS_PER_FRAME as i32;

thread_local! {
    static WATCHED: RefCell<Option<Replay>> = const { RefCell::new(None) };
    /// The mode to go back to, after watching one's own crash.
    static CAME_FROM: Cell<Option<Mode>> = const { Cell::new(None) };
    static LAST_RUN: RefCell<Option<Outcome>> = const { RefCell::new(None) };
}

pub fn start() {
    page::on_click("watch-again", watch_again);
    page::on_click("viewer-play", || bus::command(&Command::TogglePause));
    page::on_click("viewer-back", || control(ViewerControl::Step { ticks: -FRAME }));
    page::on_click("viewer-forward", || control(ViewerControl::Step { ticks: FRAME }));
    page::on_click("viewer-fly", fly);
    page::on_click("viewer-share", || share::open(LinkKind::Watch, &watched()));
    page::on_click("viewer-hurtbox", || {
        let shown = page::element("game").toggle_attribute("data-hurtbox").unwrap_throw();
        markup::set_pressed("viewer-hurtbox", shown);
    });
    page::listen(&seek_bar(), "input", |_: Event| {
        control(ViewerControl::Seek { tick: seek_bar().value_as_number() as u32 });
    });
    page::listen(&speed_menu(), "change", |_: Event| {
        control(ViewerControl::Speed { percent: speed_menu().value().parse().unwrap_throw() });
    });
    page::listen(&page::document(), "keydown", step_by_key);
    bus::on_notice(|notice| match notice {
        Notice::Ended(run) | Notice::MissedRun(run) => LAST_RUN.set(Some(run)),
        Notice::Position { tick, total } => show_position(tick, total),
        _ => {}
    });
}

pub fn open(replay: Replay) {
    CAME_FROM.set(None);
    watch(replay, None);
}

fn watch_again() {
    let Some(run) = LAST_RUN.with_borrow(Clone::clone) else { return };
    CAME_FROM.set(Some(run.mode));
    let lead_in = run.replay.ruleset.rules().ticks_in(LEAD_IN_MILLIS) as u32;
    watch(run.replay, Some(lead_in));
}

fn watch(replay: Replay, lead_in: Option<u32>) {
    size_hurtbox(replay.ruleset.rules());
    speed_menu().set_value("100");
    let fly_key = if CAME_FROM.get().is_some() { "game.again" } else { "viewer.race" };
    words::show("viewer-fly", fly_key);
    let kind_key = if replay.practice { "viewer.practice_replay" } else { "viewer.replay" };
    words::show("viewer-banner", kind_key);
    WATCHED.set(Some(replay.clone()));
    bus::command(&Command::Watch { replay, lead_in });
}

fn fly() {
    let replay = watched();
    let Some(mode) = CAME_FROM.get() else { return challenge::begin(replay) };
    if mode == Mode::Solo {
        bus::command(&Command::ShowTitle);
        return bus::command(&Command::Press { at: page::now() });
    }
    let seed = Some(replay.seed).filter(|_| mode.counts());
    bus::command(&Command::Fly(Plan { ruleset: replay.ruleset, seed, mode }));
}

fn step_by_key(event: KeyboardEvent) {
    let watching = page::shows("data-mode", "watch");
    let shortcut = event.ctrl_key() || event.meta_key() || event.alt_key();
    if !watching || shortcut || markup::closest(&event, "dialog,input,select").is_some() {
        return;
    }
    let length = if event.shift_key() { 1 } else { FRAME };
    match event.key().as_str() {
        "ArrowLeft" => control(ViewerControl::Step { ticks: -length }),
        "ArrowRight" => control(ViewerControl::Step { ticks: length }),
        _ => {}
    }
}

fn show_position(tick: u32, total: u32) {
    let bar = seek_bar();
    bar.set_max(&total.to_string());
    bar.set_value_as_number(tick.into());
    let [now, end] = [tick, total].map(|ticks| page::ruleset().rules().millis(ticks));
    let time = format!("{} / {}", calendar::duration(now), calendar::duration(end));
    if bar.get_attribute("aria-valuetext").as_ref() != Some(&time) {
        page::set_attribute(&bar, "aria-valuetext", &time);
        page::set_text("viewer-time", &time);
    }
}

fn size_hurtbox(rules: &Rules) {
    let style = page::element("hurtbox").style();
    for (name, length) in [
        ("--width", rules.bird_width - 2 * rules.hurtbox_inset_x),
        ("--height", rules.bird_height - 2 * rules.hurtbox_inset_y),
    ] {
        style.set_property(name, &(pixels(length) as u32).to_string()).unwrap_throw();
    }
}

fn control(control: ViewerControl) {
    bus::command(&Command::Viewer(control));
}

fn watched() -> Replay {
    WATCHED.with_borrow(Clone::clone).unwrap_throw()
}

fn seek_bar() -> HtmlInputElement {
    page::element("viewer-seek").unchecked_into()
}

fn speed_menu() -> HtmlSelectElement {
    page::element("viewer-speed").unchecked_into()
}
