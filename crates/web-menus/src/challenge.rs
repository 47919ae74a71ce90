//! Flying against the ghost of one run.

use std::cell::RefCell;
use std::cmp::Ordering;
use wingbeat_game::messages::{Command, Ghost, Mode, Notice, Plan};
use wingbeat_sim::Replay;
use wingbeat_web_kit::{bus, page, words};

struct Rival {
    replay: Replay,
    score: u32,
}

thread_local! {
    static RIVAL: RefCell<Option<Rival>> = const { RefCell::new(None) };
}

pub fn start() {
    bus::on_notice(|notice| {
        RIVAL.with_borrow(|rival| match (notice, rival) {
            (Notice::Ready { mode: Mode::Challenge, .. }, Some(rival)) => rival.line_up(),
            // The language may have changed.
            (Notice::Settings(_), Some(rival)) if page::shows("data-mode", "challenge") => {
                rival.line_up();
            }
            (Notice::Ended(run), Some(rival)) if run.mode == Mode::Challenge => {
                rival.judge(run.score);
            }
            _ => {}
        });
    });
}

pub fn begin(replay: Replay) {
    let plan = Plan { ruleset: replay.ruleset, seed: Some(replay.seed), mode: Mode::Challenge };
    RIVAL.set(Some(Rival { score: replay.fly().score(), replay }));
    bus::command(&Command::Fly(plan));
}

pub fn add_ghost(name_key: &str, flaps: Vec<u32>) {
    let name = words::text(name_key);
    let ghost = Ghost { id: Ghost::LONE_ID, name, tint: 0, flaps, live: false };
    bus::command(&Command::AddGhosts(vec![ghost]));
}

impl Rival {
    fn line_up(&self) {
        add_ghost("challenge.rival", self.replay.flaps.clone());
        let key =
            if self.replay.practice { "challenge.to_beat_practice" } else { "challenge.to_beat" };
        page::set_text("challenge-banner", &words::fill(key, &[("score", &self.score)]));
    }

    fn judge(&self, score: u32) {
        let key = match score.cmp(&self.score) {
            Ordering::Greater => "challenge.won",
            Ordering::Equal => "challenge.drawn",
            Ordering::Less => "challenge.lost",
        };
        let verdict = words::fill(key, &[("you", &score), ("rival", &self.score)]);
        page::set_text("challenge-note", &verdict);
        page::announce(&verdict);
    }
}
