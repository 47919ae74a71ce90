//! The dialog of the leaderboards.

use crate::{api, form, name, player, submit};
use std::cell::{Cell, RefCell};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::{Event, HtmlElement};
use wingbeat_game::messages::{Command, Ghost, Mode, Notice};
use wingbeat_game::online::short_name;
use wingbeat_game::records::calendar;
use wingbeat_protocol::{Board, Row};
use wingbeat_sim::{LinkKind, Replay, Ruleset};
use wingbeat_web_kit::{bus, markup, page, words};

#[derive(Clone, Copy, Default)]
struct Choice {
    ruleset: Ruleset,
    day: Option<u32>,
    /// After a run, the board opens at the player's row and not at its top.
    after_run: bool,
}

thread_local! {
    static CHOICE: Cell<Choice> = Cell::default();
    /// Counts requests, so that a slow reply can't replace a later one.
    static LATEST: Cell<u32> = const { Cell::new(0) };
    /// The row that is being raced: its course's seed, and its ghost under its own name.
    static RIVAL: RefCell<Option<(u64, Ghost)>> = const { RefCell::new(None) };
}

pub fn start() {
    page::on_click("open-ranks", || open(None, false));
    page::on_click("over-ranks", || open(submit::day_on_board(), true));
    for ruleset in Ruleset::ALL {
        page::on_click(&tab(ruleset), move || choose(Choice { ruleset, ..CHOICE.get() }));
    }
    page::on_click("ranks-all-time", || choose(Choice { day: None, ..CHOICE.get() }));
    page::on_click("ranks-today", || {
        choose(Choice { day: Some(calendar::day_of(page::date())), ..CHOICE.get() });
    });
    page::on_click("ranks-name", name::open);
    page::listen(&page::element("ranks-list"), "click", |click: Event| {
        if let Some((number, kind)) = clicked_run(&click) {
            spawn_local(open_run(number, kind));
        }
    });
    bus::on_notice(|notice| {
        RIVAL.with_borrow_mut(|rival| match (notice, &*rival) {
            (Notice::Ready { seed, mode: Mode::Challenge, .. }, Some((course, ghost)))
                if seed == *course =>
            {
                bus::command(&Command::AddGhosts(vec![ghost.clone()]));
            }
            (Notice::Screen { mode: Mode::Solo, .. }, Some(_)) => *rival = None,
            _ => {}
        });
    });
}

pub fn reload_if_open() {
    if form::dialog("ranks-dialog").open() {
        spawn_local(load());
    }
}

fn open(day: Option<u32>, after_run: bool) {
    markup::open_dialog("ranks-dialog");
    spawn_local(name::catch_up());
    choose(Choice { ruleset: page::ruleset(), day, after_run });
}

fn tab(ruleset: Ruleset) -> String {
    format!("ranks-{ruleset}")
}

fn choose(choice: Choice) {
    CHOICE.set(choice);
    for ruleset in Ruleset::ALL {
        markup::set_pressed(&tab(ruleset), ruleset == choice.ruleset);
    }
    markup::set_pressed("ranks-today", choice.day.is_some());
    markup::set_pressed("ranks-all-time", choice.day.is_none());
    page::element("ranks-list").replace_children_with_node_0();
    say(&words::text("ranks.waiting"));
    spawn_local(load());
}

async fn load() {
    show_player();
    let (request, Choice { ruleset, day, .. }) = (LATEST.get() + 1, CHOICE.get());
    LATEST.set(request);
    match api::board(ruleset, day).await {
        _ if LATEST.get() != request => {}
        Ok(board) => show_board(&board, day),
        Err(failure) => say(&api::explain(&failure)),
    }
}

fn show_player() {
    let name = player::read().name;
    page::set_flag(&page::element("ranks-dialog"), "data-named", name.is_some());
    page::set_text("ranks-own-name", &name.unwrap_or_default());
}

fn show_board(board: &Board, day: Option<u32>) {
    let list = page::element("ranks-list");
    list.replace_children_with_node_0();
    let mut next_rank = 1;
    for row in board.top.iter().chain(&board.around) {
        let line = line_for(row);
        page::set_flag(&line, "data-after-gap", row.rank > next_rank);
        next_rank = row.rank + 1;
        list.append_child(&line).unwrap_throw();
    }
    say(&match (board.players, day) {
        (0, None) => words::text("ranks.empty"),
        (0, Some(_)) => words::text("ranks.empty_today"),
        (players, _) => words::fill("ranks.players", &[("players", &players)]),
    });
    if CHOICE.get().after_run {
        form::centre_own_row(&page::element("ranks-view"));
    }
}

fn line_for(row: &Row) -> HtmlElement {
    let line = markup::from_template("ranks-row");
    page::set_attribute(&line, "data-run", &row.run.to_string());
    page::set_attribute(&line, "data-place", &row.rank.to_string());
    if row.you {
        page::set_attribute(&line, "aria-current", "true");
    }
    form::fill(&line, "i", &row.rank);
    form::fill(&line, "bdi", &row.name);
    form::fill(&line, "b", &row.score);
    for (selector, key) in [("[data-watch]", "ranks.watch"), ("[data-race]", "ranks.race")] {
        let label = words::fill(key, &[("name", &form::isolated(&row.name))]);
        for attribute in ["aria-label", "title"] {
            page::set_attribute(&markup::find(&line, selector), attribute, &label);
        }
    }
    line
}

fn clicked_run(click: &Event) -> Option<(u64, LinkKind)> {
    let watch = markup::closest(click, "button")?.has_attribute("data-watch");
    let number = markup::closest(click, "li")?.get_attribute("data-run")?.parse().ok()?;
    Some((number, if watch { LinkKind::Watch } else { LinkKind::Challenge }))
}

/// The run opens as its link does, which the menus see to.
async fn open_run(number: u64, kind: LinkKind) {
    let run = match api::run(number).await {
        _ if !form::dialog("ranks-dialog").open() => return,
        Ok(run) => run,
        Err(failure) => return say(&api::explain(&failure)),
    };
    RIVAL.set(Replay::from_code(&run.replay).ok().map(|Replay { seed, flaps, .. }| {
        (
            seed,
            Ghost { id: Ghost::LONE_ID, name: short_name(&run.name), tint: 0, flaps, live: false },
        )
    }));
    let fragment = format!("#{}{}", kind.prefix(), run.replay);
    page::window().location().replace(&fragment).unwrap_throw();
}

fn say(text: &str) {
    page::set_text("ranks-status", text);
}
