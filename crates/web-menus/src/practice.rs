//! Practice: a slower clock, the arc of the next flap, and a retry from the last pipe.

use std::cell::Cell;
use std::fmt::Write;
use wingbeat_game::messages::{Command, Mode, Notice, Plan};
use wingbeat_game::practice::{SPEEDS_PERCENT, flap_arc};
use wingbeat_sim::Ruleset;
use wingbeat_web_kit::{bus, markup, page};

thread_local! {
    static SPEED_PERCENT: Cell<u8> = const { Cell::new(75) };
}

pub fn start() {
    page::on_click("open-practice", || fly(SPEED_PERCENT.get()));
    for percent in SPEEDS_PERCENT {
        page::on_click(&speed_button(percent), move || fly(percent));
    }
    page::on_click("retry-pipe", || bus::command(&Command::RetryFromPipe));
    bus::on_notice(|notice| match notice {
        Notice::Ready { ruleset, mode: Mode::Practice { speed_percent }, .. } => {
            for percent in SPEEDS_PERCENT {
                markup::set_pressed(&speed_button(percent), percent == speed_percent);
            }
            draw_arc(ruleset);
        }
        Notice::Ended(run) => {
            let passed_one = run.replay.fly().next_pipe().is_some_and(|pipe| pipe.index > 0);
            page::element("retry-pipe").set_hidden(!passed_one);
        }
        _ => {}
    });
}

fn speed_button(percent: u8) -> String {
    format!("speed-{percent}")
}

fn fly(speed_percent: u8) {
    SPEED_PERCENT.set(speed_percent);
    let mode = Mode::Practice { speed_percent };
    bus::command(&Command::Fly(Plan { ruleset: page::ruleset(), seed: None, mode }));
}

/// A path of no length with a round cap is a dot.
fn draw_arc(ruleset: Ruleset) {
    let mut dots = String::new();
    for (x, y) in flap_arc(ruleset) {
        let _ = write!(dots, "M{} {}h0", x.round() as i32, y.round() as i32);
    }
    page::set_attribute(&page::element("arc-dots"), "d", &dots);
}
