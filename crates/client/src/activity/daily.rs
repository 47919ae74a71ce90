//! The endless course of the day, with the player's best run on it and other players' as ghosts.

use crate::context::Context;
use crate::daily_flock::DailyFlock;
use wingbeat_game::{Flock, Phase};
use wingbeat_shell::playfield::Attempt;
use wingbeat_shell::text::Text;
use wingbeat_shell::time::{self, Now};
use wingbeat_shell::words::{daily, ranks};
use wingbeat_sim::{Replay, Ruleset};

pub struct Daily {
    pub attempt: Attempt,
    day: u32,
    others: DailyFlock,
    pub flock: Flock,
}

/// What the daily course adds to the banner and the board.
#[derive(Clone, Debug, PartialEq)]
pub struct DailyView {
    /// The day's best and the streak.
    pub standing: Text,
    /// When the next course comes.
    pub next: Text,
    /// The player's place in the flock.
    pub place: Option<Text>,
}

impl Daily {
    pub fn new(attempt: Attempt, day: u32, others: DailyFlock, context: &Context) -> Daily {
        let mut daily = Daily { attempt, day, others, flock: Flock::default() };
        daily.line_up(context);
        daily
    }

    /// A bird in the air keeps the flock that it has, if it has one.
    pub fn meet(&mut self, others: DailyFlock, context: &Context) {
        if self.attempt.flight.phase() == Phase::Ready || self.others.place(0).is_none() {
            self.others = others;
            self.line_up(context);
        }
    }

    /// Whether the day has passed before the run began.
    pub fn is_stale(&self, now: Now) -> bool {
        self.attempt.flight.phase() == Phase::Ready && self.day != now.day()
    }

    /// Whether the time until the next is on show.
    pub fn is_counting(&self) -> bool {
        matches!(self.attempt.flight.phase(), Phase::Ready | Phase::Over)
    }

    pub fn view(&self, context: &Context) -> DailyView {
        let now = context.playfield.now;
        let is_today = self.day == now.day();
        let place = self.others.place(self.attempt.score());
        DailyView {
            standing: standing(self.attempt.flight.level().physics(), self.day, context),
            next: match self.attempt.flight.phase() {
                _ if !is_today => daily::NEW_COURSE.into(),
                Phase::Ready | Phase::Over => {
                    daily::NEXT.with("time", time::duration(time::until_next_day(now.date)))
                }
                _ => String::new().into(),
            },
            place: place.map(|(place, birds)| {
                ranks::PLACE_IN_FLOCK.with("place", place).with("birds", birds)
            }),
        }
    }

    fn line_up(&mut self, context: &Context) {
        let level = self.attempt.flight.level();
        let best = context.history.get().daily_best(level.physics(), self.day);
        let own = best.and_then(|run| Some(context.own_ghost(Replay::from_code(&run.code).ok()?)));
        let others = self.others.ghosts(best.map_or(0, |run| run.score));
        self.flock = Flock::new(level, own.into_iter().chain(others));
    }
}

/// The best on the course of `day`, and the streak.
pub fn standing(ruleset: Ruleset, day: u32, context: &Context) -> Text {
    let (history, today) = (context.history.get(), context.playfield.now.day());
    let best = match history.daily_best(ruleset, day) {
        Some(run) if day == today => daily::BEST.with("score", run.score),
        Some(run) => daily::BEST_THAT_DAY.with("score", run.score),
        None => daily::COURSE.into(),
    };
    let streak = Some(history.streak(today)).filter(|&days| days > 0);
    let streak = streak.map(|days| daily::STREAK.with("days", days));
    Text::Joined(" · ", [best].into_iter().chain(streak).collect())
}
