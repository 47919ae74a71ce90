//! The course of the day, with the player's best run on it as a ghost.

use crate::{challenge, records};
use std::cell::Cell;
use wasm_bindgen::prelude::*;
use wingbeat_game::messages::{Command, Mode, Notice, Phase, Plan};
use wingbeat_game::records::calendar;
use wingbeat_sim::{Replay, Ruleset, daily_seed};
use wingbeat_web_kit::{bus, page, words};

thread_local! {
    /// The screen on show, while it is the daily course's.
    static SHOWN: Cell<Option<(Phase, u32)>> = const { Cell::new(None) };
    static TIMER: Cell<i32> = const { Cell::new(0) };
    static ON_SECOND: Closure<dyn Fn()> = Closure::new(keep_time);
}

pub fn start() {
    page::on_click("open-daily", || fly(page::ruleset()));
    bus::on_notice(|notice| match notice {
        Notice::Screen { phase, mode } => {
            SHOWN.set(if let Mode::Daily { day } = mode { Some((phase, day)) } else { None });
            keep_time();
        }
        Notice::Ready { ruleset, mode: Mode::Daily { day }, .. } if day == today() => {
            let best = records::read(|history| history.daily_best(ruleset, day).cloned());
            if let Some(Ok(replay)) = best.map(|run| Replay::from_code(&run.code)) {
                challenge::add_ghost("daily.ghost", replay.flaps);
            }
            show_standing(ruleset, day);
        }
        Notice::Ended(run) => {
            if let Mode::Daily { day } = run.mode {
                show_standing(run.replay.ruleset, day);
            }
        }
        _ => {}
    });
}

fn today() -> u32 {
    calendar::day_of(page::date())
}

fn fly(ruleset: Ruleset) {
    let day = today();
    let seed = Some(daily_seed(ruleset, day));
    bus::command(&Command::Fly(Plan { ruleset, seed, mode: Mode::Daily { day } }));
}

/// Counts down to the next course, and moves on to it unless a run has already begun.
fn keep_time() {
    page::window().clear_timeout_with_handle(TIMER.get());
    let Some((phase @ (Phase::Ready | Phase::Over), day)) = SHOWN.get() else { return };
    if phase == Phase::Ready && day != today() {
        return fly(page::ruleset());
    }
    let left = calendar::until_next_day(page::date());
    let countdown = words::fill("daily.next", &[("time", &calendar::duration(left))]);
    page::set_text("daily-banner-next", &countdown);
    page::set_text("daily-note-next", &countdown);
    ON_SECOND.with(|on_second| {
        let (callback, wait) = (on_second.as_ref().unchecked_ref(), (left - 1) % 1000 + 1);
        let timer = page::window()
            .set_timeout_with_callback_and_timeout_and_arguments_0(callback, wait as i32);
        TIMER.set(timer.unwrap_throw());
    });
}

fn show_standing(ruleset: Ruleset, day: u32) {
    let (best, streak) = records::read(|history| {
        (history.daily_best(ruleset, day).map(|run| run.score), history.streak(today()))
    });
    let mut parts = vec![match best {
        Some(score) => words::fill("daily.best", &[("score", &score)]),
        None => words::text("daily.course"),
    }];
    parts.extend((streak > 0).then(|| words::fill("daily.streak", &[("days", &streak)])));
    page::set_text("daily-banner", &parts.join(" · "));
    page::set_text("daily-note", &parts.join(" · "));
}
