//! The other players on the daily course.

use crate::api;
use std::cell::RefCell;
use wasm_bindgen_futures::spawn_local;
use wingbeat_game::messages::{Command, Cue, Mode, Notice};
use wingbeat_game::online::DailyFlock;
use wingbeat_sim::Ruleset;
use wingbeat_web_kit::{bus, markup, page, words};

/// A restart within this long flies with the same flock.
const FRESH_MILLIS: u64 = 60_000;

/// A ruleset and a day.
type Course = (Ruleset, u32);

#[derive(Default)]
struct Sky {
    on_show: Option<Course>,
    /// What was last asked for, and when.
    asked: Option<(Course, u64)>,
    flock: Option<(Course, DailyFlock)>,
    /// Whether the run on show has its ghosts.
    released: bool,
}

thread_local! {
    static SKY: RefCell<Sky> = RefCell::default();
}

pub fn start() {
    bus::on_notice(|notice| {
        SKY.with_borrow_mut(|sky| match notice {
            Notice::Ready { ruleset, mode: Mode::Daily { day }, .. } => sky.lay_out((ruleset, day)),
            Notice::Screen { mode, .. } if !matches!(mode, Mode::Daily { .. }) => {
                sky.on_show = None
            }
            Notice::Cue(Cue::Point) => sky.show_place(),
            _ => {}
        });
    });
}

impl Sky {
    fn lay_out(&mut self, course: Course) {
        (self.on_show, self.released) = (Some(course), false);
        self.release();
        let now = page::date();
        if self.asked.is_none_or(|(asked, at)| asked != course || now.abs_diff(at) > FRESH_MILLIS) {
            self.asked = Some((course, now));
            spawn_local(fetch(course));
        }
    }

    fn flock_on_show(&self) -> Option<&DailyFlock> {
        let (course, flock) = self.flock.as_ref()?;
        (Some(*course) == self.on_show && !flock.ghosts.is_empty()).then_some(flock)
    }

    fn release(&mut self) {
        if let Some(flock) = self.flock_on_show().filter(|_| !self.released) {
            bus::command(&Command::AddGhosts(flock.ghosts.clone()));
            self.released = true;
        }
        self.show_place();
    }

    fn show_place(&self) {
        let score = page::element("game").get_attribute("data-score").unwrap_or_default();
        let text = self.flock_on_show().map(|flock| {
            let place = flock.place(score.parse().unwrap_or(0));
            words::fill("ranks.place_in_flock", &[("place", &place), ("birds", &flock.size())])
        });
        markup::show_text("flock-place", text.as_deref());
    }
}

/// Without it the player flies alone, and the next restart asks again.
async fn fetch(course: Course) {
    let flock = api::flock(course.0, course.1).await.map(DailyFlock::new);
    SKY.with_borrow_mut(|sky| match flock {
        Ok(flock) if sky.on_show == Some(course) => {
            sky.flock = Some((course, flock));
            sky.release();
        }
        _ => sky.asked = None,
    });
}
